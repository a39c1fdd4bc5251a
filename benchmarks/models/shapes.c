// One shape of program, chosen by SHAPE, in which each thread meets STEPS of its events.
#include "ompsim.h"
#include <omp.h>
#ifndef SHAPE
#define SHAPE 0
#endif
#ifndef STEPS
#define STEPS 10
#endif
enum { LOOP, STREAM, BARRIERS, REGIONS, ONE_PRODUCER, ALL_PRODUCE, RECURSION, CRITICAL };

static void uneven(long i) { work(1000 + i * 7919 % 10007); }

static void halve(long tasks) {
  if (tasks < 2) return;
#pragma omp task
  halve(tasks / 2);
#pragma omp task
  halve(tasks / 2 - 1);
  uneven(tasks);
#pragma omp taskwait
}

int main(void) {
  long all = (long)STEPS * omp_get_max_threads();
  for (int region = 0; region < (SHAPE == REGIONS ? STEPS : 1); region++) {
#pragma omp parallel
    {
      long me = omp_get_thread_num();
      if (SHAPE == LOOP || SHAPE == STREAM) {
#pragma omp for schedule(runtime)
        for (long i = 0; i < all; i++) {
          work(1000 + i * 7919 % 10007);
          if (SHAPE == STREAM) compute(0, 1000 + i % 1000);
        }
      } else if (SHAPE == REGIONS) {
        uneven(me);
      } else if (SHAPE == ONE_PRODUCER) {
#pragma omp single
        for (long i = 0; i < all; i++) {
#pragma omp task
          uneven(i);
        }
      } else if (SHAPE == RECURSION) {
#pragma omp single
        halve(all);
      } else {
        for (int step = 0; step < STEPS; step++) {
          uneven(me + step);
          if (SHAPE == BARRIERS) {
#pragma omp barrier
          } else if (SHAPE == CRITICAL) {
#pragma omp critical
            work(10);
          } else {
#pragma omp task
            uneven(me * step);
          }
        }
      }
    }
  }
}
