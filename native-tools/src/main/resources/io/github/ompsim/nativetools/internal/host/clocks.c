/* The C library's clocks, replaced so that they can show simulated time. */
#include "host.h"

#include <dlfcn.h>
#include <sys/time.h>
#include <time.h>

#define SECOND INT64_C(1000000000)
/* Tools take 0 to mean "not yet measured", so no clock of elapsed time starts there. The calendar starts on 2020-01-01. */
#define MONOTONIC_ORIGIN SECOND
#define CALENDAR_ORIGIN (1577836800 * SECOND)

volatile word simulated_now;
static int (*library_clock)(clockid_t, struct timespec *);

static int read_real(clockid_t clock, struct timespec *time) {
  /* A sanitizer may ask before main. */
  return library_clock ? library_clock(clock, time) : (int)syscall(SYS_clock_gettime, clock, time);
}

int64_t real_nanos(void) {
  struct timespec time;
  read_real(CLOCK_MONOTONIC, &time);
  return time.tv_sec * SECOND + time.tv_nsec;
}

void clocks_open(void) {
  library_clock = (int (*)(clockid_t, struct timespec *))dlsym(RTLD_NEXT, "clock_gettime");
}

bool clocks_simulated(void) { return run && run->simulated_clock; }

/* Processor time is sent only to a tool that has timers. For any other it is the elapsed time. */
static bool counts_use;
static word process_used;

bool clocks_count_use(void) { return counts_use; }

void clocks_update(const ClocksRecord *record) {
  counts_use = true;
  int count = record->header.words - sizeof *record / sizeof(word);
  for (int number = 0; number < count; number++) thread_numbered(number)->used = record->threads[number];
  process_used = record->process;
}

/* The owner is 0 for the caller. Linux packs a thread's or a process's number into a negative clock. */
int clock_kind(clockid_t clock, pid_t *owner) {
  enum { PER_THREAD = 4 };
  *owner = clock < 0 ? ~(clock >> 3) : 0;
  if (clock == CLOCK_THREAD_CPUTIME_ID || (clock < 0 && (clock & PER_THREAD))) return THREAD_TIME;
  return clock == CLOCK_PROCESS_CPUTIME_ID || clock < 0 ? PROCESS_TIME : ELAPSED;
}

static int64_t nanos_on(clockid_t clock) {
  pid_t owner;
  int kind = clock_kind(clock, &owner);
  bool calendar = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
  if (kind == ELAPSED) return (calendar ? CALENDAR_ORIGIN : MONOTONIC_ORIGIN) + simulated_now;
  if (!counts_use) return simulated_now;
  if (kind == PROCESS_TIME) return process_used;
  Thread *thread = thread_find(owner, NULL);
  return thread ? thread->used : 0;
}

static int read_clock(clockid_t clock, struct timespec *time) {
  if (!clocks_simulated()) return read_real(clock, time);
  int64_t nanos = nanos_on(clock);
  *time = (struct timespec){nanos / SECOND, nanos % SECOND};
  return 0;
}

static struct timespec clock_now(clockid_t clock) {
  struct timespec time;
  read_clock(clock, &time);
  return time;
}

EXPORT int clock_gettime(clockid_t clock, struct timespec *time) { return read_clock(clock, time); }

EXPORT int timespec_get(struct timespec *time, int base) {
  return base == TIME_UTC && read_clock(CLOCK_REALTIME, time) == 0 ? base : 0;
}

/* The C library declares that the time is never null, though it accepts that. */
EXPORT int time_of_day(struct timeval *time, struct timezone *zone) __asm__("gettimeofday");
int time_of_day(struct timeval *time, struct timezone *zone) {
  struct timespec now = clock_now(CLOCK_REALTIME);
  if (time) *time = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
  if (zone) *zone = (struct timezone){0, 0};
  return 0;
}

EXPORT time_t time(time_t *out) {
  time_t seconds = clock_now(CLOCK_REALTIME).tv_sec;
  if (out) *out = seconds;
  return seconds;
}

EXPORT clock_t clock(void) {
  struct timespec used = clock_now(CLOCK_PROCESS_CPUTIME_ID);
  return used.tv_sec * CLOCKS_PER_SEC + used.tv_nsec / (SECOND / CLOCKS_PER_SEC);
}

EXPORT double omp_get_wtime(void) {
  struct timespec now = clock_now(CLOCK_MONOTONIC);
  return (double)(now.tv_sec * SECOND + now.tv_nsec) / SECOND;
}

EXPORT double omp_get_wtick(void) { return 1.0 / SECOND; }

/* A simulated time on the clock of omp_get_wtime. A real clock is set against the simulated one at each event that asks. */
double wtime_at(word simulated) {
  static word event = -1;
  static int64_t origin = MONOTONIC_ORIGIN;
  if (!clocks_simulated() && event != status->progress) {
    event = status->progress;
    origin = real_nanos() - simulated_now;
  }
  return (double)(origin + (int64_t)simulated) / SECOND;
}
