/* Turns a call record into C arguments, and calls the tool with them. */
#include "host.h"

static word resolve(const CallRecord *call, int kind, word value, ompt_function_lookup_t lookup) {
  switch (kind) {
  case AS_SLOT: return (word)slot_of(value);
  case AS_FRAME: return (word)frame_of(object(value));
  case AS_BYTES: case AS_LASTING_BYTES: return (word)copy_of((const char *)(call->arguments + call->count) + (value >> 32), (uint32_t)value);
  case AS_DEVICE: return (word)device_numbered(value);
  case AS_LOOKUP: return (word)lookup;
  case AS_DEVICE_LOOKUP: return (word)device_lookup;
  default: return value;
  }
}

/* A device's records come back before it is shut down. */
static void flush_before(const CallRecord *call) {
  bool closing = call->number == ompt_callback_device_finalize || call->number == ompt_callback_device_unload;
  ompt_device_t *device = closing && !run->draft && !finalized ? device_numbered(call->arguments[0]) : NULL;
  if (!device) return;
  tsan_ignore_end();
  flush_trace(device);
  tsan_ignore_begin();
}

typedef struct { int number; const word *arguments; word result; } Delivery;

static void call_tool(void *state) {
  Delivery *delivery = state;
  delivery->result = tool_call(delivery->number, delivery->arguments);
}

void deliver(const CallRecord *call, ompt_function_lookup_t lookup) {
  /* The record may be gone when the tool returns, if it has called ompt_finalize_tool. */
  int count = call->count;
  word kinds = call->kinds;
  bool awaited = call->awaited;
  word arguments[MAX_ARGUMENTS];
  uint32_t lengths[MAX_ARGUMENTS];
  Delivery delivery = {call->number, arguments, 0};
  simulated_now = call->time;
  status->site = call->site;
  flush_before(call);
  if (!registered[delivery.number]) {
    if (awaited) reply(RETURNED, -1); /* omp_control_tool_nocallback */
    return;
  }
  /* An initialiser would become a string instruction, which is slow to start. */
  for (int i = 0; i < MAX_ARGUMENTS; i++) {
    arguments[i] = i < count ? resolve(call, kinds >> 4 * i & 15, call->arguments[i], lookup) : 0;
    if (i < count) lengths[i] = call->arguments[i];
  }
  runs_behind = !awaited;
  stack_call(call_tool, &delivery);
  runs_behind = false;
  for (int i = 0; i < count; i++)
    if ((kinds >> 4 * i & 15) == AS_BYTES) discard((void *)arguments[i], lengths[i]);
  if (awaited) reply(RETURNED, delivery.result);
}
