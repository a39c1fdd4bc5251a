/* Insertion sorts of lists whose lengths fall along the loop. */
#define STEPS 1
#include "../timed.h"

enum { N = 2000, LONGEST = 500 };
static int list[N][LONGEST];

static double run(int steps) {
  for (int step = 0; step < steps; step++) {
#pragma omp parallel for schedule(runtime)
    for (int i = 0; i < N; i++)
      for (int n = 0; n < LONGEST - i / 5; n++) {
        int value = (int)(hash(i * LONGEST + n + step) >> 40), at = n;
        for (; at > 0 && list[i][at - 1] > value; at--) list[i][at] = list[i][at - 1];
        list[i][at] = value;
      }
  }
  return list[hash(steps) % N][0];
}
