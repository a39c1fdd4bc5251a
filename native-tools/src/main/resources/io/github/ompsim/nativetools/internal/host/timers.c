/* The C library's timers, replaced so that they can expire in simulated time. The simulator decides when they do. */
#include "host.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>

#define SECOND INT64_C(1000000000)
#define LIBRARY(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

typedef struct Timer {
  struct Timer *next_changed;
  bool changed, exists;
  clockid_t clock;
  struct sigevent event;
  TimerSetting setting;
  int64_t expiry; /* on its clock, or 0 */
  int overruns, code;
} Timer;

/* A handle is a place in this table, so a signal handler may use timers, and a stale handle is an error. */
enum { MAX_TIMERS = 1 << 16, INTERVAL_TIMERS = 3, ANY_THREAD = -1 };
bool runs_behind;
static Timer *timers, *changed;
static int timer_count = INTERVAL_TIMERS;

static void open_table(void) {
  if (!timers) timers = reserve(0, MAX_TIMERS * sizeof *timers, PROT_READ | PROT_WRITE);
}

/* A timed run measures the handlers, whatever the clocks show. */
static bool timers_simulated(void) { return clocks_simulated() || (run && run->timed); }

static int fail(int error) {
  errno = error;
  return -1;
}

static int64_t nanos(struct timespec time) {
  return time.tv_sec >= INT64_MAX / 2 / SECOND ? INT64_MAX / 2 : time.tv_sec * SECOND + time.tv_nsec;
}

static struct timespec as_timespec(int64_t time) { return (struct timespec){time / SECOND, time % SECOND}; }

static int64_t now_on(const Timer *timer) {
  struct timespec time;
  clock_gettime(timer->clock, &time);
  return nanos(time);
}

static void warn_of_real_timer(void) {
  static const char text[] = "ompsim: warning: the tool sets a timer on the real clock, so its samples say nothing of the "
                             "simulated program\nhelp: add --tool-clock simulated\n";
  if (run && !__atomic_exchange_n(&status->has_timer, 1, __ATOMIC_RELAXED)) syscall(SYS_write, 2, text, sizeof text - 1);
}

static void note_change(Timer *timer) {
  if (__atomic_exchange_n(&timer->changed, true, __ATOMIC_RELAXED)) return;
  timer->next_changed = __atomic_exchange_n(&changed, timer, __ATOMIC_RELAXED);
}

/* Whether a library has a relocation for a function that makes a timer. */
static int imports_timers(struct dl_phdr_info *library, size_t size UNUSED, void *data UNUSED) {
  word tags[DT_JMPREL + 1] = {0}, base = library->dlpi_addr;
  for (const Elf64_Phdr *part = library->dlpi_phdr; part < library->dlpi_phdr + library->dlpi_phnum; part++)
    if (part->p_type == PT_DYNAMIC)
      for (const Elf64_Dyn *entry = (const Elf64_Dyn *)(base + part->p_vaddr); entry->d_tag != DT_NULL; entry++)
        if ((word)entry->d_tag <= DT_JMPREL) tags[entry->d_tag] = entry->d_un.d_val;
  if (tags[DT_SYMTAB] >= base) base = 0; /* The loader has relocated the table. */
  for (int plt = 0; plt < 2; plt++) {
    const Elf64_Rela *relocations = (const Elf64_Rela *)(base + tags[plt ? DT_JMPREL : DT_RELA]);
    for (word i = 0; i < tags[plt ? DT_PLTRELSZ : DT_RELASZ] / sizeof *relocations; i++) {
      const Elf64_Sym *symbol = (const Elf64_Sym *)(base + tags[DT_SYMTAB]) + ELF64_R_SYM(relocations[i].r_info);
      if (symbol->st_shndx != SHN_UNDEF || !symbol->st_name) continue;
      const char *name = (const char *)(base + tags[DT_STRTAB]) + symbol->st_name;
      if (!strcmp(name, "timer_create") || !strcmp(name, "setitimer") || !strcmp(name, "alarm")) return 1;
    }
  }
  return 0;
}

/* If any library may set a timer later, the simulator hears of one now, and so waits for every callback. */
void timers_announce(void) {
  if (!timers_simulated() || !dl_iterate_phdr(imports_timers, NULL)) return;
  open_table();
  note_change(&timers[ITIMER_REAL]);
}

void reply(word kind, word value) {
  for (Timer *timer = __atomic_exchange_n(&changed, NULL, __ATOMIC_RELAXED); timer; timer = timer->next_changed) {
    timer->changed = false;
    channel_reply(SETS_TIMER, timer - timers);
    channel_send(&timer->setting, sizeof timer->setting);
  }
  channel_reply(kind, value);
}

/* A thread of the tool's own uses no simulated time, and the simulator need not know that it is a signal's target. */
static void define(Timer *timer, clockid_t clock, struct sigevent event, int code) {
  pid_t id;
  int kind = clock_kind(clock, &id);
  Thread *owner = thread_find(id, NULL);
  Thread *target = event.sigev_notify == SIGEV_THREAD_ID ? thread_find(event._sigev_un._tid, NULL) : NULL;
  timer->exists = true;
  timer->clock = clock;
  timer->event = event;
  timer->code = code;
  timer->setting.clock = kind;
  timer->setting.owner = kind != THREAD_TIME ? 0 : owner ? owner->number : ANY_THREAD;
  timer->setting.target = target ? target->number : ANY_THREAD;
}

static struct itimerspec remaining(const Timer *timer) {
  int64_t left = timer->expiry ? timer->expiry - now_on(timer) : 0;
  return (struct itimerspec){as_timespec(timer->setting.interval), as_timespec(timer->expiry && left < 1 ? 1 : left)};
}

static bool is_valid(struct timespec time) { return time.tv_sec >= 0 && time.tv_nsec >= 0 && time.tv_nsec < SECOND; }

static int arm(Timer *timer, bool absolute, struct itimerspec value) {
  if (!is_valid(value.it_value) || !is_valid(value.it_interval)) return fail(EINVAL);
  int64_t first = nanos(value.it_value), now = now_on(timer);
  if (first && absolute) first = first > now ? first - now : 1;
  if (first && runs_behind && !clocks_count_use())
    fatal("it sets a timer at a time that the simulation has passed\nhelp: load the library that sets it by the end of initialize");
  if (first) status->has_timer = 1;
  timer->expiry = first ? now + first : 0;
  timer->setting.first = timer->setting.owner == (word)ANY_THREAD ? 0 : first;
  timer->setting.interval = nanos(value.it_interval);
  note_change(timer);
  return 0;
}

static Timer *timer_of(timer_t handle) {
  uintptr_t index = (uintptr_t)handle;
  return index >= INTERVAL_TIMERS && index < (uintptr_t)timer_count && timers[index].exists ? &timers[index] : NULL;
}

EXPORT int timer_create(clockid_t clock, struct sigevent *event, timer_t *handle) {
  if (!timers_simulated()) return LIBRARY(timer_create)(clock, event, handle);
  open_table();
  int index = INTERVAL_TIMERS;
  while (index < timer_count && timers[index].exists) index++;
  if (index == MAX_TIMERS) return fail(EAGAIN);
  if (index == timer_count) timer_count++;
  *handle = (timer_t)(uintptr_t)index;
  struct sigevent usual = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGALRM, .sigev_value.sival_ptr = *handle};
  define(&timers[index], clock, event ? *event : usual, SI_TIMER);
  return arm(&timers[index], false, (struct itimerspec){0});
}

EXPORT int timer_delete(timer_t handle) {
  if (!timers_simulated()) return LIBRARY(timer_delete)(handle);
  Timer *timer = timer_of(handle);
  if (!timer) return fail(EINVAL);
  timer->exists = false;
  return arm(timer, false, (struct itimerspec){0});
}

/* Handlers call these three, where dlsym is not safe. */
static __typeof__(timer_settime) *real_settime;
static __typeof__(timer_gettime) *real_gettime;
static __typeof__(timer_getoverrun) *real_getoverrun;

void timers_open(void) {
  real_settime = LIBRARY(timer_settime);
  real_gettime = LIBRARY(timer_gettime);
  real_getoverrun = LIBRARY(timer_getoverrun);
}

EXPORT int timer_settime(timer_t handle, int flags, const struct itimerspec *value, struct itimerspec *old) {
  if (!timers_simulated()) {
    if (nanos(value->it_value)) warn_of_real_timer();
    return real_settime(handle, flags, value, old);
  }
  Timer *timer = timer_of(handle);
  if (!timer) return fail(EINVAL);
  struct itimerspec wanted = *value;
  if (old) *old = remaining(timer);
  return arm(timer, flags & TIMER_ABSTIME, wanted);
}

EXPORT int timer_gettime(timer_t handle, struct itimerspec *value) {
  if (!timers_simulated()) return real_gettime(handle, value);
  if (!timer_of(handle)) return fail(EINVAL);
  *value = remaining(timer_of(handle));
  return 0;
}

EXPORT int timer_getoverrun(timer_t handle) {
  if (!timers_simulated()) return real_getoverrun(handle);
  return timer_of(handle) ? timer_of(handle)->overruns : fail(EINVAL);
}

static struct timeval as_timeval(struct timespec time) {
  int64_t micros = (nanos(time) + 999) / 1000;
  return (struct timeval){micros / 1000000, micros % 1000000};
}

static struct timespec from_timeval(struct timeval time) { return (struct timespec){time.tv_sec, time.tv_usec * 1000}; }

EXPORT int getitimer(__itimer_which_t which, struct itimerval *value) {
  if (!timers_simulated()) return syscall(SYS_getitimer, which, value);
  if ((unsigned)which >= INTERVAL_TIMERS) return fail(EINVAL);
  open_table();
  struct itimerspec left = remaining(&timers[which]);
  *value = (struct itimerval){as_timeval(left.it_interval), as_timeval(left.it_value)};
  return 0;
}

EXPORT int setitimer(__itimer_which_t which, const struct itimerval *value, struct itimerval *old) {
  static const int signals[] = {[ITIMER_REAL] = SIGALRM, [ITIMER_VIRTUAL] = SIGVTALRM, [ITIMER_PROF] = SIGPROF};
  struct itimerval wanted = value ? *value : (struct itimerval){0};
  if (!timers_simulated()) {
    if (timerisset(&wanted.it_value)) warn_of_real_timer();
    return syscall(SYS_setitimer, which, &wanted, old);
  }
  if (getitimer(which, old ? old : &(struct itimerval){0})) return -1;
  define(&timers[which], which == ITIMER_REAL ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID,
         (struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = signals[which]}, SI_KERNEL);
  return arm(&timers[which], false, (struct itimerspec){from_timeval(wanted.it_interval), from_timeval(wanted.it_value)});
}

EXPORT unsigned alarm(unsigned seconds) {
  struct itimerval old;
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_sec = seconds}, &old);
  return old.it_value.tv_sec + (old.it_value.tv_usec > 0);
}

static void *notify(void *timer) {
  const struct sigevent *event = &((Timer *)timer)->event;
  event->sigev_notify_function(event->sigev_value);
  return NULL;
}

static bool is_blocked(int signal) {
  sigset_t mask;
  return !pthread_sigmask(SIG_BLOCK, NULL, &mask) && sigismember(&mask, signal);
}

static void interrupt(Timer *timer) {
  const struct sigevent *event = &timer->event;
  siginfo_t signal = {.si_signo = event->sigev_signo, .si_code = timer->code};
  signal.si_timerid = timer - timers;
  signal.si_overrun = timer->overruns;
  signal.si_value = event->sigev_value;
  if (event->sigev_notify == SIGEV_THREAD) {
    pthread_t thread;
    thread_create(&thread, notify, timer);
    pthread_join(thread, NULL);
  } else if (event->sigev_notify == SIGEV_THREAD_ID && event->_sigev_un._tid != self->id) {
    syscall(SYS_rt_tgsigqueueinfo, getpid(), event->_sigev_un._tid, signal.si_signo, &signal);
  } else if (event->sigev_notify == SIGEV_SIGNAL && is_blocked(signal.si_signo)) {
    sigqueue(getpid(), signal.si_signo, signal.si_value); /* for any thread that takes it */
  } else if (event->sigev_notify != SIGEV_NONE) {
    stack_raise(&signal);
  }
}

void timer_expire(const SignalRecord *record) {
  Timer *timer = &timers[record->timer];
  simulated_now = record->time;
  status->site = record->site;
  timer->overruns = record->overruns < INT32_MAX ? record->overruns : INT32_MAX;
  timer->expiry = timer->setting.interval ? timer->expiry + (record->overruns + 1) * timer->setting.interval : 0;
  if (!timer->changed) tool_time(HANDLING, (ompt_callback_t)interrupt, (word[MAX_ARGUMENTS]){(word)timer});
  reply(RETURNED, 0);
}
