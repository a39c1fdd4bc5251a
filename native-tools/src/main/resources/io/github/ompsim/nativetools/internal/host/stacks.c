/* Runs the tool on top of real frames for the calls that its simulated thread is in.
 *
 * Each place in the generated libraries is a small function, which ProgramLibrary.java spells out. It makes a frame of two
 * words, and calls the next address of the list in its first argument. The list ends with a function of the host. */
#include "host.h"

/* Deeper stacks show only their innermost frames. The return address lies this far into a place's code. */
enum { MOST_FRAMES = 256, DEEPEST = 1 << 14, FRAME_BYTES = 16, RETURN_OFFSET = 10, SPARE_WORDS = 8 };

/* The host's own calls have this much room above the program's frames. */
enum { HOST_BYTES = 4096 };

__attribute__((noinline)) void stack_open(void) {
  self->id = syscall(SYS_gettid);
  self->pthread = pthread_self();
  self->stack_base = ((word)__builtin_frame_address(0) - HOST_BYTES) & -(word)FRAME_BYTES;
}

static void make_room(Thread *thread, size_t depth) {
  if (depth + SPARE_WORDS <= thread->room) return;
  word *larger = allocate((thread->room = 2 * depth + SPARE_WORDS) * sizeof(word));
  if (thread->frames) memcpy(larger, thread->frames, thread->depth * sizeof(word));
  free(thread->frames);
  thread->frames = larger;
}

void stack_update(Thread *thread, const StackRecord *record) {
  size_t count = record->header.words - sizeof *record / sizeof(word);
  make_room(thread, record->kept + count);
  for (size_t i = 0; i < count; i++) thread->frames[record->kept + i] = record->returns[i] - RETURN_OFFSET;
  thread->depth = record->kept + count;
}

#ifdef __x86_64__
/* Moves the stack pointer down to a base, unless it is already past that, and calls the first function of a list. */
void enter_frames(word *list, word base) __attribute__((visibility("hidden")));
/* Ends a list, with the arguments of a system call after it. Each place makes that call two bytes past its return address. */
void return_to_system_call(void) __attribute__((visibility("hidden")));
__asm__(".pushsection .text\n"
        "enter_frames: .cfi_startproc\n"
        "  push %rbp; .cfi_def_cfa_offset 16; .cfi_offset %rbp, -16\n"
        "  mov %rsp, %rbp; .cfi_def_cfa_register %rbp\n"
        "  cmp %rsp, %rsi; cmovb %rsi, %rsp\n"
        "  call *(%rdi)\n"
        "  leave; .cfi_def_cfa %rsp, 8\n"
        "  ret; .cfi_endproc\n"
        "return_to_system_call: .cfi_startproc\n"
        "  mov 8(%rdi), %rax; mov 24(%rdi), %rsi; mov 32(%rdi), %rdx; mov 40(%rdi), %r10; mov 16(%rdi), %rdi\n"
        "  addq $2, (%rsp)\n"
        "  ret; .cfi_endproc\n"
        ".popsection");

static word *list_end(void) {
  make_room(self, self->depth);
  return self->frames + self->depth;
}

static void descend(void) {
  size_t hidden = self->depth > MOST_FRAMES ? self->depth - MOST_FRAMES : 0;
  enter_frames(self->frames + hidden, self->stack_base - FRAME_BYTES * (hidden < DEEPEST ? hidden : DEEPEST));
}

static void call_last(const word *end) { ((void (*)(void *))end[1])((void *)end[2]); }

void stack_call(void (*function)(void *), void *argument) {
  word *end = list_end();
  end[0] = (word)call_last;
  end[1] = (word)function;
  end[2] = (word)argument;
  descend();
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
    word call[] = {(word)return_to_system_call, SYS_rt_tgsigqueueinfo, getpid(), self->id, signal->si_signo, (word)signal};
    for (size_t i = 0; i < LENGTH(call); i++) list_end()[i] = call[i];
    descend();
    return;
  }
#endif
  stack_call(queue_signal, (void *)signal);
}
