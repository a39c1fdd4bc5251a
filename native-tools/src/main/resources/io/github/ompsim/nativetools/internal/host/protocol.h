/* What passes between the simulator and the host. Protocol.java has the same numbers. */
#ifndef OMPSIM_PROTOCOL_H
#define OMPSIM_PROTOCOL_H

#include <stdint.h>

typedef uint64_t word;

/* Every record starts with this, and is a whole number of words long. */
typedef struct {
  uint32_t type : 8, words : 24;
  uint32_t thread;
} Header;

enum {
  START, PLACE, SLOT, RETIRE, FRAME, REGION, TASK, THREAD, DEVICE, CALL, TRACE, RELEASE, ACQUIRE, EXIT_HANDLERS, FINALIZE, EXIT,
  STACK, CLOCKS, SIGNAL, INVOKE, WRITE, READ, FORGET, OUTPUT, ASK, TRUST, ANCESTORS
};

/* Where the tool can be running: in a callback, known by its number in the tool's ABI, or in one of these. */
enum {
  CALLBACKS = 40,
  BUFFER_REQUEST = CALLBACKS, BUFFER_COMPLETE, LOADING, STARTING, INITIALIZING, THREAD_EXITING, FINALIZING, EXITING,
  HANDLING, INVOKED, ACCESSED,
  STAGES
};

/* What the omp_* routines answer in a task. */
typedef struct {
  int32_t thread_num, num_threads, max_threads, in_parallel, dynamic, nested, cancellation, thread_limit;
  int32_t max_active_levels, supported_active_levels, level, active_level, schedule_kind, schedule_chunk;
  int32_t in_final, in_explicit_task, max_task_priority, proc_bind, place_num, partition_size, partition_first;
  int32_t num_teams, team_num, max_teams, teams_thread_limit, num_devices, default_device, num_procs;
} Answers;

/* The runtime's version follows, as a string. */
typedef struct {
  Header header;
  word draft; /* 4, 6, or 0 for the standard */
  word omp_version, initial_device, num_devices, num_places, node_size;
  word simulated_clock, timed, buffers_in_parts, buffers_lent, partial_tracing;
  word in_program; /* whether the tool's source is the program's */
  word memory, memory_bytes; /* where the program's objects lie */
  struct { uint8_t answer, excluded_by; } callbacks[CALLBACKS];
  Answers outside_tasks;
} StartRecord;

typedef struct { Header header; word place, count; word processors[]; } PlaceRecord;
typedef struct { Header header; word handle, copy_of; } SlotRecord; /* makes the slot, unless it exists */
typedef struct { Header header; word handle; } RetireRecord;
/* The two frames are given by how many bytes they lie below the base of the thread's stack, or 0 for none. */
typedef struct { Header header; word task, exit, enter, exit_flags, enter_flags; } FrameRecord;
typedef struct { Header header; word handle, parent, size; } RegionRecord;
typedef struct { Header header; word handle, parent, region, flags, thread_num; Answers answers; } TaskRecord;
typedef struct { Header header; word slot, task, state, wait_id, processor, device, target_id, host_op_id; } ThreadRecord;
typedef struct { Header header; word number, processors; } DeviceRecord;
typedef struct { Header header; word edge; } EdgeRecord;
typedef struct { Header header; word time; } FinalizeRecord;
typedef struct { Header header; word orderly; } ExitRecord;

/* What a thread's inquiries find in place of the links between tasks. A record of only a header ends that. */
enum { IRREGULAR_LEVELS = 8 };
typedef struct { word task, region, flags, thread_num; } Ancestor;
typedef struct { Header header; word region; Ancestor levels[IRREGULAR_LEVELS]; } AncestorsRecord;

typedef struct { Header header; word kept, returns[]; } StackRecord; /* outermost first */
typedef struct { Header header; word process, threads[]; } ClocksRecord;
typedef struct { Header header; word time, site, timer, overruns; } SignalRecord;
typedef struct { Header header; word address, bytes, data[]; } MemoryRecord; /* only WRITE has data */
typedef struct { Header header; word descriptor, bytes, data[]; } OutputRecord;

/* Whether the simulator sends only what was registered at some reply. If the tool then registers more, the host replies
 * LATE and drops all records up to one that resumes. The simulator runs again, and sends them from that point on. */
typedef struct { Header header; word trusted, resumes; } TrustRecord;

/* A question, whose reply also says that the host has caught up. */
enum { NOTHING, STACK_BASE, SYMBOLS };
typedef struct { Header header; word question; } AskRecord;

/* How an argument travels. Bytes follow the arguments; the argument holds their offset from there, then their length. */
enum { AS_VALUE, AS_SLOT, AS_FRAME, AS_BYTES, AS_LASTING_BYTES, AS_DEVICE, AS_LOOKUP, AS_DEVICE_LOOKUP };
enum { MAX_ARGUMENTS = 11 };

typedef struct {
  Header header;
  word time;
  uint8_t number, count;
  uint16_t awaited; /* the simulator waits for a reply */
  uint32_t site;
  word kinds; /* four bits for each argument */
  word arguments[];
} CallRecord;

enum { MAX_REALS = 8 };
typedef struct { Header header; word time, site, function, real, integers[MAX_ARGUMENTS]; double reals[MAX_REALS]; } InvokeRecord;

/* A negative id is minus the handle of the slot that holds it. The fields are those of the record's type, in order. */
typedef struct { Header header; word now, site, device, type, time, thread_id, target_id; word fields[]; } TraceRecord;

/* The bytes follow the reply to a READ. A TimerSetting follows SETS_TIMER, and then comes another reply. */
enum { RETURNED, WANTS_FINALIZE, SETS_TIMER, LATE };
typedef struct { word kind, value, registered; } Reply;

enum { ELAPSED, THREAD_TIME, PROCESS_TIME };
typedef struct { word clock, owner, target, first, interval; } TimerSetting;

/* This lies in a file that both sides see, so even a killed host says where it was. */
typedef struct {
  word progress, running, stage, thread, site, exit_called;
  word memory, code, runtime; /* where the program's objects and code, and the runtime's code, were mapped */
  word has_timer; /* whether the tool has ever set one */
  struct { word calls, samples; double mean, squares; } tallies[STAGES];
  char fatal_error[1024];
  char stack[8192]; /* after a crash, a line for each frame: its offset in hex, its symbol or "?", and its file */
} Status;

#endif
