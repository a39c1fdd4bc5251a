/* A correct tool that takes no lock: each of its accesses relies on an order that OpenMP promises. */
#include "common.h"

enum { MAX = 4096 };

typedef struct {
  int opened, cancelled;
  int arrivals[2][256]; /* by turns, since a thread may reach a barrier before another has left the last */
} Region;

typedef struct Task {
  long touches;
  Region *region;
  int index, barriers, groups, group;
  struct Task *children, *sibling, *sources[256];
  int source_count;
} Task;

static int set_up, thread_count, device_state[64];
static long *thread_events[MAX];
static struct { ompt_wait_id_t id; long holders; } mutexes[MAX];
static __thread long *events;

static void count(void) {
  assert(set_up);
  if (!events) thread_events[__atomic_fetch_add(&thread_count, 1, __ATOMIC_RELAXED)] = events = calloc(1, sizeof *events);
  ++*events;
  ompt_data_t *data;
  ompt_frame_t *frame;
  for (int level = 0; OMPT(get_task_info)(level, NULL, &data, &frame, NULL, NULL); level++) assert(frame->exit_frame_flags >= 0 && data);
  for (int level = 0; OMPT(get_parallel_info)(level, &data, NULL); level++) assert(!data->ptr || ((Region *)data->ptr)->opened);
}

static Task *task_of(ompt_data_t *data) {
  if (!data->ptr) data->ptr = calloc(1, sizeof(Task));
  return data->ptr;
}

static void on_thread_end(ompt_data_t *thread) { count(); }

static void on_parallel_begin(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *parallel, unsigned size, int flags, const void *code) {
  count();
  task_of(task)->touches++;
  Region *region = parallel->ptr = calloc(1, sizeof *region);
  region->opened = 1;
}

static void on_parallel_end(ompt_data_t *parallel, ompt_data_t *task, int flags, const void *code) {
  count();
  task_of(task)->touches++;
  Region *region = parallel->ptr;
  for (int index = 0; index < 256; index++) region->arrivals[0][index] = region->arrivals[1][index] = 0;
}

static void on_implicit_task(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *data, unsigned size, unsigned index, int flags) {
  count();
  if (endpoint == ompt_scope_begin) data->ptr = NULL;
  Task *task = task_of(data);
  task->touches++;
  task->index = index;
  if (endpoint == ompt_scope_begin && flags & ompt_task_implicit) task->region = parallel->ptr;
}

static void on_task_create(ompt_data_t *creator, const ompt_frame_t *frame, ompt_data_t *data, int flags, int dependent, const void *code) {
  count();
  Task *parent = task_of(creator), *child = task_of(data);
  child->group = parent->groups;
  child->sibling = parent->children;
  parent->children = child;
}

static void on_task_dependence(ompt_data_t *source, ompt_data_t *data) {
  Task *sink = data->ptr;
  if (sink->source_count < 256) sink->sources[sink->source_count++] = source->ptr;
}

static void on_task_schedule(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *data) {
  count();
  if (status == ompt_task_early_fulfill) return;
  task_of(prior)->touches++;
  if (!data) return;
  Task *next = task_of(data);
  next->touches++;
  for (int i = 0; i < next->source_count; i++) assert(next->sources[i]->touches >= 0);
}

static void on_cancel(ompt_data_t *data, int flags, const void *code) {
  Region *region = task_of(data)->region;
  if (region) __atomic_store_n(&region->cancelled, 1, __ATOMIC_RELAXED);
}

static void on_sync_region(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *data, const void *code) {
  count();
  Task *task = task_of(data);
  int ends = endpoint == ompt_scope_end;
  if (kind == ompt_sync_region_taskwait || kind == ompt_sync_region_taskgroup) {
    int least = kind == ompt_sync_region_taskgroup ? task->groups : 0;
    for (Task *child = task->children; ends && child && child->group >= least; child = child->sibling) assert(child->touches >= 0);
    if (kind == ompt_sync_region_taskgroup) task->groups += ends ? -1 : 1;
    return;
  }
  /* A cancelled barrier waits for nobody, and a worker may hear of the last one after the region has ended. */
  Region *region = task->region;
  if (!region || !parallel || __atomic_load_n(&region->cancelled, __ATOMIC_RELAXED)) return;
  if (!ends) region->arrivals[++task->barriers % 2][task->index] = 1;
  for (int index = 0; ends && index < 256; index++) assert(region->arrivals[task->barriers % 2][index] >= 0);
  for (Task *child = task->children; ends && child; child = child->sibling) assert(child->touches >= 0);
}

static void on_mutex_acquired(ompt_mutex_t kind, ompt_wait_id_t id, const void *code) {
  count();
  for (int i = 0; i < MAX; i++) {
    ompt_wait_id_t seen = 0;
    if (!__atomic_compare_exchange_n(&mutexes[i].id, &seen, id, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED) && seen != id) continue;
    mutexes[i].holders++;
    return;
  }
}

static void on_device_initialize(int device, const char *type, ompt_device_t *handle, ompt_function_lookup_t find, const char *text) { device_state[device] = 1; }
static void on_device_finalize(int device) { device_state[device] = 0; }

static void on_target_emi(ompt_target_t kind, ompt_scope_endpoint_t endpoint, int device, ompt_data_t *task, ompt_data_t *target_task, ompt_data_t *target, const void *code) {
  count();
  assert(device_state[device]);
  target->value++;
}

static int setup(void) {
  ON(thread_end), ON(parallel_begin), ON(parallel_end), ON(implicit_task), ON(task_create), ON(task_dependence);
  ON(task_schedule), ON(cancel), ON(sync_region), ON(mutex_acquired), ON(device_initialize), ON(device_finalize), ON(target_emi);
  return set_up = 1;
}

static void finish(void) {
  long total = 0;
  for (int i = 0; i < thread_count; i++) total += *thread_events[i];
  printf("%ld events\n", total);
  set_up = 0;
}
