/* The tool's slots and frames, and what inquiries must know of tasks and regions. */
#include "host.h"

#include <sys/mman.h>

enum { MAX_OBJECTS = 1 << 24, QUARANTINE = 1 << 12 };

/* Not an address that a process can have. */
static const word POISON = 0xdeadf00ddeadf00d;

/* The table never moves, so a signal handler may read it. */
static Object *objects;

/* Frees a block so that a later use is caught: AddressSanitizer reports it, or else it reads a poisoned pointer. */
void discard(void *block, size_t bytes) {
  static void *quarantine[QUARANTINE];
  static size_t oldest;
  if (!block) return;
  for (size_t i = 0; i < bytes / sizeof(word); i++) ((volatile word *)block)[i] = POISON;
  if (address_sanitized()) {
    free(block);
    return;
  }
  free(quarantine[oldest]);
  quarantine[oldest] = block;
  oldest = (oldest + 1) % QUARANTINE;
}

void objects_open(void) { objects = reserve(0, MAX_OBJECTS * sizeof *objects, PROT_READ | PROT_WRITE); }

Object *object(word handle) { return objects[handle].slot ? &objects[handle] : NULL; }

ompt_data_t *slot_of(word handle) { return objects[handle].slot; }

static void create_slot(const SlotRecord *record) {
  if (record->handle >= MAX_OBJECTS) fatal("the run passes the limit of %d live tasks and regions", MAX_OBJECTS);
  if (!slot_of(record->handle)) objects[record->handle] = (Object){.slot = copy_of(&(ompt_data_t){0}, sizeof(ompt_data_t))};
  if (!record->copy_of) return;
  tsan_ignore_begin();
  *slot_of(record->handle) = *slot_of(record->copy_of);
  tsan_ignore_end();
}

static void retire(const RetireRecord *record) {
  Object dead = objects[record->handle];
  objects[record->handle].slot = NULL;
  discard(dead.slot, sizeof *dead.slot);
  discard(dead.frame, sizeof *dead.frame);
}

/* A thread on which the tool has never run has no stack, so its frames get addresses at which nothing lies. */
static void place_frame(Object *task, const Thread *thread) {
  word base = thread->stack_base ? thread->stack_base : UINT64_C(0xff0000000000) - ((word)thread->number << 20);
  task->frame->exit_frame.value = task->exit_below ? base - task->exit_below : 0;
  task->frame->enter_frame.value = task->enter_below ? base - task->enter_below : 0;
  task->unplaced = thread->stack_base ? NULL : thread;
}

void frame_set(const FrameRecord *record, const Thread *thread) {
  Object *task = &objects[record->task];
  if (!task->frame) task->frame = copy_of(&(ompt_frame_t){0}, sizeof *task->frame);
  task->frame->exit_frame_flags = record->exit_flags;
  task->frame->enter_frame_flags = record->enter_flags;
  task->exit_below = record->exit;
  task->enter_below = record->enter;
  place_frame(task, thread);
}

ompt_frame_t *frame_of(Object *task) {
  if (task->unplaced && task->unplaced->stack_base) place_frame(task, task->unplaced);
  return task->frame;
}

static void set_region(const RegionRecord *record) {
  objects[record->handle].parent = record->parent;
  objects[record->handle].size = record->size;
}

static void set_task(const TaskRecord *record) {
  Object *task = &objects[record->handle];
  task->parent = record->parent;
  task->region = record->region;
  task->flags = record->flags;
  task->thread_num = record->thread_num;
  task->answers = record->answers;
}

void objects_update(const Header *record) {
  switch (record->type) {
  case SLOT: create_slot((const SlotRecord *)record); break;
  case RETIRE: retire((const RetireRecord *)record); break;
  case REGION: set_region((const RegionRecord *)record); break;
  case TASK: set_task((const TaskRecord *)record); break;
  default: fatal("internal error in ompsim: the host got a record of the unknown type %d", record->type);
  }
}
