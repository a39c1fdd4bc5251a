/* Goes wrong in the way that MODE names. */
#include "common.h"

#include <unistd.h>

static ompt_data_t *kept_slot;
static const ompt_frame_t *kept_frame;
static const ompt_dispatch_chunk_t *kept_chunk;
static long counter;

static void (*volatile missing)(void);

static void store(ompt_data_t *task) { *(volatile int *)task->ptr = 1; }
static long descend(volatile long *depth) { return *depth < 0 ? 0 : descend(&(long){*depth + 1}) + *depth; }

static void on_work(ompt_work_t type, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *task, uint64_t count, const void *code) {
  int thread;
  ompt_frame_t *frame;
  OMPT(get_task_info)(0, NULL, NULL, &frame, NULL, &thread);
  if (MODE("race")) counter++;
  if (thread != 1 || endpoint != ompt_scope_end) return;
  kept_slot = task;
  kept_frame = frame;
  printf("pid %d\n", getpid());
  if (MODE("crash")) store(task);
  if (MODE("null-call")) missing();
  if (MODE("overflow")) counter = descend(&counter);
  if (MODE("abort")) abort();
  if (MODE("exit-0")) exit(0);
  if (MODE("exit-139")) exit(139);
  while (MODE("hang")) pause();
}

static void on_dispatch(ompt_data_t *parallel, ompt_data_t *task, ompt_dispatch_t kind, ompt_data_t instance) {
  if (MODE("late-chunk")) kept_chunk = instance.ptr;
}

static void exit_badly(void) { _exit(3); }

static int setup(void) {
  if (MODE("abort-early")) abort();
  if (MODE("exit-3")) atexit(exit_badly);
  ON(work);
  ON(dispatch);
  return !MODE("decline");
}

static void finish(void) {
  if (MODE("late-slot")) printf("%d\n", *(int *)kept_slot->ptr);
  if (MODE("late-frame")) printf("%d\n", kept_frame->exit_frame_flags);
  if (MODE("late-chunk")) printf("%" PRIu64 "\n", kept_chunk->start);
  puts("finalize");
}
