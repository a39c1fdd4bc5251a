/* The recording tool: each thread writes a log of events, which Log.java reads. */
#ifndef OMPSIM_RECORDER_H
#define OMPSIM_RECORDER_H

#define _GNU_SOURCE
#include <omp-tools.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

#define EXPORTED __attribute__((visibility("default")))

/* In the order of Event.Type. */
enum type {
  PARALLEL_BEGIN, PARALLEL_END, IMPLICIT_BEGIN, IMPLICIT_END, WORK_BEGIN, WORK_END, CLAUSE, PIECE, MASKED_BEGIN,
  MASKED_END, WAIT_BEGIN, WAIT_END, GROUP_BEGIN, GROUP_END, LAP, ACQUIRED, RELEASED, TASK_CREATE, DEPENDENCE,
  TASK_SWITCH, TARGET_BEGIN, TARGET_END, DATA_BEGIN, DATA_END, KERNEL, CANCEL, CORES, SYSTEM, EXIT
};

/* A schedule clause, in the order of Clause.Kind. */
enum clause { UNKNOWN, STATIC, DYNAMIC, MONOTONIC_DYNAMIC, GUIDED, AUTO, RUNTIME };

/* From `enum sched_type` in LLVM's kmp.h. */
enum {
  KMP_STATIC_CHUNKED = 33, KMP_STATIC, KMP_DYNAMIC, KMP_GUIDED, KMP_RUNTIME, KMP_AUTO,
  KMP_ORDERED = 32, KMP_MONOTONIC = 1 << 29, KMP_MODIFIERS = 3 << 29
};

struct event {
  int32_t type, detail;
  int64_t clock;   /* orders the events of all threads */
  int64_t elapsed; /* what the thread spent since its last event, without the recorder's part */
  int64_t a, b;
};

/* An implicit task's place in its current loop. Values of the loop variable are complemented if they fall. */
struct loop {
  struct loop *outer, *inner;
  uint64_t count;
  const void *site;
  enum clause clause;
  int64_t chunk;
  bool clause_logged;
  uint64_t step;       /* the most iterations in a piece */
  uint64_t left;       /* of the runtime's last chunk, which is handed out in pieces */
  int64_t next, stride;
  int64_t end;         /* what the runtime said of that chunk's end, which holds for its last piece alone */
  bool running;        /* whether the program is inside the piece from first to last */
  int64_t first, last;
  uint64_t iterations; /* handed to this thread, and the time they took */
  int64_t spent;
  int64_t task;        /* the implicit task */
  int64_t region;      /* its parallel region, the size of that, and how many loops it has met there */
  unsigned threads, loops_met;
  int unfinished;      /* 1 or 2 until the runtime says that a signed or an unsigned loop of gcc's has ended */
  bool oversubscribed;        /* whether the team has more threads than there are cores */
};

enum { LOG_EVENTS = 4096, KNOWN_LOOPS = 61 };

struct thread {
  int64_t mark, clock; /* the last reading of the clock that times work, and of the monotonic one */
  bool cpu_clock;
  int schedstat;
  int64_t run_delay;
  struct loop *loop;
  bool in_runtime;     /* inside an intercepted call, whose time is not the program's */
  bool draining;       /* taking what is left of a cancelled loop, which is not logged */
  const void *caller;  /* of that call, since the runtime sees only the recorder */
  uint64_t granted;    /* the size of the last chunk that the runtime announced */
  struct { const void *site; double iteration; } known[KNOWN_LOOPS];
  struct event pending;   /* short pieces that wait to be joined */
  uint64_t number, ids;
  int used;
  struct event events[LOG_EVENTS];
};

static inline int64_t read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

/* log.c */
extern bool recording;
extern __thread struct thread *current __attribute__((tls_model("initial-exec")));
void *checked(void *memory);
/* The runtime's start-up, from here to open_logs, is not the program's time. */
void note_runtime_start(void);
bool open_logs(void);
void close_logs(void);
FILE *open_log(const char *name, const char *mode);
void write_modules(void);
struct thread *this_thread(void);
void note_region(void);
void note_system_time(bool fork);
void end_thread(void);
int64_t lap(struct thread *self);
void use_cpu_clock(struct thread *self, bool cpu);
void append(struct thread *self, enum type type, int detail, int64_t elapsed, int64_t a, int64_t b);
void note(enum type type, int detail, int64_t a, int64_t b);

/* footprints.c */
extern bool sampling;
void begin_sampling(unsigned cores);
void sample_region(int64_t id, int64_t site);
void sample_kernel(int64_t site);
void sample_end(int64_t id); /* of a region, or with -1 of a kernel */
void sample_loop(struct loop *loop);
void sample_barrier(const struct loop *loop, int64_t site);

/* loops.c */
void find_runtime(const void *address_in_it);
void *find_real(const char *name, const void *caller);
bool on_llvm(const void *caller);
struct thread *intercepting(void);
bool needs_chunk(struct thread *self);
void leave_runtime(struct thread *self);
void take_chunk(struct loop *loop, int64_t first, int64_t stride, uint64_t iterations);
void next_piece(struct thread *self, int64_t *first, int64_t *last);
void begin_loop(struct thread *self, uint64_t count, const void *site);
void begin_piece(struct thread *self, int64_t first, int64_t last, uint64_t iterations);
void end_piece(struct thread *self);
void end_loop(struct thread *self);

/* gcc-tasks.c: the place in the program of the next region or task, since the runtime sees only the recorder. */
extern __thread const void *call_site __attribute__((tls_model("initial-exec")));

/* The runtime's own version of a function that is defined here, and a function that only LLVM's runtime has. */
#define REAL(name) ((__typeof__(&name))FOUND(#name))
#define LLVM(result, name, ...) ((result(*)(__VA_ARGS__))FOUND(#name))
#define FIND_REAL(name) __typeof__(&name) real = REAL(name)
#define FOUND(name)                                                                                             \
  ({                                                                                                            \
    static void *found;                                                                                         \
    void *entry = __atomic_load_n(&found, __ATOMIC_RELAXED);                                                    \
    if (!entry) __atomic_store_n(&found, entry = find_real(name, __builtin_return_address(0)), __ATOMIC_RELAXED); \
    entry;                                                                                                      \
  })

#define UNPACK(...) __VA_ARGS__

#endif
