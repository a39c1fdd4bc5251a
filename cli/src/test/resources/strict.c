/* A right tool that keeps a record of each thread, region, task, device and buffer, and aborts on what it does not
 * expect. The variable FAULT gives it one of the wrong assumptions that real tools have made. */
#include <omp-tools.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))

enum { LIVE = 0x5afe, CONTROL_END = 4, BUFFER_RECORDS = 2 };

typedef struct {
  long mark;
  atomic_int users;
  unsigned requested;
  struct Task *opener;
} Region;

typedef struct Scope {
  struct Scope *outer;
  ompt_sync_region_t kind;
} Scope;

typedef struct Task {
  long mark;
  struct Task *older;
  struct Thread *home;
  Region *region;
  Scope *sync;
  int flags, index, depth, barriers, works;
  atomic_bool begun, complete;
} Task;

typedef struct Thread {
  long mark;
  struct Thread *older;
  bool announced, ended;
  ompt_wait_id_t wanted;
  Task *undeferred, *last_opener;
} Thread;

typedef struct Device {
  struct Device *older;
  int number;
  ompt_device_t *handle;
  ompt_flush_trace_t flush;
  ompt_advance_buffer_cursor_t advance;
  ompt_get_record_ompt_t record;
} Device;

typedef struct {
  long mark;
  int device;
  ompt_record_ompt_t records[BUFFER_RECORDS];
} Buffer;

static const char *fault;
/* ROCm never gives back the ownership of a buffer that is not full. */
static bool runtime_keeps_buffers;
static _Thread_local Thread *current;
static _Atomic(Thread *) threads;
static _Atomic(Task *) tasks;
static _Atomic(Device *) devices;
static atomic_int thread_count, device_count, open_regions, open_buffers;
static atomic_long operations;
static _Atomic(FILE *) journal;

static bool has(const char *name) { return fault && !strcmp(fault, name); }

#define NEW(Type) ((Type *)calloc(1, sizeof(Type)))
#define PUSH(list, item) ((item)->older = atomic_exchange(&(list), item))

static Thread *adopt(void) {
  current = NEW(Thread);
  current->mark = LIVE;
  PUSH(threads, current);
  int number = thread_count++;
  if (has("small-thread-table")) CHECK(number < 64);
  return current;
}

static Thread *self(void) {
  if (!current && !has("unannounced-thread")) adopt();
  CHECK(current->mark == LIVE && !current->ended);
  return current;
}

static Task *task_in(ompt_data_t *slot) {
  Task *task = slot->ptr;
  CHECK(task->mark == LIVE);
  return task;
}

/* A task can be named after it is complete, so its record stays to the end. */
static Task *new_task(ompt_data_t *slot, int flags, Region *region) {
  Task *task = slot->ptr = NEW(Task);
  *task = (Task){.mark = LIVE, .flags = flags, .region = region, .home = self()};
  PUSH(tasks, task);
  return task;
}

static void release(Region *region) {
  CHECK(region->mark == LIVE);
  if (--region->users == 0) free(region);
}

static void thread_begin(ompt_thread_t type, ompt_data_t *thread) {
  CHECK(!current && !thread->ptr);
  thread->ptr = adopt();
  current->announced = true;
}

static void thread_end(ompt_data_t *thread) {
  CHECK(self()->announced ? thread->ptr == current : !thread->ptr);
  current->ended = true;
}

static void parallel_begin(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *parallel, unsigned requested,
                           int flags, const void *code) {
  CHECK(!parallel->ptr && requested > 0);
  /* A thread that was never announced has had no implicit_task either. */
  if (!self()->announced && !task->ptr) new_task(task, ompt_task_initial, NULL)->begun = true;
  Region *region = parallel->ptr = NEW(Region);
  *region = (Region){.mark = LIVE, .users = 1, .requested = requested, .opener = task_in(task)};
  open_regions++;
  if (has("parallel-inside-task") && self()->last_opener) CHECK(current->last_opener->mark == LIVE);
  self()->last_opener = region->opener;
  if (journal || has("work-after-finalize")) fprintf(journal, "region of %u\n", requested);
}

static void parallel_end(ompt_data_t *parallel, ompt_data_t *task, int flags, const void *code) {
  Region *region = parallel->ptr;
  CHECK(region->mark == LIVE && region->opener == task_in(task));
  open_regions--;
  if (has("region-freed-early")) region->users = 1;
  release(region);
}

static void begin_implicit(ompt_data_t *parallel, ompt_data_t *slot, unsigned actual, unsigned index, int flags) {
  /* LLVM gives a league of one the slot of an earlier region. */
  Region *region = parallel && (flags & ompt_task_implicit || actual > 1) ? parallel->ptr : NULL;
  if (flags & ompt_task_implicit) CHECK(region->mark == LIVE && index < actual);
  if (region) region->users++;
  Task *task = new_task(slot, flags, region);
  task->index = index;
  task->depth = region ? region->opener->depth + 1 : 0;
  task->begun = true;
  if (has("shallow-stack")) CHECK(task->depth < 16);
}

static void implicit_task(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *slot, unsigned actual,
                          unsigned index, int flags) {
  if (endpoint == ompt_scope_begin) {
    begin_implicit(parallel, slot, actual, index, flags);
    return;
  }
  Task *task = task_in(slot);
  CHECK(task->home == self() && !task->sync && !atomic_exchange(&task->complete, true));
  if (has("pairs-always-match")) CHECK(task->works == 0 && !current->wanted);
  if (task->flags & ompt_task_implicit) {
    if (has("null-parallel-data")) CHECK(parallel->ptr == task->region);
    if (has("barrier-always-reported")) CHECK(task->index == 0 || task->barriers > 0);
  }
  if (task->region) release(task->region);
}

static void task_create(ompt_data_t *creator, const ompt_frame_t *frame, ompt_data_t *slot, int flags, int dependences,
                        const void *code) {
  Region *region = has("callback-subset") ? NULL : task_in(creator)->region;
  if (has("task-outside-parallel")) CHECK(region->requested > 0);
  Task *task = new_task(slot, flags, region);
  task->depth = creator->ptr ? task_in(creator)->depth : 0;
  if (has("nested-undeferred") && flags & ompt_task_undeferred && flags & ompt_task_explicit) {
    CHECK(current->undeferred != creator->ptr);
    current->undeferred = task;
  }
}

static void task_schedule(ompt_data_t *prior_slot, ompt_task_status_t status, ompt_data_t *next) {
  Task *prior = task_in(prior_slot);
  if (status == ompt_task_early_fulfill || status == ompt_task_late_fulfill) {
    CHECK(!next && (status == ompt_task_early_fulfill || !atomic_exchange(&prior->complete, true)));
    return;
  }
  if (status != ompt_taskwait_complete || has("taskwait-depend")) {
    CHECK(!task_in(next)->complete);
    task_in(next)->begun = true;
  }
  if (status != ompt_task_complete) return;
  CHECK(!prior->sync && !atomic_exchange(&prior->complete, true));
  if (has("fulfill-after-complete") || (has("parallel-inside-task") && self()->last_opener == prior)) prior->mark = 0;
}

static void sync_region(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel,
                        ompt_data_t *slot, const void *code) {
  Task *task = task_in(slot);
  Scope *innermost = task->sync;
  if (endpoint == ompt_scope_begin) {
    if (has("nested-sync-regions")) CHECK(!innermost);
    task->sync = NEW(Scope);
    *task->sync = (Scope){innermost, kind};
    task->barriers++;
    return;
  }
  CHECK(innermost && innermost->kind == kind);
  if (has("read-after-free")) {
    /* This works for as long as nothing overwrites the end of a freed block. */
    Scope *volatile copy = realloc(innermost, 4 * sizeof *copy);
    copy[3] = copy[0];
    free(copy);
    task->sync = copy[3].outer;
    return;
  }
  task->sync = innermost->outer;
  free(innermost);
}

static void reduction(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *slot,
                      const void *code) {
  Scope *around = task_in(slot)->sync;
  CHECK(kind == ompt_sync_region_reduction);
  if (has("tree-reduction")) CHECK(!around || around->kind == ompt_sync_region_taskgroup);
}

static void work(ompt_work_t type, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *slot,
                 uint64_t count, const void *code) {
  if (has("unknown-enum-value")) CHECK(type <= ompt_work_scope);
  if (has("narrow-count")) CHECK((int)count >= 0);
  Task *task = task_in(slot);
  task->works += endpoint == ompt_scope_begin ? 1 : -1;
  CHECK(task->works >= 0);
}

static void cancel(ompt_data_t *slot, int flags, const void *code) {
  Task *task = task_in(slot);
  if (!(flags & ompt_cancel_discarded_task) || has("cancelled-task-never-ran")) CHECK(task->begun);
}

static void mutex_acquire(ompt_mutex_t kind, unsigned hint, unsigned impl, ompt_wait_id_t id, const void *code) {
  if (has("pairs-always-match")) CHECK(!self()->wanted);
  self()->wanted = kind == ompt_mutex_lock ? id : 0;
  while (has("hang") && kind == ompt_mutex_ordered) current->wanted = 0;
  if (has("exit") && kind == ompt_mutex_critical) exit(3);
}

static void mutex_acquired(ompt_mutex_t kind, ompt_wait_id_t id, const void *code) {
  if (kind == ompt_mutex_lock) CHECK(self()->wanted == id);
  self()->wanted = 0;
}

static void mutex_released(ompt_mutex_t kind, ompt_wait_id_t id, const void *code) { CHECK(self() && id); }

static int control_tool(uint64_t command, uint64_t modifier, void *argument, const void *code) {
  FILE *open = command == CONTROL_END ? atomic_exchange(&journal, NULL) : NULL;
  if (open) fclose(open);
  return 0;
}

static Device *device_numbered(int number) {
  Device *device = devices;
  while (device && device->number != number) device = device->older;
  return device;
}

static void buffer_request(int device, ompt_buffer_t **records, size_t *bytes) {
  Buffer *buffer = NEW(Buffer);
  *buffer = (Buffer){.mark = LIVE, .device = device};
  *records = buffer->records;
  *bytes = sizeof buffer->records;
  open_buffers++;
}

static void buffer_complete(int number, ompt_buffer_t *records, size_t bytes, ompt_buffer_cursor_t at, int owned) {
  Buffer *buffer = (Buffer *)((char *)records - offsetof(Buffer, records));
  Device *device = device_numbered(number);
  CHECK(buffer->mark == LIVE && buffer->device == number && bytes <= sizeof buffer->records);
  for (bool more = bytes > 0; more; more = device->advance(device->handle, records, bytes, at, &at))
    CHECK(device->record(records, at)->type >= ompt_callback_target);
  if (!owned && !has("one-completion-per-buffer")) return;
  free(buffer);
  open_buffers--;
}

static void device_initialize(int number, const char *type, ompt_device_t *handle, ompt_function_lookup_t lookup,
                              const char *documentation) {
  CHECK(!device_numbered(number));
  int earlier = device_count++;
  if (has("device-init-order")) CHECK(number == earlier);
  Device *device = NEW(Device);
  *device = (Device){.number = number, .handle = handle};
  ompt_start_trace_t start = lookup ? (ompt_start_trace_t)lookup("ompt_start_trace") : NULL;
  if (start) {
    device->flush = (ompt_flush_trace_t)lookup("ompt_flush_trace");
    device->advance = (ompt_advance_buffer_cursor_t)lookup("ompt_advance_buffer_cursor");
    device->record = (ompt_get_record_ompt_t)lookup("ompt_get_record_ompt");
  }
  do device->older = devices;
  while (!atomic_compare_exchange_weak(&devices, &device->older, device));
  if (!start) return;
  ((ompt_set_trace_ompt_t)lookup("ompt_set_trace_ompt"))(handle, 1, 0);
  CHECK(start(handle, buffer_request, buffer_complete));
}

static void device_finalize(int number) {
  Device *device = device_numbered(number);
  if (device->flush || has("null-entry-point")) device->flush(device->handle);
}

static void target(ompt_target_t kind, ompt_scope_endpoint_t endpoint, int device, ompt_data_t *task,
                   ompt_data_t *target_task, ompt_data_t *region, const void *code) {
  CHECK(device_numbered(device) && task_in(task) && self());
  if (endpoint == ompt_scope_begin) region->value = kind;
  CHECK(region->value == (uint64_t)kind);
}

static void data_op(ompt_scope_endpoint_t endpoint, ompt_data_t *target_task, ompt_data_t *region, ompt_id_t *id,
                    ompt_target_data_op_t type, void *from, int from_device, void *to, int to_device, size_t bytes,
                    const void *code) {
  if (target_task || has("null-target-task-data")) CHECK(!target_task->ptr || task_in(target_task));
  if (endpoint != ompt_scope_end) *id = ++operations;
  CHECK(*id > 0 && *id <= (ompt_id_t)operations);
}

static int initialize(ompt_function_lookup_t lookup, int host, ompt_data_t *data) {
  ompt_set_callback_t set = (ompt_set_callback_t)lookup("ompt_set_callback");
#define SET(name, function) set(ompt_callback_##name, (ompt_callback_t)function)
#define ON(name) SET(name, name)
  fault = getenv("FAULT");
  journal = fopen("/dev/null", "w");
  CHECK(ON(task_create) == ompt_set_always && ON(task_schedule) == ompt_set_always);
  if (has("callback-subset")) return 1;
  ON(thread_begin), ON(thread_end), ON(parallel_begin), ON(parallel_end), ON(implicit_task);
  ON(sync_region), ON(reduction), ON(work), ON(cancel), ON(mutex_acquire), ON(mutex_acquired), ON(control_tool);
  ON(mutex_released), ON(device_initialize), ON(device_finalize), SET(target_emi, target), SET(target_data_op_emi, data_op);
  return 1;
}

static void finalize(ompt_data_t *data) {
  CHECK(open_regions == 0 && (open_buffers == 0 || runtime_keeps_buffers));
  for (Task *task = tasks, *older; task; task = older) {
    CHECK(task->complete || !(task->flags & ompt_task_implicit) || !task->home->ended);
    older = task->older;
    free(task);
  }
}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t result = {initialize, finalize, {0}};
  runtime_keeps_buffers = strstr(runtime, "rocm");
  return getenv("DECLINE") ? NULL : &result;
}
