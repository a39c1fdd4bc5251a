/* The process in which a native tool runs. It replays the simulator's records, with one thread running at a time.
 * It is never instrumented, and exports only what is marked, so its names cannot capture a tool's. */
#ifndef OMPSIM_HOST_H
#define OMPSIM_HOST_H

#define _GNU_SOURCE
#include <omp-tools.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "protocol.h"

#define EXPORT __attribute__((visibility("default")))
#define UNUSED __attribute__((unused))
#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define ENTRY(name) {"ompt_" #name, (ompt_interface_fn_t)name}

typedef struct { const char *name; ompt_interface_fn_t function; } Entry;

/* Each file uses only those that are declared above it. processors.c, resources.c and main.c come last, and declare nothing. */

/* process.c */
typedef struct {
  int number;
  int turn;
  bool started, leaving, ended;
  pthread_t pthread;
  uint64_t unique_ids;
  ThreadRecord now;
  AncestorsRecord ancestors; /* zero past the end of the latest */
  pid_t id; /* the kernel's */
  word stack_base; /* where the program's frames begin; 0 until it has started */
  word *frames;
  size_t depth, room;
  word used; /* its processor time, if the tool has timers */
  cpu_set_t *affinity; /* what the tool has set */
} Thread;

extern __thread Thread *self; /* null on a thread that is not simulated */
extern int thread_count;
Thread *thread_numbered(int number);
Thread *thread_find(pid_t id, const pthread_t *pthread); /* by either; null if it is not simulated */
extern const StartRecord *run;
extern volatile Status *status;
extern bool finalized;
_Noreturn void fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));
void *reserve(word address, size_t bytes, int protection);
void *allocate(size_t bytes);
void *copy_of(const void *bytes, size_t length);

/* sanitizers.c */
bool address_sanitized(void);
bool thread_sanitized(void);
bool sanitized(void);
void tsan_ignore_begin(void);
void tsan_ignore_end(void);
void happens_before(void *key);
void happens_after(void *key);
void edge_follow(const EdgeRecord *record);

/* crashes.c */
enum { SIGNAL_STACK_BYTES = 1 << 17 };
void crashes_open(char *signal_stack);
void use_signal_stack(char *signal_stack);

/* objects.c */
typedef struct {
  ompt_data_t *slot; /* null once retired */
  ompt_frame_t *frame;
  uint32_t parent, region, size, flags, thread_num;
  Answers answers;
  /* The frame as it was sent, while the thread that it is on has not started. */
  const Thread *unplaced;
  uint32_t exit_below, enter_below;
} Object;

void objects_open(void);
void objects_update(const Header *record);
void frame_set(const FrameRecord *record, const Thread *thread);
ompt_frame_t *frame_of(Object *task);
Object *object(word handle); /* null if there is none */
ompt_data_t *slot_of(word handle);
void discard(void *block, size_t bytes);

/* stacks.c */
void stack_open(void);
void stack_update(Thread *thread, const StackRecord *record);
void stack_call(void (*function)(void *), void *argument);
void stack_raise(const siginfo_t *signal);

/* clocks.c */
extern volatile word simulated_now;
bool clocks_count_use(void);
void clocks_update(const ClocksRecord *record);
int clock_kind(clockid_t clock, pid_t *owner);
bool clocks_simulated(void);
void clocks_open(void);
int64_t real_nanos(void);
double wtime_at(word simulated);

/* callbacks.c */
typedef struct { word running, stage; } SavedStage;
extern ompt_callback_t registered[CALLBACKS];
SavedStage tool_enter(int stage);
void tool_leave(SavedStage outer);
word tool_call(int number, const word *arguments);
word tool_time(int stage, ompt_callback_t function, const word *arguments);
extern bool trusted, registered_late;
word registrations(void);
int set_callback(int number, ompt_callback_t callback);
int get_callback(int number, ompt_callback_t *callback);

/* channel.c */
void channel_open(const char *directory);
const Header *channel_peek(void);
void channel_skip(void);
word channel_taken(void); /* the bytes of the records that have been skipped */
void channel_send(const void *bytes, size_t length);
void channel_reply(word kind, word value);

/* threads.c */
void threads_open(void (*body)(void));
void thread_yield_to(Thread *next);
void threads_join(bool announce);
void thread_create(pthread_t *thread, void *(*body)(void *), void *argument);
void turn_give(int *turn);
void turn_await(int *turn);

/* inquiry.c */
ompt_interface_fn_t inquiry_lookup(const char *name);
ompt_interface_fn_t find_entry(const Entry *entries, size_t count, const char *name);
void ancestors_set(Thread *thread, const Header *record);
void place_define(const PlaceRecord *record);
int get_place_proc_ids(int place, int size, int *ids);
Object *current_task(void);
const Answers *answers(void);

/* tracing.c */
ompt_interface_fn_t device_lookup(const char *name);
void device_define(const DeviceRecord *record);
ompt_device_t *device_numbered(word number);
bool trace_wanted(const TraceRecord *record);
void trace_add(const TraceRecord *record);
int flush_trace(ompt_device_t *device);

/* timers.c */
void timers_open(void);
void timers_announce(void);
extern bool runs_behind; /* whether the tool is in a callback that the simulator does not wait for */
void timer_expire(const SignalRecord *record);
void reply(word kind, word value); /* with the timers that have been set since the last */

/* program.c */
void program_access(const MemoryRecord *record);
void program_print(const OutputRecord *record);
void program_invoke(const InvokeRecord *record);

/* loading.c */
extern void *tool_library;
ompt_start_tool_result_t *load_tool(const char *library);

/* delivery.c */
void deliver(const CallRecord *call, ompt_function_lookup_t lookup);

/* routines.c */
void warn_once(bool *warned, const char *routine);
#define IGNORED() do { static bool warned; warn_once(&warned, __func__); } while (0)
#define FAILS(routine) EXPORT int routine(void) { IGNORED(); return -1; }

#endif
