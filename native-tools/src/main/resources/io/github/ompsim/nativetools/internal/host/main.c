/* The life of the tool, and the loop that replays records. Usage: host DIRECTORY LIBRARY RUNTIME */
#include "host.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>

static const char *directory, *library, *runtime;
/* Under TR4 it has only the first two members. */
static ompt_start_tool_result_t *tool;
/* Whether exit is under way while the last events have yet to come. */
static bool exiting;

static const char *in_directory(const char *name) {
  static char path[4096];
  snprintf(path, sizeof path, "%s/%s", directory, name);
  return path;
}

static word map_code(const char *path) {
  struct link_map *map;
  void *code = dlopen(path, RTLD_NOW);
  if (!code || dlinfo(code, RTLD_DI_LINKMAP, &map)) fatal("cannot load the program's code pointers: %s", dlerror());
  return map->l_addr;
}

/* Gives the program's objects their bytes, and code pointers the libraries that describe them. */
static void map_program(void) {
  status->memory = (word)reserve(run->memory, run->memory_bytes, PROT_READ | PROT_WRITE);
  status->code = map_code(in_directory("program.so"));
  status->runtime = map_code(runtime);
}

static void serve(void);
static void finalize_tool(void);

static ompt_interface_fn_t lookup(const char *name) {
  static const Entry entry = ENTRY(finalize_tool);
  ompt_interface_fn_t found = inquiry_lookup(name);
  return found || run->draft ? found : find_entry(&entry, 1, name);
}

static void *tool_argument(void) { return run->draft == 4 ? (void *)tool : &tool->tool_data; }

static bool start_tool(void) {
  tool = load_tool(library);
  if (!tool) return false;
  SavedStage outer = tool_enter(INITIALIZING);
  int accepted = run->draft ? ((int (*)(ompt_function_lookup_t, void *))(ompt_callback_t)tool->initialize)(lookup, tool_argument())
                            : tool->initialize(lookup, run->initial_device, tool_argument());
  tool_leave(outer);
  return accepted;
}

static void start(const Header *record) {
  run = copy_of(record, record->words * sizeof(word));
  map_program();
  bool accepted = start_tool();
  if (!accepted) {
    finalized = true;
    memset(registered, 0, sizeof registered);
    self->now = (ThreadRecord){.processor = -1}; /* Its entry points find nothing. */
  }
  timers_announce();
  reply(RETURNED, accepted);
}

static void finalize(void) {
  if (finalized) return;
  finalized = true;
  memset(registered, 0, sizeof registered);
  if (!tool->finalize) return;
  SavedStage outer = tool_enter(FINALIZING);
  tool->finalize(tool_argument());
  tool_leave(outer);
}

static void flush_devices(void) {
  tsan_ignore_end();
  flush_trace(NULL);
  tsan_ignore_begin();
}

/* The simulator has run ahead, so the host ends the initial task and the threads by itself. */
static void announce_end(void) {
  Object *task = current_task();
  bool ending = status->stage == ompt_callback_implicit_task || status->stage == ompt_callback_thread_end;
  threads_join(true);
  if (!ending && task && !task->parent) {
    word end[MAX_ARGUMENTS] = {ompt_scope_end, 0, (word)task->slot, 0, 1, task->flags};
    tool_call(ompt_callback_implicit_task, end);
  }
  if (!self->ended) tool_call(ompt_callback_thread_end, (word[MAX_ARGUMENTS]){(word)slot_of(self->now.slot)});
}

/* ompt_finalize_tool. */
static void finalize_tool(void) {
  static bool asked;
  if (finalized || asked) return;
  asked = true;
  tsan_ignore_begin();
  bool initial = self && self->number == 0;
  if (initial && exiting && status->stage == EXITING) {
    serve(); /* The rest of the records are the last events. */
  } else if (initial && (status->stage == ompt_callback_control_tool || status->stage == INVOKED)) {
    reply(WANTS_FINALIZE, 0);
    serve();
  } else {
    flush_devices();
    if (initial && status->stage != INITIALIZING) announce_end();
    finalize();
  }
  tsan_ignore_end();
}

/* Tools write their files in exit handlers, so an orderly end runs them. It returns if they have already run. */
static void leave(bool orderly) {
  status->site = 0;
  tool_enter(EXITING);
  if (orderly && exiting) return;
  if (orderly) exit(0);
  fflush(NULL);
  syscall(SYS_exit_group, 0);
}

static _Noreturn void exit_early(void) {
  status->site = 0;
  exiting = true;
  tool_enter(EXITING);
  exit(0);
}

/* The thread that must handle a record. Switching is slow, so the current one handles all that the tool won't see. */
static Thread *handler(const Header *record) {
  bool seen = false;
  switch (record->type) {
  case EXIT_HANDLERS: case FINALIZE: case EXIT: return thread_numbered(0);
  case CALL: seen = registered[((const CallRecord *)record)->number]; break;
  case TRACE: seen = trace_wanted((const TraceRecord *)record); break;
  case RELEASE: case ACQUIRE: case SIGNAL: seen = true; break;
  case ASK: case INVOKE: {
    bool on_its_thread = record->type == INVOKE || ((const AskRecord *)record)->question == STACK_BASE;
    return on_its_thread && !thread_numbered(record->thread)->leaving ? thread_numbered(record->thread) : self;
  }
  }
  return seen && !finalized ? thread_numbered(record->thread) : self;
}

static word answer(word question) {
  if (question == STACK_BASE) return self->stack_base;
  return question == SYMBOLS ? (word)dlsym(tool_library, "ompsim_symbols") : 0;
}

/* The records that follow lack what the tool has just registered, so the simulator must make them anew. */
static void ask_for_replay(void) {
  trusted = false;
  channel_reply(LATE, channel_taken());
  for (const Header *next; (next = channel_peek())->type != EXIT && !(next->type == TRUST && ((const TrustRecord *)next)->resumes);) {
    status->progress++;
    channel_skip();
  }
}

/* Replays records until the tool has been finalised or this thread must leave. */
static void serve(void) {
  while (!self->leaving) {
    if (registered_late && trusted && !finalized) ask_for_replay();
    const Header *record = channel_peek();
    Thread *next = handler(record);
    if (next != self) {
      thread_yield_to(next);
      continue;
    }
    channel_skip();
    switch (record->type) {
    case START: start(record); break;
    case PLACE: place_define((const PlaceRecord *)record); break;
    case THREAD: thread_numbered(record->thread)->now = *(const ThreadRecord *)record; break;
    case ANCESTORS: ancestors_set(thread_numbered(record->thread), record); break;
    case FRAME: frame_set((const FrameRecord *)record, thread_numbered(record->thread)); break;
    case STACK: stack_update(thread_numbered(record->thread), (const StackRecord *)record); break;
    case CLOCKS: clocks_update((const ClocksRecord *)record); break;
    case SIGNAL: timer_expire((const SignalRecord *)record); break;
    case INVOKE: program_invoke((const InvokeRecord *)record); break;
    case WRITE: case READ: case FORGET: program_access((const MemoryRecord *)record); break;
    case OUTPUT: program_print((const OutputRecord *)record); break;
    case TRUST: trusted = ((const TrustRecord *)record)->trusted; break;
    case ASK: reply(RETURNED, answer(((const AskRecord *)record)->question)); break;
    case DEVICE: device_define((const DeviceRecord *)record); break;
    case CALL: deliver((const CallRecord *)record, lookup); break;
    case TRACE: trace_add((const TraceRecord *)record); break;
    case RELEASE: case ACQUIRE: edge_follow((const EdgeRecord *)record); break;
    case EXIT_HANDLERS:
      simulated_now = ((const FinalizeRecord *)record)->time;
      exit_early();
    case EXIT:
      leave(((const ExitRecord *)record)->orderly);
      self->leaving = true;
      break;
    case FINALIZE:
      simulated_now = ((const FinalizeRecord *)record)->time;
      status->site = 0;
      if (!finalized) flush_devices();
      threads_join(false);
      finalize();
      return;
    default: objects_update(record);
    }
  }
}

/* It runs after the tool's exit handlers, and before the destructors of libraries, as LLVM's shutdown does. */
static void after_exit_handlers(void) {
  if (exiting && self == thread_numbered(0) && status->stage == EXITING) {
    tool_leave((SavedStage){0, 0});
    while (!self->leaving) serve();
  }
  status->exit_called = 1;
}

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  directory = argv[1];
  library = argv[2];
  runtime = argv[3];
  /* Ctrl-C is for the simulator, which then ends the host. If it is killed instead, the kernel does. */
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  setvbuf(stdout, NULL, _IOLBF, 0);
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1); /* Threads take turns, and an arena for each would be slow to make. */
#endif

  int file = open(in_directory("status"), O_RDWR | O_CLOEXEC);
  if (file < 0 || ftruncate(file, sizeof *status) ||
      (status = mmap(NULL, sizeof *status, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)) == MAP_FAILED) {
    perror("ompsim: cannot map the status file");
    return 2;
  }
  close(file);
  atexit(after_exit_handlers);

  tsan_ignore_begin();
  char signal_stack[SIGNAL_STACK_BYTES];
  crashes_open(signal_stack);
  clocks_open();
  timers_open();
  objects_open();
  channel_open(directory);
  threads_open(serve);
  for (;;) serve();
}
