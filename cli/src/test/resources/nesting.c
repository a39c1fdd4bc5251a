/* A tool with a stack for locks, one for device memory and one for detached tasks. Each stack that the variable STACKS
 * names aborts if what ends is not on its top. */
#include <omp-tools.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

typedef struct {
  int depth;
  uint64_t items[4096];
} Stack;

static _Thread_local Stack locks, blocks, detached;

static void push(Stack *stack, uint64_t item) { stack->items[stack->depth++] = item; }

/* Whether the item was below the top. One that another thread pushed is not there at all. */
static int buried(Stack *stack, uint64_t item, const char *name) {
  int at = stack->depth - 1;
  while (at >= 0 && stack->items[at] != item) at--;
  if (at < 0) return 0;
  stack->depth--;
  memmove(stack->items + at, stack->items + at + 1, (stack->depth - at) * sizeof item);
  return at < stack->depth && strstr(getenv("STACKS"), name);
}

static void acquired(ompt_mutex_t kind, ompt_wait_id_t id, const void *code) { push(&locks, id); }

static void released(ompt_mutex_t kind, ompt_wait_id_t id, const void *code) {
  if (buried(&locks, id, "locks")) abort();
}

static void data_op(ompt_scope_endpoint_t endpoint, ompt_data_t *task, ompt_data_t *region, ompt_id_t *id,
                    ompt_target_data_op_t type, void *from, int from_device, void *to, int to_device, size_t bytes,
                    const void *code) {
  if (endpoint != ompt_scope_end) return;
  if (type == ompt_target_data_alloc) push(&blocks, (uint64_t)to);
  if (type == ompt_target_data_delete && buried(&blocks, (uint64_t)to, "blocks")) abort();
}

static void schedule(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) {
  if (status == ompt_task_detach) push(&detached, (uint64_t)prior);
  if (status == ompt_task_late_fulfill && buried(&detached, (uint64_t)prior, "detached")) abort();
}

static int initialize(ompt_function_lookup_t lookup, int host, ompt_data_t *data) {
  ompt_set_callback_t set = (ompt_set_callback_t)lookup("ompt_set_callback");
  set(ompt_callback_mutex_acquired, (ompt_callback_t)acquired);
  set(ompt_callback_mutex_released, (ompt_callback_t)released);
  set(ompt_callback_target_data_op_emi, (ompt_callback_t)data_op);
  set(ompt_callback_task_schedule, (ompt_callback_t)schedule);
  return 1;
}

static void finalize(ompt_data_t *data) {}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t result = {initialize, finalize, {0}};
  return &result;
}
