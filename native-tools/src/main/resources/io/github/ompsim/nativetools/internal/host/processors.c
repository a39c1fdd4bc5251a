/* The C library's answers about processors, replaced so that they describe the simulated machine. */
#include "host.h"

#include <errno.h>
#include <sys/sysinfo.h>

long __sysconf(int name);

/* A sanitizer may ask before the run has started. */
static int processors(int name) { return run ? run->outside_tasks.num_procs : __sysconf(name); }

EXPORT long sysconf(int name) {
  return name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF ? processors(name) : __sysconf(name);
}

EXPORT int get_nprocs(void) { return processors(_SC_NPROCESSORS_ONLN); }
EXPORT int get_nprocs_conf(void) { return processors(_SC_NPROCESSORS_CONF); }
EXPORT int sched_getcpu(void) { return self ? (int)self->now.processor : 0; }

EXPORT int getcpu(unsigned *processor, unsigned *node) {
  if (processor) *processor = sched_getcpu();
  if (node) *node = run ? sched_getcpu() / run->node_size : 0;
  return 0;
}

/* The processors of a bound thread's place, and otherwise all. Returns an error number. */
static int get_affinity(const Thread *thread, size_t bytes, cpu_set_t *set) {
  int all = processors(_SC_NPROCESSORS_ONLN);
  if (bytes * 8 < (size_t)all) return EINVAL;
  CPU_ZERO_S(bytes, set);
  Object *task = thread ? object(thread->now.task) : NULL;
  int place = task ? task->answers.place_num : -1, count = run ? get_place_proc_ids(place, 0, NULL) : 0;
  int ids[count + 1];
  if (count) get_place_proc_ids(place, count, ids);
  if (thread && thread->affinity) memcpy(set, thread->affinity, (all + 7) / 8);
  else for (int i = 0; i < (count ? count : all); i++) CPU_SET_S(count ? ids[i] : i, bytes, set);
  return 0;
}

/* The tool reads back what it sets, but no thread moves. */
static int set_affinity(Thread *thread, size_t bytes, const cpu_set_t *set) {
  int all = processors(_SC_NPROCESSORS_ONLN);
  size_t size = CPU_ALLOC_SIZE(all);
  cpu_set_t *kept = allocate(size);
  for (int i = 0; i < all; i++)
    if (CPU_ISSET_S(i, bytes, set)) CPU_SET_S(i, size, kept);
  int error = CPU_COUNT_S(size, kept) ? 0 : EINVAL;
  if (thread && !error) kept = __atomic_exchange_n(&thread->affinity, kept, __ATOMIC_RELAXED);
  free(kept);
  return error;
}

static int as_status(int error) {
  if (error) errno = error;
  return error ? -1 : 0;
}

EXPORT int sched_getaffinity(pid_t id, size_t bytes, cpu_set_t *set) { return as_status(get_affinity(thread_find(id, NULL), bytes, set)); }
EXPORT int sched_setaffinity(pid_t id, size_t bytes, const cpu_set_t *set) { return as_status(set_affinity(thread_find(id, NULL), bytes, set)); }
EXPORT int pthread_getaffinity_np(pthread_t thread, size_t bytes, cpu_set_t *set) { return get_affinity(thread_find(0, &thread), bytes, set); }
EXPORT int pthread_setaffinity_np(pthread_t thread, size_t bytes, const cpu_set_t *set) { return set_affinity(thread_find(0, &thread), bytes, set); }
