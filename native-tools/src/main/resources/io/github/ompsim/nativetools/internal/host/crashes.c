/* Notes the stack of a thread that crashes. The simulator gives the frames their names and lines. */
#include "host.h"

#include <dlfcn.h>
#include <link.h>
#include <unwind.h>

enum { MAX_FRAMES = 32 };

typedef struct { bool interrupted; int frames; size_t length; } Walk;

/* The tool's frames lie between the signal's and the host's call of the tool. */
static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *state) {
  Walk *walk = state;
  int exact;
  word address = _Unwind_GetIPInfo(context, &exact);
  walk->interrupted |= exact;
  if (!walk->interrupted) return _URC_NO_REASON;
  address -= !exact; /* into the call */
  Dl_info place;
  struct link_map *file;
  if (!dladdr1((void *)address, &place, (void **)&file, RTLD_DL_LINKMAP)) return _URC_END_OF_STACK;
  bool in_host = !*file->l_name;
  if (in_host) return walk->frames ? _URC_END_OF_STACK : _URC_NO_REASON;
  char line[1024];
  size_t length = snprintf(line, sizeof line, "%lx %.400s %.512s\n", address - file->l_addr,
                           place.dli_sname ? place.dli_sname : "?", file->l_name);
  if (walk->length + length >= sizeof status->stack) return _URC_END_OF_STACK;
  memcpy((char *)status->stack + walk->length, line, length);
  walk->length += length;
  return ++walk->frames < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* After a call through a bad pointer there is no code to unwind, so this goes back into the call. */
static void undo_wild_call(UNUSED const siginfo_t *fault, UNUSED ucontext_t *context) {
#ifdef __x86_64__
  greg_t *registers = context->uc_mcontext.gregs;
  if (fault->si_signo != SIGSEGV || (greg_t)fault->si_addr != registers[REG_RIP]) return;
  registers[REG_RIP] = *(greg_t *)registers[REG_RSP] - 1;
  registers[REG_RSP] += sizeof(greg_t);
#endif
}

static void on_crash(int number, siginfo_t *fault, void *context) {
  if (fault) undo_wild_call(fault, context);
  _Unwind_Backtrace(note_frame, &(Walk){0});
  signal(number, SIG_DFL);
  raise(number);
}

/* So that a thread which overflows its stack can still handle that. A sanitizer has its own. */
void use_signal_stack(char *signal_stack) {
  if (sanitized()) return;
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = SIGNAL_STACK_BYTES, .ss_flags = signal_stack ? 0 : SS_DISABLE}, NULL);
}

/* The signals that a sanitizer reports are left to it. */
void crashes_open(char *signal_stack) {
  static const int signals[] = {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV};
  use_signal_stack(signal_stack);
  for (size_t i = 0; i < LENGTH(signals); i++) {
    struct sigaction old, ours = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESETHAND};
    if (!sanitized() || (!sigaction(signals[i], NULL, &old) && old.sa_handler == SIG_DFL)) sigaction(signals[i], &ours, NULL);
  }
}
