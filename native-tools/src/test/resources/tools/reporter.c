/* Prints one kind of thing that LLVM tells a tool and the standard would not. */
#include "common.h"

#include <dlfcn.h>

static const char *owner(const void *code) {
  Dl_info object;
  return !code ? "null" : dladdr(code, &object) && strstr(object.dli_fname, "/libomp.so") ? "runtime" : "program";
}

static void on_implicit_task(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *task, unsigned actual, unsigned index) {
  static uint64_t tasks;
  if (endpoint == ompt_scope_begin) task->value = 100 * ++tasks + index;
}

static void on_sync_region(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *task, const void *code) {
  static __thread uint64_t began;
  if (MODE("code") && task->value % 100 == 0 && kind != ompt_sync_region_taskgroup) printf("%s ", owner(code));
  if (MODE("pairs") && endpoint == ompt_scope_end) printf("%s ", began == task->value ? "same" : "other");
  began = task->value;
}

static void on_task_create(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *created, int flags, int dependences, const void *code) {
  if (MODE("code")) printf("task:%s ", owner(code));
}

static int on_control_tool(uint64_t command, uint64_t modifier, void *argument, const void *code) {
  int flags;
  ompt_data_t *task;
  if (MODE("parent") && OMPT(get_task_info)(1, &flags, &task, NULL, NULL, NULL)) printf("%" PRIu64 " %#x ", task->value % 100, flags);
  return 7;
}

static int setup(void) {
  ON(implicit_task), ON(sync_region), ON(task_create), ON(control_tool);
  return 1;
}

static void finish(void) {}
