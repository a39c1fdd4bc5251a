/* A sampling profiler. MODE names its timer. It prints the samples of each thread by state and call path. */
#include "common.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { PERIOD = 1000000, MOST_KINDS = 64 };

static struct { char name[200]; long count; } kinds[MOST_KINDS];
static ompt_get_state_t get_state;
static ompt_get_task_info_t get_task_info;
static __thread timer_t timer;
static __thread int number;

static void arm(void) { timer_settime(timer, 0, &(struct itimerspec){{0, MODE("one-shot") ? 0 : PERIOD}, {0, PERIOD}}, NULL); }

static void sample(int signal, siginfo_t *info, void *context) {
  char name[200];
  ompt_frame_t *frame = NULL;
  get_task_info(0, NULL, NULL, &frame, NULL, NULL);
  bool waits = get_state(NULL) >= ompt_state_wait_barrier;
  int length = sprintf(name, "%d %s", number, waits ? "waits" : frame->enter_frame.ptr ? "enters" : "works");
  void *returns[32];
  for (int depth = waits ? 0 : backtrace(returns, 32); depth-- > 0;) {
    Dl_info place;
    if (dladdr(returns[depth], &place) && strstr(place.dli_fname, "program.so")) length += sprintf(name + length, " %s", place.dli_sname);
  }
  int kind = 0;
  while (kinds[kind].count && strcmp(kinds[kind].name, name) != 0) kind++;
  strcpy(kinds[kind].name, name);
  kinds[kind].count++;
  if (MODE("one-shot")) arm();
}

static void on_thread_begin(ompt_thread_t type, ompt_data_t *thread) {
  static _Atomic int threads;
  number = threads++;
  if (MODE("itimer-prof") || MODE("itimer-real")) return;
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGPROF};
  event._sigev_un._tid = gettid();
  timer_create(MODE("thread-time") ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &event, &timer);
  arm();
}

static int setup(void) {
  get_state = OMPT(get_state);
  get_task_info = OMPT(get_task_info);
  backtrace(&(void *){0}, 1); /* Its first call allocates. */
  struct sigaction action = {.sa_sigaction = sample, .sa_flags = SA_SIGINFO | SA_RESTART};
  if (MODE("real-clock")) action = (struct sigaction){.sa_handler = SIG_IGN};
  sigaction(SIGPROF, &action, NULL);
  sigaction(SIGALRM, &action, NULL);
  struct itimerval every = {{0, PERIOD / 1000}, {0, PERIOD / 1000}};
  if (MODE("itimer-prof")) setitimer(ITIMER_PROF, &every, NULL);
  if (MODE("itimer-real")) setitimer(ITIMER_REAL, &every, NULL);
  return ON(thread_begin);
}

static void finish(void) {
  for (int kind = 0; kinds[kind].count; kind++) printf("%s: %ld\n", kinds[kind].name, kinds[kind].count);
}
