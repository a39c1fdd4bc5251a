/* Clocks, and the files in $OMPSIM_RECORD/PID: a log for each thread, and `modules` once all are complete. */
#include "recorder.h"

#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The run-queue delay is read only after intervals this long, for which reading it adds under 1%. */
enum { LONG_NS = 400000 };
enum { EARLY_REGIONS = 64 };

bool recording;
__thread struct thread *current;

static char directory[PATH_MAX / 2];
static int64_t process_start, before_openmp, lap_cost[2];
static bool write_failed, forked;
static struct thread **threads;
static uint64_t thread_count;
static pthread_mutex_t threads_lock = PTHREAD_MUTEX_INITIALIZER;

static int open_schedstat(void) { return open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC); }

/* How long the thread has been ready to run while others had its core. */
static int64_t read_run_delay(int schedstat) {
  char text[64] = {0}, *second;
  if (pread(schedstat, text, sizeof text - 1, 0) <= 0) return 0;
  strtoll(text, &second, 10);
  return strtoll(second, NULL, 10);
}

static int64_t undelayed_clock(void) {
  int schedstat = open_schedstat();
  int64_t delay = read_run_delay(schedstat);
  close(schedstat);
  return read_clock(CLOCK_MONOTONIC) - delay;
}

__attribute__((constructor)) static void note_start(void) {
  if (!process_start) process_start = undelayed_clock();
}

void note_runtime_start(void) {
  note_start();
  before_openmp = undelayed_clock() - process_start;
}

static inline void restart(struct thread *self) {
  self->mark = self->clock = read_clock(CLOCK_MONOTONIC);
  if (self->cpu_clock) self->mark = read_clock(CLOCK_THREAD_CPUTIME_ID);
}

int64_t lap(struct thread *self) {
  int64_t before = self->mark;
  restart(self);
  int64_t elapsed = self->mark - before - lap_cost[self->cpu_clock];
  if (elapsed > LONG_NS && !self->cpu_clock) {
    int64_t delay = read_run_delay(self->schedstat);
    if (delay > self->run_delay) elapsed -= delay - self->run_delay;
    self->run_delay = delay;
    restart(self);
  }
  return elapsed < 0 || self->in_runtime ? 0 : elapsed;
}

void use_cpu_clock(struct thread *self, bool cpu) {
  if (self->cpu_clock == cpu) return;
  self->cpu_clock = cpu;
  if (!cpu) self->run_delay = read_run_delay(self->schedstat);
  restart(self);
}

/* The file is not kept open, since a program may close descriptors that it does not know. */
static void flush(struct thread *self) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%llu.log", directory, (unsigned long long)self->number);
  FILE *file = fopen(path, "ae");
  size_t used = (size_t)self->used;
  self->used = 0;
  if (!file || fwrite(self->events, sizeof(struct event), used, file) != used) write_failed = true;
  if (file && fclose(file)) write_failed = true;
}

void append(struct thread *self, enum type type, int detail, int64_t elapsed, int64_t a, int64_t b) {
  if (sampling) return;
  if (self->pending.type == PIECE) {
    self->pending.clock = self->clock;
    self->events[self->used++] = self->pending;
    self->pending.type = -1;
  }
  self->events[self->used++] = (struct event){type, detail, self->clock, elapsed, a, b};
  if (self->used < LOG_EVENTS - 1) return;
  if (recording) flush(self);
  self->used = 0;
  restart(self);
}

void note(enum type type, int detail, int64_t a, int64_t b) {
  struct thread *self = this_thread();
  append(self, type, detail, lap(self), a, b);
}

void *checked(void *memory) {
  if (memory) return memory;
  fputs("ompsim: the recorder is out of memory\n", stderr);
  abort();
}

/* With far more threads than cores, each should finish its block before the next starts: then it keeps its caches, and
 * code that waits for the wall clock is not cut short. Linux before 6.12 ignores the length. */
static void use_long_time_slices(void) {
  struct {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t runtime, deadline, period;
  } attributes = {sizeof attributes, SCHED_BATCH, 0, getpriority(PRIO_PROCESS, 0), 0, 30000000, 0, 0};
  syscall(SYS_sched_setattr, 0, &attributes, 0);
}

struct thread *this_thread(void) {
  if (current) return current;
  struct thread *self = current = checked(calloc(1, sizeof *self));
  self->loop = checked(calloc(1, sizeof *self->loop));
  pthread_mutex_lock(&threads_lock);
  threads = checked(realloc(threads, (thread_count + 1) * sizeof *threads));
  self->number = thread_count;
  threads[thread_count++] = self;
  pthread_mutex_unlock(&threads_lock);
  if (getenv("OMPSIM_RECORD_PARTS")) use_long_time_slices();
  self->schedstat = open_schedstat();
  self->run_delay = read_run_delay(self->schedstat);
  restart(self);
  return self;
}

void end_thread(void) {
  if (!current) return;
  close(current->schedstat);
  current->schedstat = -1;
}

/* The cost of timing an empty interval: the lowest mean of several batches. */
static int64_t empty_lap(struct thread *self, bool cpu) {
  enum { BATCH = 16 };
  int64_t least = INT64_MAX;
  use_cpu_clock(self, cpu);
  for (int batch = 0; batch < (cpu ? 2 : 8); batch++) {
    int64_t sum = 0;
    lap(self);
    for (int i = 0; i < BATCH; i++) {
      int64_t elapsed = lap(self);
      append(self, LAP, 0, elapsed, 0, 0);
      sum += elapsed;
    }
    self->used = 0;
    if (sum < least) least = sum;
  }
  return least / BATCH;
}

FILE *open_log(const char *name, const char *mode) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", directory, name);
  return fopen(path, mode);
}

/* Creates an empty file whose name tells the reader what the logs are missing. */
static void mark(const char *name) {
  FILE *file = open_log(name, "we");
  if (file) fclose(file);
}

static void note_exit(void) {
  if (recording && current) note(EXIT, 0, 0, 0);
  if (!recording && !forked) mark("ended-early");
}

static void stop_in_child(void) { recording = false, forked = true; }

void note_region(void) {
  static bool marked;
  if (forked && !marked) marked = true, mark("forked");
}

/* Logs Linux's part of the serial code before a region. Programs fill their data early, so later regions are spared. */
void note_system_time(bool fork) {
  static int depth, regions;
  static int64_t at_join;
  struct rusage usage;
  if (this_thread()->number || regions == EARLY_REGIONS || (fork ? depth++ : --depth)) return;
  getrusage(RUSAGE_THREAD, &usage);
  int64_t now = usage.ru_stime.tv_sec * 1000000000LL + usage.ru_stime.tv_usec * 1000LL;
  if (fork) append(current, SYSTEM, 0, 0, now - at_join, 0);
  else at_join = now, regions++;
}

bool open_logs(void) {
  const char *parent = getenv("OMPSIM_RECORD");
  if (!parent) return false;
  snprintf(directory, sizeof directory, "%s/%d", parent, (int)getpid());
  if (mkdir(directory, 0700)) return false;
  struct thread *self = this_thread();
  lap_cost[true] = empty_lap(self, true);
  lap_cost[false] = empty_lap(self, false);
  atexit(note_exit);
  pthread_atfork(NULL, NULL, stop_in_child);
  restart(self);
  self->mark -= before_openmp;
  return recording = true;
}

static int list_module(struct dl_phdr_info *module, size_t size, void *file) {
  (void)size;
  char path[PATH_MAX];
  if (!realpath(*module->dlpi_name ? module->dlpi_name : "/proc/self/exe", path)) return 0;
  for (int i = 0; i < module->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
    if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X)) continue;
    fprintf(file, "%llx %llx %llx %s%c", (unsigned long long)module->dlpi_addr, (unsigned long long)segment->p_vaddr,
        (unsigned long long)segment->p_memsz, path, 0);
  }
  return 0;
}

void close_logs(void) {
  if (!recording) return;
  recording = false;
  pthread_mutex_lock(&threads_lock);
  for (uint64_t i = 0; i < thread_count; i++) flush(threads[i]);
  pthread_mutex_unlock(&threads_lock);
  write_modules();
}

void write_modules(void) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/modules", directory);
  FILE *file = write_failed ? NULL : fopen(path, "we");
  if (!file) return;
  dl_iterate_phdr(list_module, file);
  if (fclose(file)) unlink(path);
}
