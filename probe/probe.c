/* An OMPT tool that writes every callback it receives as one line of JSON, for `ompsim check` to read.
 * It knows nothing of the simulator, so it gives the same view of any runtime. docs/rules.md shows how to use it.
 *
 *   PROBE_OUT=FILE   where to write (default: standard output)
 *   PROBE_SKIP=a,b   callbacks to leave unregistered
 *   PROBE_EMI=0      register the OpenMP 5.0 target callbacks in place of the *_emi ones
 */
#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <inttypes.h>
#include <omp-tools.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* OMPT fixes each callback's parameters, and a trace needs only some. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

static FILE *out;
static pthread_mutex_t out_lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t started, threads, parallels, tasks, targets, host_ops;
static unsigned omp_version;
static const char *runtime_version;
static __thread int self = -1, in_buffer;

/* A tool that includes this file may look at each data slot of a callback, and act after each line. */
#ifndef PROBE_SLOT
#define PROBE_SLOT(name, data) data
#define PROBE_LINE()
#endif

#define NEXT(counter) __atomic_add_fetch(&counter, 1, __ATOMIC_RELAXED)
#define NAME(table, value) name_in(table, sizeof table / sizeof *table, value)
#define TEXT(size) ((char[size]){0})
#define ID(data) id_text(TEXT(24), PROBE_SLOT(#data, data))
#define FLAGS(table, value) flags_text(TEXT(200), table, value)

static const char *const set_results[] = {"error", "never", "impossible", "sometimes", "sometimes_paired", "always"};
static const char *const thread_types[] = {0, "initial", "worker", "other", "unknown"};
static const char *const endpoints[] = {0, "begin", "end", "beginend"};
static const char *const work_types[] = {0, "loop", "sections", "single_executor", "single_other", "workshare",
    "distribute", "taskloop", "scope", 0, "loop_static", "loop_dynamic", "loop_guided", "loop_other"};
static const char *const dispatch_kinds[] = {0, "iteration", "section", "ws_loop_chunk", "taskloop_chunk", "distribute_chunk"};
static const char *const sync_kinds[] = {0, "barrier", "barrier_implicit", "barrier_explicit", "barrier_implementation",
    "taskwait", "taskgroup", "reduction", "barrier_implicit_workshare", "barrier_implicit_parallel", "barrier_teams"};
static const char *const mutex_kinds[] = {0, "lock", "test_lock", "nest_lock", "test_nest_lock", "critical", "atomic", "ordered"};
static const char *const task_statuses[] = {0, "complete", "yield", "cancel", "detach", "early_fulfill", "late_fulfill",
    "switch", "taskwait_complete"};
static const char *const dependence_types[] = {0, "in", "out", "inout", "mutexinoutset", "source", "sink", "inoutset",
    [34] = "out_all_memory", "inout_all_memory"};
static const char *const target_kinds[] = {0, "target", "enter_data", "exit_data", "update",
    [9] = "nowait", "enter_data_nowait", "exit_data_nowait", "update_nowait"};
static const char *const data_ops[] = {0, "alloc", "transfer_to_device", "transfer_from_device", "delete", "associate",
    "disassociate", "transfer", "memset", "transfer_rect", [17] = "alloc_async", "transfer_to_device_async",
    "transfer_from_device_async", "delete_async", [23] = "transfer_async", "memset_async", "transfer_rect_async"};
static const char *const severities[] = {0, "warning", "fatal"};
static const char *const parallel_flags[32] = {"invoker_program", "invoker_runtime", [30] = "league", "team"};
static const char *const task_flags[32] = {"initial", "implicit", "explicit", "target", "taskwait",
    [25] = "importing", "exporting", "undeferred", "untied", "final", "mergeable", "merged"};
static const char *const cancel_flags[32] = {"parallel", "sections", "loop", "taskgroup", "activated", "detected", "discarded_task"};

static const char *name_in(const char *const *table, size_t size, unsigned value) {
  return value < size && table[value] ? table[value] : "invalid";
}

static const char *id_text(char *text, const ompt_data_t *data) {
  if (!data) return "null";
  sprintf(text, "%" PRIu64, data->value);
  return text;
}

static const char *flags_text(char *text, const char *const *table, unsigned flags) {
  char *end = text;
  for (int bit = 0; bit < 32; bit++)
    if (flags >> bit & 1 && table[bit]) end += sprintf(end, "%s\"%s\"", end == text ? "" : ",", table[bit]);
  return text;
}

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000ull + time.tv_nsec;
}

static void emit(const char *callback, const char *fields, ...) {
  va_list values;
  va_start(values, fields);
  pthread_mutex_lock(&out_lock); /* the order of lines is an order in which the events really came */
  if (self < 0 && !in_buffer) self = threads++;
  fprintf(out, "{\"time\":%" PRIu64 ",\"thread\":%d,\"callback\":\"%s\"%s", now() - started, in_buffer ? 0 : self,
          callback, *fields ? "," : "");
  vfprintf(out, fields, values);
  fputs("}\n", out);
  PROBE_LINE();
  fflush(out); /* a crash loses no event */
  pthread_mutex_unlock(&out_lock);
  va_end(values);
}

#define S(key) "\"" key "\":\"%s\""
#define R(key) "\"" key "\":%s"
#define L(key) "\"" key "\":[%s]"
#define I(key) "\"" key "\":%d"
#define U(key) "\"" key "\":%" PRIu64
#define A(key) "\"" key "\":\"0x%" PRIxPTR "\""
#define CODE "," A("codeptr")
#define P(pointer) (uintptr_t)(pointer)
typedef const void *code_t;

static void on_thread_begin(ompt_thread_t type, ompt_data_t *thread) { emit("thread_begin", S("type"), NAME(thread_types, type)); }
static void on_thread_end(ompt_data_t *thread) { emit("thread_end", ""); }

static void on_parallel_begin(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *parallel, unsigned requested, int flags, code_t code) {
  parallel->value = NEXT(parallels);
  emit("parallel_begin", R("parallel") "," R("task") "," I("requested") "," L("flags") CODE, ID(parallel), ID(task), requested,
       FLAGS(parallel_flags, flags), P(code));
}

static void on_parallel_end(ompt_data_t *parallel, ompt_data_t *task, int flags, code_t code) {
  emit("parallel_end", R("parallel") "," R("task") "," L("flags") CODE, ID(parallel), ID(task), FLAGS(parallel_flags, flags), P(code));
}

static void on_implicit_task(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *task, unsigned actual, unsigned index, int flags) {
  if (endpoint == ompt_scope_begin) {
    task->value = NEXT(tasks);
    if (parallel && !parallel->value) parallel->value = NEXT(parallels); /* the implicit parallel region */
  }
  emit("implicit_task", S("endpoint") "," R("parallel") "," R("task") "," I("actual") "," I("index") "," L("flags"),
       NAME(endpoints, endpoint), ID(parallel), ID(task), actual, index, FLAGS(task_flags, flags));
}

static void on_work(ompt_work_t type, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *task, uint64_t count, code_t code) {
  emit("work", S("endpoint") "," S("type") "," R("parallel") "," R("task") "," U("count") CODE, NAME(endpoints, endpoint),
       NAME(work_types, type), ID(parallel), ID(task), count, P(code));
}

static void on_dispatch(ompt_data_t *parallel, ompt_data_t *task, ompt_dispatch_t kind, ompt_data_t instance) {
  char what[80];
  const ompt_dispatch_chunk_t *chunk = instance.ptr;
  if (kind == ompt_dispatch_section) sprintf(what, A("codeptr"), P(instance.ptr));
  else if (kind == ompt_dispatch_iteration) sprintf(what, U("iteration"), instance.value);
  else sprintf(what, U("start") "," U("iterations"), chunk->start, chunk->iterations);
  emit("dispatch", S("kind") "," R("parallel") "," R("task") ",%s", NAME(dispatch_kinds, kind), ID(parallel), ID(task), what);
}

#define SYNC(callback) \
  static void on_##callback(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *task, code_t code) { \
    emit(#callback, S("endpoint") "," S("kind") "," R("parallel") "," R("task") CODE, NAME(endpoints, endpoint), NAME(sync_kinds, kind), \
         ID(parallel), ID(task), P(code)); \
  }
SYNC(sync_region) SYNC(sync_region_wait) SYNC(reduction)

static void on_masked(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *task, code_t code) {
  emit("masked", S("endpoint") "," R("parallel") "," R("task") CODE, NAME(endpoints, endpoint), ID(parallel), ID(task), P(code));
}

#define ACQUIRE(callback) \
  static void on_##callback(ompt_mutex_t kind, unsigned hint, unsigned impl, ompt_wait_id_t wait_id, code_t code) { \
    emit(#callback, S("kind") "," I("hint") "," I("impl") "," A("wait_id") CODE, NAME(mutex_kinds, kind), hint, impl, P(wait_id), P(code)); \
  }
ACQUIRE(mutex_acquire) ACQUIRE(lock_init)

#define MUTEX(callback) \
  static void on_##callback(ompt_mutex_t kind, ompt_wait_id_t wait_id, code_t code) { \
    emit(#callback, S("kind") "," A("wait_id") CODE, NAME(mutex_kinds, kind), P(wait_id), P(code)); \
  }
MUTEX(mutex_acquired) MUTEX(mutex_released) MUTEX(lock_destroy)

static void on_nest_lock(ompt_scope_endpoint_t endpoint, ompt_wait_id_t wait_id, code_t code) {
  emit("nest_lock", S("endpoint") "," A("wait_id") CODE, NAME(endpoints, endpoint), P(wait_id), P(code));
}

static void on_task_create(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *created, int flags, int has_dependences, code_t code) {
  created->value = NEXT(tasks);
  emit("task_create", R("task") "," R("new_task") "," L("flags") "," R("has_dependences") CODE, ID(task), ID(created),
       FLAGS(task_flags, flags), has_dependences ? "true" : "false", P(code));
}

static void on_task_schedule(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) {
  emit("task_schedule", R("prior_task") "," S("status") "," R("next_task"), ID(prior), NAME(task_statuses, status), ID(next));
}

static void on_dependences(ompt_data_t *task, const ompt_dependence_t *deps, int count) {
  char *list = calloc(count + 1, 80), *end = list;
  for (int i = 0; i < count; i++)
    end += sprintf(end, "%s{" A("variable") "," S("type") "}", i ? "," : "", P(deps[i].variable.value), NAME(dependence_types, deps[i].dependence_type));
  emit("dependences", R("task") "," L("deps"), ID(task), list);
  free(list);
}

static void on_task_dependence(ompt_data_t *src, ompt_data_t *sink) { emit("task_dependence", R("src_task") "," R("sink_task"), ID(src), ID(sink)); }
static void on_flush(ompt_data_t *thread, code_t code) { emit("flush", A("codeptr"), P(code)); }
static void on_cancel(ompt_data_t *task, int flags, code_t code) { emit("cancel", R("task") "," L("flags") CODE, ID(task), FLAGS(cancel_flags, flags), P(code)); }

static int on_control_tool(uint64_t command, uint64_t modifier, void *argument, code_t code) {
  emit("control_tool", U("command") "," U("modifier") CODE, command, modifier, P(code));
  return 0;
}

static void on_error(ompt_severity_t severity, const char *message, size_t length, code_t code) {
  char *text = calloc(length + 1, 6), *end = text;
  for (size_t i = 0; i < length; i++) {
    unsigned char c = message[i];
    end += sprintf(end, c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c);
  }
  emit("error", S("severity") "," S("message") CODE, NAME(severities, severity), text, P(code));
  free(text);
}

static void start_tracing(ompt_device_t *handle, ompt_function_lookup_t lookup);

static void on_device_initialize(int device, const char *type, ompt_device_t *handle, ompt_function_lookup_t lookup, const char *documentation) {
  emit("device_initialize", I("device") "," S("type"), device, type);
  start_tracing(handle, lookup);
}

static void on_device_finalize(int device) { emit("device_finalize", I("device"), device); }

static void on_device_load(int device, const char *file, int64_t offset, void *vma, size_t bytes, void *host, void *on_device, uint64_t module) {
  emit("device_load", I("device") "," U("module"), device, module);
}

static void on_device_unload(int device, uint64_t module) { emit("device_unload", I("device") "," U("module"), device, module); }

#define DATA_OP S("op") "," A("src") "," I("src_device") "," A("dest") "," I("dest_device") "," U("bytes") CODE

static void on_target(ompt_target_t kind, ompt_scope_endpoint_t endpoint, int device, ompt_data_t *task, ompt_id_t target, code_t code) {
  emit("target", S("endpoint") "," S("kind") "," I("device") "," R("task") "," U("target") CODE, NAME(endpoints, endpoint),
       NAME(target_kinds, kind), device, ID(task), target, P(code));
}

static void on_target_emi(ompt_target_t kind, ompt_scope_endpoint_t endpoint, int device, ompt_data_t *task, ompt_data_t *target_task, ompt_data_t *target, code_t code) {
  if (endpoint != ompt_scope_end) target->value = NEXT(targets);
  emit("target_emi", S("endpoint") "," S("kind") "," I("device") "," R("task") "," R("target_task") "," R("target") CODE,
       NAME(endpoints, endpoint), NAME(target_kinds, kind), device, ID(task), ID(target_task), ID(target), P(code));
}

static void on_target_data_op(ompt_id_t target, ompt_id_t host_op, ompt_target_data_op_t op, void *src, int src_device, void *dest, int dest_device, size_t bytes, code_t code) {
  emit("target_data_op", U("target") "," U("host_op") "," DATA_OP, target, host_op, NAME(data_ops, op), P(src), src_device, P(dest),
       dest_device, (uint64_t)bytes, P(code));
}

static void on_target_data_op_emi(ompt_scope_endpoint_t endpoint, ompt_data_t *target_task, ompt_data_t *target, ompt_id_t *host_op,
                                  ompt_target_data_op_t op, void *src, int src_device, void *dest, int dest_device, size_t bytes, code_t code) {
  if (endpoint != ompt_scope_end) *host_op = NEXT(host_ops);
  emit("target_data_op_emi", S("endpoint") "," R("target_task") "," R("target") "," U("host_op") "," DATA_OP, NAME(endpoints, endpoint),
       ID(target_task), ID(target), *host_op, NAME(data_ops, op), P(src), src_device, P(dest), dest_device, (uint64_t)bytes, P(code));
}

static void on_target_submit(ompt_id_t target, ompt_id_t host_op, unsigned teams) {
  emit("target_submit", U("target") "," U("host_op") "," I("requested_teams"), target, host_op, teams);
}

static void on_target_submit_emi(ompt_scope_endpoint_t endpoint, ompt_data_t *target, ompt_id_t *host_op, unsigned teams) {
  if (endpoint != ompt_scope_end) *host_op = NEXT(host_ops);
  emit("target_submit_emi", S("endpoint") "," R("target") "," U("host_op") "," I("requested_teams"), NAME(endpoints, endpoint), ID(target), *host_op, teams);
}

static void emit_map(const char *callback, const char *record, const char *target, unsigned count, void **host, void **device, size_t *bytes, unsigned *flags, code_t code) {
  static const char *const map_flags[32] = {"to", "from", "alloc", "release", "delete", "implicit", "always", "present", "close", "shared"};
  char *list = calloc(count + 1, 240), *end = list;
  for (unsigned i = 0; i < count; i++)
    end += sprintf(end, "%s{" A("host") "," A("device") "," U("bytes") "," L("flags") "}", i ? "," : "", P(host[i]), P(device[i]),
                   (uint64_t)bytes[i], FLAGS(map_flags, flags[i]));
  emit(callback, "%s" R("target") "," L("items") CODE, record, target, list, P(code));
  free(list);
}

static void on_target_map(ompt_id_t target, unsigned count, void **host, void **device, size_t *bytes, unsigned *flags, code_t code) {
  emit_map("target_map", "", ID(&(ompt_data_t){.value = target}), count, host, device, bytes, flags, code);
}

static void on_target_map_emi(ompt_data_t *target, unsigned count, void **host, void **device, size_t *bytes, unsigned *flags, code_t code) {
  emit_map("target_map_emi", "", ID(target), count, host, device, bytes, flags, code);
}

enum { BUFFER_RECORDS = 64 };
static ompt_get_record_ompt_t get_record;
static ompt_advance_buffer_cursor_t advance;
static uint64_t device_epoch;

/* On the trace's clock. 0 means that the runtime gave none. */
static uint64_t record_time(ompt_device_time_t time) { return time ? time - device_epoch : 0; }

static void emit_record(int device, const ompt_record_ompt_t *record) {
  char start[80];
  sprintf(start, I("device") "," U("start_time") ",", device, record_time(record->time));
  const ompt_record_target_t *target = &record->record.target;
  const ompt_record_target_data_op_t *data = &record->record.target_data_op;
  const ompt_record_target_kernel_t *kernel = &record->record.target_kernel;
  const ompt_record_target_map_t *map = &record->record.target_map;
  switch (record->type) {
  case ompt_callback_target:
  case ompt_callback_target_emi:
    emit("buffer_target", "%s" U("target") "," S("endpoint") "," S("kind") "," U("task") CODE, start, record->target_id,
         NAME(endpoints, target->endpoint), NAME(target_kinds, target->kind), target->task_id, P(target->codeptr_ra));
    break;
  case ompt_callback_target_data_op:
  case ompt_callback_target_data_op_emi:
    emit("buffer_target_data_op", "%s" U("target") "," U("end_time") "," U("host_op") "," DATA_OP, start, record->target_id,
         record_time(data->end_time), data->host_op_id, NAME(data_ops, data->optype), P(data->src_addr), data->src_device_num,
         P(data->dest_addr), data->dest_device_num, (uint64_t)data->bytes, P(data->codeptr_ra));
    break;
  case ompt_callback_target_submit:
  case ompt_callback_target_submit_emi:
    emit("buffer_target_submit", "%s" U("target") "," U("end_time") "," U("host_op") "," I("requested_teams") "," I("granted_teams"), start,
         record->target_id, record_time(kernel->end_time), kernel->host_op_id, kernel->requested_num_teams, kernel->granted_num_teams);
    break;
  case ompt_callback_target_map:
  case ompt_callback_target_map_emi:
    emit_map("buffer_target_map", start, ID(&(ompt_data_t){.value = record->target_id}), map->nitems, map->host_addr, map->device_addr,
             map->bytes, map->mapping_flags, map->codeptr_ra);
    break;
  default: break;
  }
}

static void on_buffer_request(int device, ompt_buffer_t **buffer, size_t *bytes) {
  *buffer = malloc(*bytes = BUFFER_RECORDS * sizeof(ompt_record_ompt_t));
  emit("buffer_request", I("device"), device);
}

static void on_buffer_complete(int device, ompt_buffer_t *buffer, size_t bytes, ompt_buffer_cursor_t at, int owned) {
  in_buffer = 1;
  emit("buffer_complete", I("device") "," I("count") "," R("owned"), device, (int)(bytes / sizeof(ompt_record_ompt_t)), owned ? "true" : "false");
  for (int more = bytes > 0; more; more = advance(NULL, buffer, bytes, at, &at)) {
    const ompt_record_ompt_t *record = get_record(buffer, at);
    if (record) emit_record(device, record);
  }
  in_buffer = 0;
  if (owned) free(buffer);
}

static void start_tracing(ompt_device_t *handle, ompt_function_lookup_t lookup) {
  ompt_start_trace_t start = lookup ? (ompt_start_trace_t)lookup("ompt_start_trace") : NULL;
  if (!start) return;
  ompt_get_device_time_t device_time = (ompt_get_device_time_t)lookup("ompt_get_device_time");
  if (device_time && !get_record) device_epoch = device_time(handle) - (now() - started);
  get_record = (ompt_get_record_ompt_t)lookup("ompt_get_record_ompt");
  advance = (ompt_advance_buffer_cursor_t)lookup("ompt_advance_buffer_cursor");
  ((ompt_set_trace_ompt_t)lookup("ompt_set_trace_ompt"))(handle, 1, 0);
  start(handle, on_buffer_request, on_buffer_complete);
}

static int wanted(const char *name) {
  char list[1024], needle[64];
  const char *skip = getenv("PROBE_SKIP"), *emi = getenv("PROBE_EMI");
  snprintf(list, sizeof list, ",%s,", skip ? skip : "");
  snprintf(needle, sizeof needle, ",%s,", name);
  if (strstr(list, needle)) return 0;
  return strncmp(name, "target", 6) || !strstr(name, "_emi") == (emi && *emi == '0');
}

static int initialize(ompt_function_lookup_t lookup, int initial_device, ompt_data_t *tool) {
#define C(name) {#name, ompt_callback_##name, (ompt_callback_t)on_##name}
  const struct { const char *name; ompt_callbacks_t id; ompt_callback_t function; } callbacks[] = {
      C(thread_begin), C(thread_end), C(parallel_begin), C(parallel_end), C(task_create), C(task_schedule), C(implicit_task),
      C(target), C(target_data_op), C(target_submit), C(control_tool), C(device_initialize), C(device_finalize), C(device_load),
      C(device_unload), C(sync_region_wait), C(mutex_released), C(dependences), C(task_dependence), C(work), C(masked),
      C(target_map), C(sync_region), C(lock_init), C(lock_destroy), C(mutex_acquire), C(mutex_acquired), C(nest_lock), C(flush),
      C(cancel), C(reduction), C(dispatch), C(target_emi), C(target_data_op_emi), C(target_submit_emi), C(target_map_emi), C(error)};
  ompt_set_callback_t set_callback = (ompt_set_callback_t)lookup("ompt_set_callback");
  const char *path = getenv("PROBE_OUT"), *comma = "";
  if (!(out = path ? fopen(path, "w") : stdout)) {
    fprintf(stderr, "probe: cannot write %s: %s\n", path, strerror(errno));
    return 0;
  }
  started = now();
  fprintf(out, "{\"format\":\"ompsim-trace\",\"version\":1," I("omp_version") "," S("runtime") ",\"registered\":{", omp_version, runtime_version);
  for (size_t i = 0; i < sizeof callbacks / sizeof *callbacks; i++) {
    if (!wanted(callbacks[i].name)) continue;
    fprintf(out, "%s\"%s\":\"%s\"", comma, callbacks[i].name, NAME(set_results, set_callback(callbacks[i].id, callbacks[i].function)));
    comma = ",";
  }
  fputs("}}\n", out);
  fflush(out);
  return 1;
}

static void finalize(ompt_data_t *tool) { emit("finalize", ""); }

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t result = {initialize, finalize, {0}};
  omp_version = version;
  runtime_version = runtime;
  return &result;
}
