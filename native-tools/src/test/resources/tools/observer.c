/* Looks around the process from a callback, in the way that MODE names. */
#include "common.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <omp.h>
#include <sched.h>
#include <unistd.h>

/* Prints the stack's functions from the outermost, with | for the runtime and * for the code pointer. */
static void print_stack(const void *code) {
  void *returns[64];
  for (int depth = backtrace(returns, 64); depth-- > 0;) {
    Dl_info place;
    if (!dladdr(returns[depth], &place)) continue;
    if (strstr(place.dli_fname, "/libomp.so")) printf("| ");
    if (strstr(place.dli_fname, "/program.so")) printf("%s%s ", place.dli_sname, returns[depth] == code ? "*" : "");
  }
}

/* Prints the functions between a task's two frames, by their frame pointers. */
static void print_task(const ompt_frame_t *frame) {
  printf("[");
  for (void **link = frame->enter_frame.ptr; link != frame->exit_frame.ptr; link = *link) {
    Dl_info place;
    if (!dladdr(link[1], &place) || !strstr(place.dli_fname, "/program.so")) break;
    printf(" %s", place.dli_sname);
  }
  printf(" ]");
}

static void on_flush(ompt_data_t *thread, const void *code) {
  if (MODE("stack")) {
    print_stack(code);
    ompt_frame_t *frame;
    for (int level = 0; OMPT(get_task_info)(level, NULL, NULL, &frame, NULL, NULL); level++) print_task(frame);
    printf("\n");
  } else if (MODE("processors")) {
    cpu_set_t set;
    sched_getaffinity(0, sizeof set, &set);
    printf("%d of %ld, on %d\n", CPU_COUNT(&set), sysconf(_SC_NPROCESSORS_ONLN), sched_getcpu());
  }
}

static void on_target_data_op(ompt_id_t target, ompt_id_t id, ompt_target_data_op_t op, int *from, int a, int *to, int b, size_t bytes) {
  int kind = op & 0xf; /* also for the asynchronous kinds */
  int *values = kind == ompt_target_data_transfer_to_device ? from : kind == ompt_target_data_transfer_from_device ? to : NULL;
  if (values) printf("%d %d %d\n", values[0], values[bytes / sizeof(int) / 2], values[bytes / sizeof(int) - 1]);
}

typedef struct { const char *name; int answer; } Request;

static int on_control_tool(uint64_t command, uint64_t modifier, Request *request, const void *code) {
  printf("%s at %p\n", request->name, (void *)request);
  request->answer = 5;
  return 0;
}

static long heard;
static void count(void) { heard++; }

/* Registers what LATE numbers, in the middle of a run. */
static void on_masked(ompt_scope_endpoint_t endpoint) {
  static int calls;
  if (endpoint == ompt_scope_end && ++calls == 600) OMPT(set_callback)(atoi(getenv("LATE")), count);
}

static int setup(void) {
  if (getenv("LATE")) return ON(masked);
  ON(target_data_op);
  ON(control_tool);
  return ON(flush);
}

static void finish(void) {
  if (getenv("LATE")) printf("%ld\n", heard);
}
