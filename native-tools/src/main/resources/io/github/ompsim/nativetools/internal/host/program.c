/* What the program does in the tool's process: it uses memory there, prints, and calls functions. */
#include "host.h"

#include <sys/mman.h>

/* The bytes may be the tool's, but ThreadSanitizer is not to take the host's copy for one of the tool's accesses. */
void program_access(const MemoryRecord *record) {
  void *address = (void *)record->address;
  size_t bytes = record->bytes;
  SavedStage outer = tool_enter(ACCESSED);
  tsan_ignore_begin();
  void *copy = record->header.type == READ ? copy_of(address, bytes) : NULL;
  if (record->header.type == WRITE) memcpy(address, record->data, bytes);
  if (record->header.type == FORGET) madvise(address, bytes, MADV_DONTNEED);
  tsan_ignore_end();
  tool_leave(outer);
  if (record->header.type != READ) return;
  reply(RETURNED, 0);
  channel_send(copy, bytes);
  free(copy);
}

void program_print(const OutputRecord *record) {
  FILE *stream = record->descriptor == STDERR_FILENO ? stderr : stdout;
  status->progress++;
  fwrite(record->data, 1, record->bytes, stream);
  fflush(stream);
}

typedef struct { InvokeRecord call; union { word integer; double real; } result; } Invocation;

/* Integers and doubles are passed in separate registers, so one order of them serves every signature. */
#define ARGUMENTS(i, r) i[0], i[1], i[2], i[3], i[4], i[5], i[6], i[7], i[8], i[9], i[10], r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7]

static void call_function(void *state) {
  Invocation *invocation = state;
  const InvokeRecord *call = &invocation->call;
  SavedStage outer = tool_enter(INVOKED);
  if (call->real) invocation->result.real = ((double (*)(word, ...))call->function)(ARGUMENTS(call->integers, call->reals));
  else invocation->result.integer = ((word(*)(word, ...))call->function)(ARGUMENTS(call->integers, call->reals));
  tool_leave(outer);
}

void program_invoke(const InvokeRecord *record) {
  Invocation invocation = {.call = *record};
  simulated_now = record->time;
  status->site = record->site;
  stack_call(call_function, &invocation);
  reply(RETURNED, invocation.result.integer);
}
