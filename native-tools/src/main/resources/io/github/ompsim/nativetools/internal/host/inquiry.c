/* The entry points that the lookup of initialize finds. None takes a lock, since samplers ask from signal handlers. */
#include "host.h"

#define SET_OUT(out, value) do { if (out) *(out) = (value); } while (0)

enum { NO_SUCH = 0, AVAILABLE = 2 };

static const PlaceRecord **places;

/* The last place comes first, and so tells how many there are. */
void place_define(const PlaceRecord *record) {
  if (!places) places = allocate((record->place + 1) * sizeof *places);
  places[record->place] = copy_of(record, record->header.words * sizeof(word));
}

Object *current_task(void) { return self ? object(self->now.task) : NULL; }

const Answers *answers(void) {
  Object *task = current_task();
  return task ? &task->answers : &run->outside_tasks;
}

#define STATE(name) {ompt_state_##name, "ompt_state_" #name, "omp_state_" #name}
#define NEW_STATE(name) {ompt_state_##name, "ompt_state_" #name, NULL}

static int enumerate_states(int current, int *next, const char **name) {
  static const struct { int value; const char *name, *draft_name; } states[] = {
      STATE(undefined), STATE(work_serial), STATE(work_parallel), STATE(work_reduction), STATE(wait_barrier),
      STATE(wait_barrier_implicit_parallel), STATE(wait_barrier_implicit_workshare), STATE(wait_barrier_implicit),
      STATE(wait_barrier_explicit), NEW_STATE(wait_barrier_implementation), NEW_STATE(wait_barrier_teams),
      STATE(wait_taskwait), STATE(wait_taskgroup), STATE(wait_mutex), STATE(wait_lock), STATE(wait_critical),
      STATE(wait_atomic), STATE(wait_ordered), STATE(wait_target), STATE(wait_target_map), STATE(wait_target_update),
      STATE(idle), STATE(overhead)};
  size_t i = 0;
  while (i < LENGTH(states) && states[i].value != current) i++;
  do i++;
  while (i < LENGTH(states) && run->draft && !states[i].draft_name);
  if (i >= LENGTH(states)) return 0;
  SET_OUT(next, states[i].value);
  SET_OUT(name, run->draft ? states[i].draft_name : states[i].name);
  return 1;
}

static int enumerate_mutex_impls(int current, int *next, const char **name) {
  if (current != ompt_mutex_impl_none) return 0;
  SET_OUT(next, 1);
  SET_OUT(name, "queuing");
  return 1;
}

static ompt_data_t *get_thread_data(void) { return self ? slot_of(self->now.slot) : NULL; }

static int get_state(ompt_wait_id_t *wait_id) {
  SET_OUT(wait_id, self ? self->now.wait_id : ompt_wait_id_none);
  return self ? (int)self->now.state : ompt_state_undefined;
}

static Object *ancestor(Object *start, int level) {
  for (; start && level > 0; level--) start = object(start->parent);
  return level < 0 ? NULL : start;
}

static int get_parallel_info(int level, ompt_data_t **parallel, int *team_size) {
  Object *task = current_task(), *region = task ? ancestor(object(task->region), level) : NULL;
  if (!region) return NO_SUCH;
  SET_OUT(parallel, region->slot);
  SET_OUT(team_size, region->size);
  return AVAILABLE;
}

static int get_task_info(int level, int *flags, ompt_data_t **data, ompt_frame_t **frame, ompt_data_t **parallel,
                         int *thread_num) {
  Object *task = ancestor(current_task(), level);
  if (!task) return NO_SUCH;
  SET_OUT(flags, task->flags);
  SET_OUT(data, task->slot);
  SET_OUT(frame, frame_of(task));
  SET_OUT(parallel, slot_of(task->region));
  SET_OUT(thread_num, task->thread_num);
  return AVAILABLE;
}

/* The standard lets a runtime keep a task's data to itself. */
static int get_task_memory(void **address, size_t *size, UNUSED int block) {
  SET_OUT(address, NULL);
  SET_OUT(size, 0);
  return 0;
}

static int get_target_info(uint64_t *device, ompt_id_t *target_id, ompt_id_t *host_op_id) {
  if (!self || !self->now.target_id) return 0;
  SET_OUT(device, self->now.device);
  SET_OUT(target_id, self->now.target_id);
  SET_OUT(host_op_id, self->now.host_op_id);
  return 1;
}

static int get_num_procs(void) { return run->outside_tasks.num_procs; }
static int get_num_devices(void) { return run->num_devices; }
static int get_proc_id(void) { return self ? (int)self->now.processor : -1; }
static int get_num_places(void) { return run->num_places; }
static int get_place_num(void) { return current_task() ? answers()->place_num : -1; }

int get_place_proc_ids(int place, int size, int *ids) {
  if (place < 0 || place >= get_num_places()) return 0;
  int count = places[place]->count;
  for (int i = 0; i < count && i < size; i++) ids[i] = places[place]->processors[i];
  return count;
}

static int get_partition_place_nums(int size, int *numbers) {
  int count = current_task() ? answers()->partition_size : 0;
  for (int i = 0; i < count && i < size; i++) numbers[i] = answers()->partition_first + i;
  return count;
}

static uint64_t get_unique_id(void) {
  static uint64_t elsewhere;
  uint64_t serial = __atomic_add_fetch(self ? &self->unique_ids : &elsewhere, 1, __ATOMIC_RELAXED);
  return (self ? self->number + UINT64_C(1) : 0) << 40 | serial;
}

/* TR4's markers, which a profiler names as the frame of a thread in that state. */
EXPORT void ompt_idle(void) {}
EXPORT void ompt_overhead(void) {}
EXPORT void ompt_barrier_wait(void) {}
EXPORT void ompt_task_wait(void) {}
EXPORT void ompt_mutex_wait(void) {}

ompt_interface_fn_t find_entry(const Entry *entries, size_t count, const char *name) {
  for (size_t i = 0; name && i < count; i++)
    if (strcmp(entries[i].name, name) == 0) return entries[i].function;
  return NULL;
}

ompt_interface_fn_t inquiry_lookup(const char *name) {
  static const Entry always[] = {
      ENTRY(set_callback), ENTRY(get_callback), ENTRY(enumerate_states), ENTRY(enumerate_mutex_impls),
      ENTRY(get_thread_data), ENTRY(get_state), ENTRY(get_parallel_info), ENTRY(get_task_info), ENTRY(get_target_info),
      ENTRY(get_num_procs), ENTRY(get_num_devices), ENTRY(get_proc_id), ENTRY(get_num_places),
      ENTRY(get_place_proc_ids), ENTRY(get_place_num), ENTRY(get_partition_place_nums), ENTRY(get_unique_id)};
  static const Entry standard[] = {ENTRY(get_task_memory)};
  static const Entry tr4[] = {{"ompt_idle", ompt_idle}, {"ompt_overhead", ompt_overhead},
      {"ompt_barrier_wait", ompt_barrier_wait}, {"ompt_task_wait", ompt_task_wait}, {"ompt_mutex_wait", ompt_mutex_wait}};
  ompt_interface_fn_t found = find_entry(always, LENGTH(always), name);
  if (found || run->draft == 6) return found;
  return run->draft ? find_entry(tr4, LENGTH(tr4), name) : find_entry(standard, LENGTH(standard), name);
}
