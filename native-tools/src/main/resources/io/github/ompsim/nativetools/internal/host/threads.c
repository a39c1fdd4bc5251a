/* A real thread for each simulated one. Only one runs at a time: it is said to have the turn. */
#include "host.h"

#include <linux/futex.h>

static bool announce_ends;
static void (*thread_body)(void);

/* Raw futexes, since ThreadSanitizer would treat a semaphore as synchronisation, and then find no race. */
void turn_give(int *turn) {
  __atomic_store_n(turn, 1, __ATOMIC_RELEASE);
  syscall(SYS_futex, turn, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
}

void turn_await(int *turn) {
  while (!__atomic_exchange_n(turn, 0, __ATOMIC_ACQUIRE)) syscall(SYS_futex, turn, FUTEX_WAIT_PRIVATE, 0, NULL, NULL, 0);
}

/* Makes the caller thread 0. Each other thread runs the body once it first gets the turn. */
void threads_open(void (*body)(void)) {
  thread_body = body;
  self = thread_numbered(0);
  self->started = true;
  stack_open();
}

void thread_create(pthread_t *thread, void *(*body)(void *), void *argument) {
  int error = pthread_create(thread, NULL, body, argument);
  if (error)
    fatal("a native tool needs a real thread for each simulated one, and this computer cannot start %d: %s",
           thread_count, strerror(error));
}

static void *run_thread(void *thread) {
  char signal_stack[SIGNAL_STACK_BYTES];
  use_signal_stack(signal_stack);
  self = thread;
  tsan_ignore_begin();
  turn_await(&self->turn);
  stack_open();
  thread_body();
  if (announce_ends && !self->ended)
    tool_call(ompt_callback_thread_end, (word[MAX_ARGUMENTS]){(word)slot_of(self->now.slot)});
  use_signal_stack(NULL);
  /* The tool's thread-local destructors follow. */
  tool_enter(THREAD_EXITING);
  return NULL;
}

void thread_yield_to(Thread *next) {
  if (!next->started) {
    next->started = true;
    thread_create(&next->pthread, run_thread, next);
  }
  turn_give(&next->turn);
  turn_await(&self->turn);
}

/* Ends the other threads, one by one. As in a real runtime, all that they did then happens before finalize. */
void threads_join(bool announce) {
  SavedStage outer = {status->running, status->stage};
  announce_ends = announce;
  for (int number = 1; number < thread_count; number++) {
    Thread *thread = thread_numbered(number);
    if (!thread->started || thread->leaving) continue;
    thread->leaving = true;
    turn_give(&thread->turn);
    tsan_ignore_end();
    pthread_join(thread->pthread, NULL);
    tool_leave(outer);
  }
}
