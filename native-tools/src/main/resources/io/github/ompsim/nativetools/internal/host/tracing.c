/* Device tracing. The simulator sends finished records; this asks the tool for buffers, fills them and returns them. */
#include "host.h"

enum { MAX_DEVICES = 1024, OPENMP_6 = 202411, RECOMMENDED_RECORDS = 1024 };

/* The arrays of a target_map record, which last until its buffer has been returned. */
typedef struct Arrays {
  struct Arrays *next;
  size_t bytes;
  word items[];
} Arrays;

typedef struct {
  int number, processors;
  bool defined, paused;
  word enabled; /* a bit for each record type */
  ompt_callback_buffer_request_t request;
  ompt_callback_buffer_complete_t complete;
  ompt_record_ompt_t *buffer;
  size_t reported, used, capacity;
  Arrays *arrays;
} Device;

static Device devices[MAX_DEVICES];
static int device_count;
/* A tool may flush from a thread of its own, or from inside its request. */
static pthread_mutex_t buffers_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

/* The thread that calls buffer_complete. The thread that hands it a buffer waits until it has finished. */
static struct {
  bool started;
  pthread_t thread;
  int turn, done;
  Device work;
  word filled, returned; /* keys of happens-before edges */
} buffer_thread;
static __thread bool on_buffer_thread;

/* Where tracing is partial, a null handle names no device. */
#define REFUSED(handle) (!handle && run->partial_tracing)
#define EACH_DEVICE(each, handle) \
  for (Device *each = handle ? (Device *)handle : devices; each < (handle ? (Device *)handle + 1 : devices + device_count); each++)

void device_define(const DeviceRecord *record) {
  devices[record->number] = (Device){.number = record->number, .processors = record->processors, .defined = true};
  if ((int)record->number >= device_count) device_count = record->number + 1;
}

ompt_device_t *device_numbered(word number) { return devices[number].defined ? &devices[number] : NULL; }

/* A cursor holds a record's index and, above it, the end of its batch, so that it needs no state of ours. */
static ompt_buffer_cursor_t cursor(const Device *device, word index, word end) {
  if (!run->buffers_lent) return end << 32 | index;
  return index < end ? (word)(device->buffer + index) : 0; /* AMD's is the record's address, and tools rely on that. */
}

static bool names_record(ompt_buffer_cursor_t at) { return run->buffers_lent ? at != 0 : (uint32_t)at < at >> 32; }

static void return_records(const Device *device, size_t first, size_t end, bool owned) {
  SavedStage outer = tool_enter(BUFFER_COMPLETE);
  happens_after(&buffer_thread.filled);
  device->complete(device->number, device->buffer, (end - first) * sizeof *device->buffer, cursor(device, first, end), owned);
  happens_before(&buffer_thread.returned);
  tool_leave(outer);
}

static bool is_kept(const Device *device) { return run->buffers_lent && device->used < device->capacity; }

static void *run_buffer_thread(UNUSED void *nothing) {
  on_buffer_thread = true;
  tsan_ignore_begin();
  for (;;) {
    turn_await(&buffer_thread.turn);
    Device *device = &buffer_thread.work;
    size_t split = run->buffers_lent ? device->used : run->buffers_in_parts ? device->used / 2 : 0;
    if (split > device->reported) return_records(device, device->reported, split, false);
    if (!is_kept(device)) return_records(device, split, device->used, true);
    for (Arrays *arrays = device->arrays, *next; arrays; arrays = next) {
      next = arrays->next;
      discard(arrays, arrays->bytes);
    }
    turn_give(&buffer_thread.done);
  }
  return NULL;
}

static void return_buffer(Device *device) {
  if (!device->buffer) return;
  buffer_thread.work = *device;
  if (!is_kept(device) || !device->request) device->buffer = NULL;
  device->reported = device->used;
  device->arrays = NULL;
  if (!buffer_thread.started) thread_create(&buffer_thread.thread, run_buffer_thread, NULL);
  buffer_thread.started = true;
  turn_give(&buffer_thread.turn);
  turn_await(&buffer_thread.done);
}

static void request_buffer(Device *device) {
  ompt_buffer_t *buffer = NULL;
  size_t bytes = run->omp_version >= OPENMP_6 ? sizeof *device->buffer : 0;
  SavedStage outer = tool_enter(BUFFER_REQUEST);
  happens_after(device);
  device->request(device->number, &buffer, &bytes);
  tool_leave(outer);
  device->buffer = bytes ? buffer : NULL;
  device->reported = device->used = 0;
  device->capacity = bytes / sizeof *device->buffer;
  if (device->capacity > UINT32_MAX) device->capacity = UINT32_MAX;
}

static ompt_id_t id_of(word id) {
  if ((int64_t)id >= 0) return id;
  return slot_of(-id) ? slot_of(-id)->value : ompt_id_none;
}

/* The fields are the count and the code pointer, and then each of the four arrays. */
static ompt_record_target_map_t map_record(Device *device, const TraceRecord *from) {
  size_t count = from->fields[0], bytes = (3 * count + (count + 1) / 2) * sizeof(word);
  Arrays *arrays = allocate(sizeof *arrays + bytes);
  arrays->next = device->arrays;
  arrays->bytes = sizeof *arrays + bytes;
  device->arrays = arrays;
  word *items = memcpy(arrays->items, from->fields + 2, bytes);
  return (ompt_record_target_map_t){id_of(from->target_id), count, (void **)items, (void **)(items + count),
      (size_t *)(items + 2 * count), (unsigned *)(items + 3 * count), (void *)from->fields[1]};
}

static void append(Device *device, const TraceRecord *from) {
  const word *f = from->fields;
  ompt_record_ompt_t to = {.type = from->type, .time = from->time, .thread_id = from->thread_id, .target_id = id_of(from->target_id)};
  switch (from->type) {
  case ompt_callback_target:
    to.record.target = (ompt_record_target_t){f[0], f[1], f[2], id_of(f[3]), to.target_id, (void *)f[4]};
    break;
  case ompt_callback_target_data_op:
    to.record.target_data_op =
        (ompt_record_target_data_op_t){id_of(f[0]), f[1], (void *)f[2], f[3], (void *)f[4], f[5], f[6], f[7], (void *)f[8]};
    break;
  case ompt_callback_target_submit:
    to.record.target_kernel = (ompt_record_target_kernel_t){id_of(f[0]), f[1], f[2], f[3]};
    break;
  default: to.record.target_map = map_record(device, from);
  }
  /* A call that AddressSanitizer checks, in case the tool's buffer is not what it claimed. */
  void *(*volatile checked_copy)(void *, const void *, size_t) = memcpy;
  checked_copy(device->buffer + device->used++, &to, sizeof to);
}

bool trace_wanted(const TraceRecord *record) {
  const Device *device = &devices[record->device];
  return !finalized && device->request && !device->paused && device->enabled >> record->type & 1;
}

void trace_add(const TraceRecord *record) {
  Device *device = &devices[record->device];
  simulated_now = record->now;
  status->site = record->site;
  pthread_mutex_lock(&buffers_lock);
  if (trace_wanted(record)) {
    if (!device->buffer) request_buffer(device);
    if (device->buffer && device->used < device->capacity) append(device, record);
    tsan_ignore_end();
    happens_before(&buffer_thread.filled);
    tsan_ignore_begin();
    if (device->used == device->capacity) return_buffer(device);
  }
  pthread_mutex_unlock(&buffers_lock);
}

int flush_trace(ompt_device_t *handle) {
  /* A flush from inside buffer_complete has nothing to do, and the waiting thread holds the lock. */
  if (on_buffer_thread) return 1;
  happens_before(&buffer_thread.filled);
  tsan_ignore_begin();
  pthread_mutex_lock(&buffers_lock);
  EACH_DEVICE(device, handle) return_buffer(device);
  pthread_mutex_unlock(&buffers_lock);
  tsan_ignore_end();
  happens_after(&buffer_thread.returned);
  return 1;
}

static int flush_for_tool(ompt_device_t *handle) { return !REFUSED(handle) && flush_trace(handle); }

static int stop_trace(ompt_device_t *handle) {
  if (REFUSED(handle)) return 0;
  EACH_DEVICE(device, handle) device->request = NULL;
  return flush_trace(handle);
}

static int start_trace(ompt_device_t *handle, ompt_callback_buffer_request_t request, ompt_callback_buffer_complete_t complete) {
  if (!request || !complete || !stop_trace(handle)) return 0;
  EACH_DEVICE(device, handle) {
    happens_before(device);
    device->request = request;
    device->complete = complete;
    device->paused = false;
  }
  return 1;
}

static int pause_trace(ompt_device_t *handle, int pause) {
  bool tracing = false;
  EACH_DEVICE(device, handle) {
    device->paused = pause;
    tracing |= device->request != NULL;
  }
  return tracing;
}

/* The records that a callback number switches. Both forms of a callback name the same record. */
static word record_types(unsigned number) {
  static const unsigned forms[][2] = {
      {ompt_callback_target, ompt_callback_target_emi},
      {ompt_callback_target_data_op, ompt_callback_target_data_op_emi},
      {ompt_callback_target_submit, ompt_callback_target_submit_emi},
      {ompt_callback_target_map, ompt_callback_target_map_emi}};
  word types = 0;
  for (size_t i = 0; i < LENGTH(forms); i++)
    if (number == 0 || number == forms[i][0] || number == forms[i][1]) types |= (word)1 << forms[i][0];
  return types;
}

static ompt_set_result_t set_trace_ompt(ompt_device_t *handle, unsigned enable, unsigned number) {
  if (REFUSED(handle)) return ompt_set_never;
  word types = record_types(number) & ~(run->partial_tracing << ompt_callback_target_map);
  EACH_DEVICE(device, handle) device->enabled = enable ? device->enabled | types : device->enabled & ~types;
  if (run->partial_tracing && (!enable || !number)) return enable ? ompt_set_sometimes : ompt_set_always;
  return types ? ompt_set_always : ompt_set_never;
}

static int advance_buffer_cursor(UNUSED ompt_device_t *device, UNUSED ompt_buffer_t *buffer, UNUSED size_t size,
                                 ompt_buffer_cursor_t current, ompt_buffer_cursor_t *next) {
  if (run->buffers_lent) {
    const Device *batch = &buffer_thread.work;
    *next = current && current + sizeof *batch->buffer != (word)(batch->buffer + batch->used) ? current + sizeof *batch->buffer : 0;
    return *next != 0;
  }
  if (!names_record(current)) return 0;
  if (next) *next = current + 1;
  return names_record(current + 1);
}

static ompt_record_ompt_t *get_record_ompt(ompt_buffer_t *buffer, ompt_buffer_cursor_t at) {
  if (run->buffers_lent) return (ompt_record_ompt_t *)at;
  return buffer && names_record(at) ? (ompt_record_ompt_t *)buffer + (uint32_t)at : NULL;
}

static ompt_record_t get_record_type(ompt_buffer_t *buffer, ompt_buffer_cursor_t at) {
  return get_record_ompt(buffer, at) ? ompt_record_ompt : ompt_record_invalid;
}

/* A simulated device has no vendor, and so no native records. */
static ompt_set_result_t set_trace_native(UNUSED ompt_device_t *device, UNUSED int enable, UNUSED int flags) { return ompt_set_never; }
static void *get_record_native(UNUSED ompt_buffer_t *buffer, UNUSED ompt_buffer_cursor_t at, UNUSED ompt_id_t *id) { return NULL; }
static ompt_record_abstract_t *get_record_abstract(UNUSED void *record) { return NULL; }

static int get_device_num_procs(ompt_device_t *handle) { return (handle ? (Device *)handle : devices)->processors; }
static ompt_device_time_t get_device_time(UNUSED ompt_device_t *device) { return simulated_now; }
static double translate_time(UNUSED ompt_device_t *device, ompt_device_time_t time) { return wtime_at(time); }

static void get_buffer_limits(UNUSED ompt_device_t *device, int *at_once, size_t *recommended_bytes) {
  *at_once = 1;
  *recommended_bytes = RECOMMENDED_RECORDS * sizeof(ompt_record_ompt_t);
}

ompt_interface_fn_t device_lookup(const char *name) {
  enum { IN_PARTIAL_TRACING = 9, IN_OPENMP_5 = 14 };
  static const Entry entries[] = {
      ENTRY(get_device_time), ENTRY(translate_time), ENTRY(set_trace_ompt), ENTRY(start_trace), ENTRY(stop_trace),
      {"ompt_flush_trace", (ompt_interface_fn_t)flush_for_tool}, ENTRY(advance_buffer_cursor), ENTRY(get_record_type),
      ENTRY(get_record_ompt), ENTRY(get_device_num_procs), ENTRY(set_trace_native), ENTRY(pause_trace),
      ENTRY(get_record_native), ENTRY(get_record_abstract), ENTRY(get_buffer_limits)};
  size_t count = run->partial_tracing ? IN_PARTIAL_TRACING : run->omp_version < OPENMP_6 ? IN_OPENMP_5 : LENGTH(entries);
  return find_entry(entries, count, name);
}
