/* Prints each call of the callbacks in WANTED, with its time, its thread and what inquiries answer. It runs under every
 * ABI. WANTED holds words such as 20:vvssvv, a number and a letter for each argument: a slot, a value, the instance of a
 * dispatch, or - for one to leave out. With no letters, nothing is done. Threads and slots are numbered on first sight. */
#include "common.h"
#include <dlfcn.h>
#include <omp.h>
#include <time.h>

typedef uint64_t word;
static char shapes[40][12];
static word ids;
static __thread word thread;

/* A slot holds its own address too, since a runtime may copy one slot to another. */
static void print_slot(ompt_data_t *slot) {
  if (slot && (uint32_t)slot->value != (uint32_t)(word)slot) slot->value = ++ids << 32 | (uint32_t)(word)slot;
  if (slot) printf(" #%" PRIu64, slot->value >> 32);
  else printf(" null");
}

static void print_value(word value) {
  Dl_info code;
  printf(" %" PRIx64, value >> 40 && dladdr((void *)value, &code) ? value - (word)code.dli_fbase : value);
}

static int heard(int number, const word *arguments) {
  if (!*shapes[number]) return 0;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  if (!thread) thread = ++ids;
  printf("%d %ld.%09ld #%" PRIu64, number, (long)now.tv_sec, now.tv_nsec, thread);
  for (int i = 0; shapes[number][i]; i++) {
    char shape = shapes[number][i];
    const ompt_dispatch_chunk_t *chunk = (void *)arguments[i];
    if (shape == 's') print_slot((void *)arguments[i]);
    else if (shape == 'i' && arguments[i - 1] > ompt_dispatch_section) printf(" %" PRIu64 "+%" PRIu64, chunk->start, chunk->iterations);
    else if (shape != '-') print_value(arguments[i]);
  }
  ompt_data_t *task = NULL, *parallel = NULL;
  ompt_wait_id_t wait_id = 0;
  int flags = 0, state = OMPT(get_state)(&wait_id);
  OMPT(get_task_info)(0, &flags, &task, NULL, &parallel, NULL);
  print_slot(OMPT(get_thread_data)());
  print_slot(task);
  print_slot(parallel);
  printf(" %x %d %" PRIx64 " %d/%d\n", flags, state, wait_id, omp_get_thread_num(), omp_get_num_threads());
  return 0;
}

#define TEN(X, tens) X(tens##0) X(tens##1) X(tens##2) X(tens##3) X(tens##4) X(tens##5) X(tens##6) X(tens##7) X(tens##8) X(tens##9)
#define ALL(X) TEN(X, ) TEN(X, 1) TEN(X, 2) TEN(X, 3)
#define DEFINE(number) \
  static int on_##number(word a, word b, word c, word d, word e, word f, word g, word h, word i, word j, word k) { \
    return heard(number, (word[]){a, b, c, d, e, f, g, h, i, j, k}); \
  }
#define NAME(number) (ompt_callback_t)on_##number,
ALL(DEFINE)

static int setup(void) {
  static const ompt_callback_t functions[] = {ALL(NAME)};
  setvbuf(stdout, NULL, _IOFBF, 0);
  for (char *item = strtok(getenv("WANTED"), " "); item; item = strtok(NULL, " ")) {
    int number = atoi(item);
    strcpy(shapes[number], strchr(item, ':') + 1);
    OMPT(set_callback)(number, functions[number]);
  }
  return 1;
}

static void finish(void) {}
