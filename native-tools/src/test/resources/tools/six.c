/* Prints the data operations of OpenMP 6.0, and what the devices offer. */
#include "common.h"

static void on_device_initialize(int device, const char *type, ompt_device_t *handle, ompt_function_lookup_t find, const char *text) {
  ompt_get_buffer_limits_t limits = (ompt_get_buffer_limits_t)find("ompt_get_buffer_limits");
  int at_once = 0;
  size_t bytes = 0;
  if (limits) limits(handle, &at_once, &bytes);
  printf("limits %d, pause %d, null handle %d\n", at_once > 0 && bytes >= sizeof(ompt_record_ompt_t), find("ompt_pause_trace") != NULL,
         ((ompt_flush_trace_t)find("ompt_flush_trace"))(NULL));
}

static void on_target_data_op(ompt_id_t target, ompt_id_t id, ompt_target_data_op_t op, void *one, int from, void *two, int to, size_t bytes,
                              const void *code) {
  printf("op %d from %d to %d, %zu bytes\n", op, from, to, bytes);
  const ompt_subvolume_t *box = one;
  if (op == ompt_target_data_transfer_rect)
    printf("%" PRIu64 " dimensions of %" PRIu64 " bytes; last: %" PRIu64 " of %" PRIu64 " from %" PRIu64 "\n", box->num_dims, box->size,
           box->volume[1], box->dimensions[1], box->offsets[1]);
}

static int setup(void) {
  ON(device_initialize), ON(target_data_op);
  return 1;
}

static void finish(void) { puts("finalize"); }
