/* Tells the order of a program's end. */
#include "common.h"

static void on_thread_end(ompt_data_t *thread) { printf("thread_end "); }

static void handler(void) {
  printf("handler ");
  if (MODE("finalize")) OMPT(finalize_tool)();
  printf("returns ");
}

__attribute__((destructor)) static void destructor(void) { printf("destructor"); }

static int setup(void) {
  atexit(handler);
  return ON(thread_end);
}

static void finish(void) { printf("finalize "); }
