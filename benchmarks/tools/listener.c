// Counts every callback on each thread, so that what is measured is their delivery.
#include <omp-tools.h>

static __thread uint64_t callbacks;

static void count(void) { callbacks++; }

static int initialize(ompt_function_lookup_t lookup, int device, ompt_data_t *tool) {
  (void)device, (void)tool;
  for (int callback = ompt_callback_thread_begin; callback <= ompt_callback_dispatch; callback++)
    ((ompt_set_callback_t)lookup("ompt_set_callback"))((ompt_callbacks_t)callback, count);
  return 1;
}

static void finalize(ompt_data_t *tool) { tool->value = callbacks; }

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t result = {initialize, finalize, {0}};
  (void)version, (void)runtime;
  return &result;
}
