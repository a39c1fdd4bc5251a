// Recorded by ompsim from: ./rising
// The default team size was 1. Times are the least of 3 runs.
#define OMPSIM_MODEL_VERSION 1
#include "ompsim.h"

static void program(void) {
  work(1.992 * MS);
#line 3
#pragma omp parallel // rising.c:3
  {
    work(24.47 * US);
    // rising.c:4: 8 iterations, timed one by one
#line 4
#pragma omp for schedule(runtime) nowait
    for (long i = 0; i < 8; i++) {
      work(measured("loop-1.csv", i));
    }
  }
  work(9.055 * US);
}

int main(void) {
  program();
}
