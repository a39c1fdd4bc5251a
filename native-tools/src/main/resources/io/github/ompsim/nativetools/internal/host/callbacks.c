/* What the tool has registered, and calls into it. */
#include "host.h"

#include <sys/resource.h>

ompt_callback_t registered[CALLBACKS];
bool trusted, registered_late;
/* What the last reply asked for. */
static word streamed;

/* A trusting simulator goes on sending a callback that the tool drops, so that it can be taken up again. */
word registrations(void) {
  if (!trusted) streamed = 0;
  for (int number = 0; number < CALLBACKS; number++)
    if (registered[number]) streamed = (streamed & ~((word)1 << run->callbacks[number].excluded_by)) | (word)1 << number;
  registered_late = false;
  return streamed;
}

int set_callback(int number, ompt_callback_t callback) {
  if (number < 1 || number >= CALLBACKS || finalized) return ompt_set_error;
  int answer = run->callbacks[number].answer;
  if (answer <= ompt_set_never) return answer;
  if (callback && registered[run->callbacks[number].excluded_by]) return ompt_set_error;
  registered[number] = callback;
  if (callback && !(streamed >> number & 1)) registered_late = true;
  return answer;
}

int get_callback(int number, ompt_callback_t *callback) {
  if (number < 1 || number >= CALLBACKS || !registered[number]) return 0;
  *callback = registered[number];
  return 1;
}

SavedStage tool_enter(int stage) {
  SavedStage outer = {status->running, status->stage};
  status->stage = stage;
  if (self) status->thread = self->number;
  status->running = 1;
  status->progress++;
  status->tallies[stage].calls++;
  tsan_ignore_end();
  return outer;
}

void tool_leave(SavedStage outer) {
  tsan_ignore_begin();
  status->running = outer.running;
  if (outer.running) status->stage = outer.stage;
  if (outer.running && self) status->thread = self->number;
}

/* Every argument of every callback is an integer or a pointer, which 64-bit Linux passes in a word of its own, and a
 * function ignores words that it does not declare. So one signature serves all callbacks of all three ABIs. */
typedef word (*AnyCallback)(word, word, word, word, word, word, word, word, word, word, word);

static inline word invoke(ompt_callback_t callback, const word *a) {
  return ((AnyCallback)callback)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10]);
}

static long preemptions(void) {
  struct rusage usage;
  return syscall(SYS_getrusage, RUSAGE_THREAD, &usage) ? 0 : usage.ru_nivcsw;
}

static void do_nothing(void) {}

static __attribute__((noinline)) int64_t time_call(ompt_callback_t callback, const word *arguments, word *result) {
  int64_t start = real_nanos();
  *result = invoke(callback, arguments);
  return real_nanos() - start;
}

/* A sample is the callback's time less that of an empty one, unless another process took the core meanwhile. */
static word invoke_timed(int number, ompt_callback_t callback, const word *arguments) {
  static volatile ompt_callback_t empty = do_nothing;
  word result;
  long before = preemptions();
  time_call(empty, arguments, &result); /* warms the caches */
  int64_t ours = time_call(empty, arguments, &result);
  double sample = time_call(callback, arguments, &result) - ours;
  if (preemptions() == before) {
    double change = sample - status->tallies[number].mean;
    status->tallies[number].mean += change / ++status->tallies[number].samples;
    status->tallies[number].squares += change * (sample - status->tallies[number].mean);
  }
  return result;
}

/* Calls the tool, and times that if the run is timed. */
word tool_time(int stage, ompt_callback_t function, const word *arguments) {
  SavedStage outer = tool_enter(stage);
  word result = run->timed ? invoke_timed(stage, function, arguments) : invoke(function, arguments);
  tool_leave(outer);
  return result;
}

word tool_call(int number, const word *arguments) {
  ompt_callback_t callback = registered[number];
  if (!callback) return -1; /* omp_control_tool_nocallback */
  if (number == ompt_callback_thread_end) self->ended = true;
  return tool_time(number, callback, arguments);
}
