/* Runs the tool on top of real frames for the calls that its simulated thread is in.
 *
 * Each frame is two words: its caller's frame pointer, and a return address in the generated libraries. They are written
 * anew for each call of the tool, which is quicker than making the calls. ProgramLibrary.java has the code at each place. */
#include "host.h"

/* Deeper stacks show only their innermost frames. */
enum { MOST_FRAMES = 256, DEEPEST = 1 << 14, FRAME_BYTES = 16 };

/* The host's own calls have this much room above the program's frames. */
enum { HOST_BYTES = 4096 };

__attribute__((noinline)) void stack_open(void) {
  self->id = syscall(SYS_gettid);
  self->pthread = pthread_self();
  self->stack_base = ((word)__builtin_frame_address(0) - HOST_BYTES) & -(word)FRAME_BYTES;
}

void stack_update(Thread *thread, const StackRecord *record) {
  size_t count = record->header.words - sizeof *record / sizeof(word);
  thread->depth = record->kept + count;
  if (thread->depth > thread->room) {
    word *larger = allocate((thread->room = 2 * thread->depth) * sizeof(word));
    if (thread->frames) memcpy(larger, thread->frames, record->kept * sizeof(word));
    free(thread->frames);
    thread->frames = larger;
  }
  for (size_t i = 0; i < count; i++) thread->frames[record->kept + i] = record->returns[i];
}

#ifdef __x86_64__
/* How far before its return address a place makes a system call, or calls the function in rax. */
enum { SYSTEM_CALL = 6, FUNCTION_CALL = 2 };

typedef struct { word rax, rdi, rsi, rdx, r10, code; } Registers;

static size_t shown_frames(void) { return self->depth < MOST_FRAMES ? self->depth : MOST_FRAMES; }

__attribute__((used)) void write_frames(word *innermost, word caller, word return_address) {
  const word *place = self->frames + self->depth - shown_frames();
  for (word *frame = innermost + 2 * (shown_frames() - 1); frame >= innermost; frame -= 2) {
    frame[0] = caller;
    frame[1] = return_address;
    caller = (word)frame;
    return_address = *place++;
  }
}

/* Moves the stack pointer down to the innermost frame, writes the frames, and jumps to the code. That returns by way of rbx. */
void enter_frames(word innermost, const Registers *registers) __attribute__((visibility("hidden")));
__asm__(".pushsection .text\n"
        "enter_frames: .cfi_startproc\n"
        "  push %rbp; .cfi_def_cfa_offset 16; .cfi_offset %rbp, -16\n"
        "  mov %rsp, %rbp; .cfi_def_cfa_register %rbp\n"
        "  push %rbx; push %r12; .cfi_offset %rbx, -24; .cfi_offset %r12, -32\n"
        "  call 1f\n"
        "  .cfi_remember_state\n"
        "  pop %r12; pop %rbx; pop %rbp; .cfi_def_cfa %rsp, 8\n"
        "  ret\n"
        "  .cfi_restore_state\n"
        "1: mov %rsp, %rbx; mov %rsi, %r12; mov %rdi, %rsp\n"
        "  mov %rbp, %rsi; mov (%rbx), %rdx; call write_frames\n"
        "  mov (%r12), %rax; mov 8(%r12), %rdi; mov 16(%r12), %rsi; mov 24(%r12), %rdx; mov 32(%r12), %r10\n"
        "  mov %rsp, %rbp; jmp *40(%r12)\n"
        "  .cfi_endproc\n"
        ".popsection");

static void descend(Registers *registers, word entry) {
  /* A callback within another call of the tool goes on from where the stack is. */
  word base = ((word)__builtin_frame_address(0) - HOST_BYTES / 4) & -(word)FRAME_BYTES;
  if (self->stack_base < base) base = self->stack_base;
  registers->code = self->frames[self->depth - 1] - entry;
  enter_frames(base - FRAME_BYTES * (self->depth < DEEPEST ? self->depth : DEEPEST), registers);
}

void stack_call(void (*function)(void *), void *argument) {
  if (self->depth) descend(&(Registers){.rax = (word)function, .rdi = (word)argument}, FUNCTION_CALL);
  else function(argument);
}
#else
void stack_call(void (*function)(void *), void *argument) { function(argument); }
#endif

static void queue_signal(void *signal) {
  const siginfo_t *sent = signal;
  /* ThreadSanitizer puts off a signal unless it has seen the thread send it to itself. */
  if (thread_sanitized()) pthread_kill(pthread_self(), sent->si_signo);
  else syscall(SYS_rt_tgsigqueueinfo, getpid(), self->id, sent->si_signo, sent);
}

/* The signal interrupts the innermost frame itself, since profilers start from the context that a handler gets. */
void stack_raise(const siginfo_t *signal) {
#ifdef __x86_64__
  if (self->depth && !thread_sanitized()) {
    descend(&(Registers){SYS_rt_tgsigqueueinfo, getpid(), self->id, signal->si_signo, (word)signal, 0}, SYSTEM_CALL);
    return;
  }
#endif
  stack_call(queue_signal, (void *)signal);
}
