/* What every other file needs: the state of the run, memory, and a way to give up. */
#include "host.h"

#include <errno.h>
#include <stdarg.h>
#include <sys/mman.h>

const StartRecord *run;
volatile Status *status;
bool finalized;
__thread Thread *self;

/* Ends the host with a message. It is for errors that are not failures of the running tool. */
void fatal(const char *format, ...) {
  va_list values;
  va_start(values, format);
  vsnprintf((char *)status->fatal_error, sizeof status->fatal_error, format, values);
  va_end(values);
  syscall(SYS_exit_group, 2);
  __builtin_unreachable();
}

/* Maps address space that takes memory only where it is written. The address is a hint. Sanitizers do not see it. */
void *reserve(word address, size_t bytes, int protection) {
  long start = syscall(SYS_mmap, address, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == -1) fatal("the host cannot reserve %zu bytes of address space: %s", bytes, strerror(errno));
  return (void *)start;
}

static void *checked(void *block, size_t bytes) {
  if (!block && bytes) fatal("the host is out of memory");
  return block;
}

void *allocate(size_t bytes) { return checked(calloc(1, bytes), bytes); }

/* Unlike calloc, malloc has a cache for each thread, which takes no lock. */
void *copy_of(const void *bytes, size_t length) { return memcpy(checked(malloc(length), length), bytes, length); }

enum { MAX_THREADS = (1 << 20) + 64 };

static Thread *threads[MAX_THREADS];
int thread_count;

Thread *thread_numbered(int number) {
  if (!threads[number]) {
    threads[number] = allocate(sizeof(Thread));
    threads[number]->number = number;
    if (number >= thread_count) thread_count = number + 1;
  }
  return threads[number];
}

Thread *thread_find(pid_t id, const pthread_t *pthread) {
  if (self && (pthread ? pthread_equal(self->pthread, *pthread) : !id || self->id == id)) return self;
  for (int number = 0; number < thread_count; number++) {
    Thread *thread = threads[number];
    if (thread && thread->id && (pthread ? pthread_equal(thread->pthread, *pthread) : thread->id == id)) return thread;
  }
  return NULL;
}
