/* Prints what the inquiry entry points answer, in some callbacks. */
#include "common.h"

static uint64_t ids;

static uint64_t id(ompt_data_t *data) { return data->value ? data->value : (data->value = ++ids); }

static void inquire(void) {
  ompt_wait_id_t wait;
  int state = OMPT(get_state)(&wait), flags, number, moving = 0;
  printf("%" PRIu64 " %d %" PRIx64 " %d %d", id(OMPT(get_thread_data)()), state, wait, OMPT(get_proc_id)(), OMPT(get_place_num)());
  printf(" %d", OMPT(get_partition_place_nums)(0, NULL));
  ompt_data_t *task, *parallel;
  ompt_frame_t *frame;
  for (int level = 0; level < 8 && OMPT(get_task_info)(level, &flags, &task, &frame, &parallel, &number) == 2; level++) {
    printf(" task %" PRIu64, id(task));
    uint64_t enter = !moving && frame->enter_frame.value;
    moving |= !(flags & (ompt_task_implicit | ompt_task_initial)); /* its ancestors may be running elsewhere */
    printf(" %x %" PRIx64 " %" PRIu64 " %d", flags, enter, (uintptr_t)parallel < 4096 ? 0 : id(parallel), number); /* LLVM's may not be valid */
  }
  for (int level = 0; OMPT(get_parallel_info)(level, &parallel, &number) == 2; level++) printf(" region %" PRIu64 " %d", id(parallel), number);
  uint64_t device, target, op;
  if (OMPT(get_target_info)(&device, &target, &op)) printf(" target %" PRIu64 " %" PRIu64 " %" PRIu64, device, target, op);
  puts("");
}

static int setup(void) {
  SET(implicit_task, inquire), SET(task_schedule, inquire), SET(sync_region_wait, inquire), SET(target_submit_emi, inquire);
  SET(dispatch, inquire);
  return 1;
}

static void finish(void) {}
