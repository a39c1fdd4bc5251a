/* Turns OMPT callbacks into events. What they mean is worked out later, in Java. */
#include "recorder.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define ADDRESS(pointer) ((int64_t)(intptr_t)(pointer))

static unsigned cores;
static bool on_host = true; /* whether every device is LLVM's plug-in for the host */
static __thread int64_t target_site;

static int64_t identify(ompt_data_t *data) {
  struct thread *self = this_thread();
  return (int64_t)(data->value = self->number << 40 | ++self->ids);
}

static int64_t id(const ompt_data_t *data) { return data ? (int64_t)data->value : 0; }

static int64_t place(const void *site) {
  if (call_site) site = call_site;
  call_site = NULL;
  return ADDRESS(site);
}

static void on_thread_end(ompt_data_t *thread) { end_thread(); }

static void on_parallel_begin(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *parallel, unsigned requested,
    int flags, const void *site) {
  note_region();
  int64_t at = place(site);
  note(PARALLEL_BEGIN, flags, identify(parallel), at);
  note_system_time(true);
  sample_region(id(parallel), at);
}

static void on_parallel_end(ompt_data_t *parallel, ompt_data_t *task, int flags, const void *site) {
  note_system_time(false);
  note(PARALLEL_END, 0, 0, 0);
  sample_end(id(parallel));
}

static void on_implicit_task(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *task, unsigned size,
    unsigned index, int flags) {
  struct thread *self = this_thread();
  struct loop *loop = self->loop;
  if (endpoint == ompt_scope_begin) {
    /* The runtime copies this task's data to where that of `taskwait depend` goes, so it too must stay empty. */
    int64_t number = identify(&(ompt_data_t){0});
    note(IMPLICIT_BEGIN, (int)index, id(parallel), number);
    if (!loop->inner && !(loop->inner = calloc(1, sizeof *loop))) abort();
    *loop->inner = (struct loop){.outer = loop, .inner = loop->inner->inner, .step = 1, .task = number};
    self->loop = loop->inner;
    self->loop->region = id(parallel);
    self->loop->threads = size;
    self->loop->oversubscribed = loop->oversubscribed || size > cores;
  } else {
    note(IMPLICIT_END, 0, 0, 0);
    if (loop->outer) self->loop = loop->outer;
  }
  /* LLVM reports a worker's end only when its next task begins, so it keeps its clock until then. */
  if (endpoint == ompt_scope_begin || index == 0) use_cpu_clock(self, self->loop->oversubscribed);
}

static bool is_loop(ompt_work_t type) {
  return type == ompt_work_loop || type == ompt_work_distribute || type >= ompt_work_loop_static;
}

static void on_work(ompt_work_t type, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *task,
    uint64_t count, const void *site) {
  struct thread *self = this_thread();
  if (self->draining) return;
  if (endpoint == ompt_scope_begin) {
    if (self->caller) site = self->caller;
    note(WORK_BEGIN, type, (int64_t)count, ADDRESS(site));
    if (is_loop(type) || type == ompt_work_sections) begin_loop(self, count, site);
    if (is_loop(type)) sample_loop(self->loop);
  } else {
    if (is_loop(type) || type == ompt_work_sections) end_loop(self);
    note(WORK_END, type, 0, 0);
  }
}

static void on_dispatch(ompt_data_t *parallel, ompt_data_t *task, ompt_dispatch_t kind, ompt_data_t instance) {
  if (kind != ompt_dispatch_ws_loop_chunk && kind != ompt_dispatch_distribute_chunk) return;
  const ompt_dispatch_chunk_t *chunk = instance.ptr;
  struct thread *self = this_thread();
  self->granted = chunk->iterations;
  if (self->in_runtime || !chunk->iterations) return;
  end_piece(self);
  begin_piece(self, (int64_t)chunk->start, (int64_t)(chunk->start + chunk->iterations - 1), chunk->iterations);
}

static void on_masked(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *task, const void *site) {
  note(endpoint == ompt_scope_begin ? MASKED_BEGIN : MASKED_END, 0, 0, ADDRESS(site));
}

static void on_sync_region(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel,
    ompt_data_t *task, const void *site) {
  if (kind == ompt_sync_region_taskgroup) note(endpoint == ompt_scope_begin ? GROUP_BEGIN : GROUP_END, 0, 0, place(site));
}

static void on_sync_region_wait(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel,
    ompt_data_t *task, const void *site) {
  /* A thread that leaves a loop by cancellation gets no end of work. */
  if (endpoint == ompt_scope_begin && kind != ompt_sync_region_taskwait && kind != ompt_sync_region_taskgroup) {
    end_loop(this_thread());
    if (kind != ompt_sync_region_barrier_implicit_parallel) sample_barrier(this_thread()->loop, ADDRESS(site));
  }
  note(endpoint == ompt_scope_begin ? WAIT_BEGIN : WAIT_END, kind, 0, ADDRESS(site));
}

static void on_mutex_acquire(ompt_mutex_t kind, unsigned hint, unsigned impl, ompt_wait_id_t lock, const void *site) {
  note(LAP, 0, 0, 0);
}

static void on_mutex_acquired(ompt_mutex_t kind, ompt_wait_id_t lock, const void *site) {
  note(ACQUIRED, kind, (int64_t)lock, ADDRESS(site));
}

static void on_mutex_released(ompt_mutex_t kind, ompt_wait_id_t lock, const void *site) {
  note(RELEASED, kind, (int64_t)lock, 0);
}

static void on_task_create(ompt_data_t *parent, const ompt_frame_t *frame, ompt_data_t *task, int flags,
    int has_dependences, const void *site) {
  /* The runtime insists that the data of `taskwait depend` stays empty. */
  if (flags & ompt_task_taskwait) note(TASK_CREATE, flags, 0, ADDRESS(call_site ? call_site : site));
  else note(TASK_CREATE, flags, identify(task), place(site));
}

static void on_dependences(ompt_data_t *task, const ompt_dependence_t *dependences, int count) {
  for (int i = 0; i < count; i++)
    append(this_thread(), DEPENDENCE, dependences[i].dependence_type, 0, id(task), id(&dependences[i].variable));
}

static void on_task_schedule(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) {
  int64_t implicit = status == ompt_taskwait_complete ? 0 : this_thread()->loop->task;
  note(TASK_SWITCH, status, prior && !id(prior) ? implicit : id(prior), next && !id(next) ? implicit : id(next));
}

static void on_target(ompt_target_t kind, ompt_scope_endpoint_t endpoint, int device, ompt_data_t *task,
    ompt_data_t *target_task, ompt_data_t *target, const void *site) {
  note(endpoint == ompt_scope_begin ? TARGET_BEGIN : TARGET_END, kind, device, ADDRESS(site));
  target_site = ADDRESS(site);
  sample_end(-1);
}

static void on_data_op(ompt_scope_endpoint_t endpoint, ompt_data_t *target_task, ompt_data_t *target, ompt_id_t *op_id,
    ompt_target_data_op_t op, void *source, int source_device, void *destination, int destination_device, size_t bytes,
    const void *site) {
  bool back = op == ompt_target_data_transfer_from_device || op == ompt_target_data_transfer_from_device_async;
  note(endpoint == ompt_scope_begin ? DATA_BEGIN : DATA_END, op, back ? source_device : destination_device, (int64_t)bytes);
  sample_end(-1);
}

static void on_submit(ompt_scope_endpoint_t endpoint, ompt_data_t *target, ompt_id_t *op_id, unsigned teams) {
  if (endpoint != ompt_scope_begin) return;
  note(KERNEL, on_host, 0, 0);
  sample_kernel(target_site);
}

static void on_cancel(ompt_data_t *task, int flags, const void *site) { note(CANCEL, flags, 0, ADDRESS(site)); }

static void on_device_initialize(int number, const char *type, ompt_device_t *device, ompt_function_lookup_t lookup,
    const char *documentation) {
  /* LLVM 18 sends no target callbacks to a tool without this one. */
  if (!type || strncmp(type, "generic", 7)) on_host = false;
}

static int initialize(ompt_function_lookup_t lookup, int initial_device, ompt_data_t *tool) {
  find_runtime((const void *)lookup);
  cpu_set_t allowed;
  cores = sched_getaffinity(0, sizeof allowed, &allowed) ? CPU_SETSIZE : (unsigned)CPU_COUNT(&allowed);
  ompt_set_callback_t set = (ompt_set_callback_t)lookup("ompt_set_callback");
#define ON(name, function) set(ompt_callback_##name, (ompt_callback_t)function)
  ON(thread_end, on_thread_end);
  ON(parallel_begin, on_parallel_begin);
  ON(parallel_end, on_parallel_end);
  ON(implicit_task, on_implicit_task);
  ON(work, on_work);
  ON(dispatch, on_dispatch);
  ON(masked, on_masked);
  ON(sync_region, on_sync_region);
  ON(sync_region_wait, on_sync_region_wait);
  ON(mutex_acquire, on_mutex_acquire);
  ON(mutex_acquired, on_mutex_acquired);
  ON(mutex_released, on_mutex_released);
  ON(task_create, on_task_create);
  ON(dependences, on_dependences);
  ON(task_schedule, on_task_schedule);
  ON(target_emi, on_target);
  ON(target_data_op_emi, on_data_op);
  ON(target_submit_emi, on_submit);
  ON(cancel, on_cancel);
  ON(device_initialize, on_device_initialize);
  if (!open_logs()) return 0;
  append(this_thread(), CORES, (int)cores, 0, 0, 0);
  begin_sampling(cores);
  return 1;
}

static void finalize(ompt_data_t *tool) { close_logs(); }

EXPORTED ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime_version) {
  static ompt_start_tool_result_t result = {initialize, finalize, {0}};
  note_runtime_start();
  return &result;
}
