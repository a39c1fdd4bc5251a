/* Sums of divisors by trial, whose cost grows as a root, with a reduction. */
#define STEPS 1
#include "timed.h"

static double run(int steps) {
  long abundant = 0;
  for (int step = 0; step < steps; step++) {
#pragma omp parallel for schedule(runtime) reduction(+ : abundant)
    for (int n = 2; n < 60000; n++) {
      int sum = 1;
      for (int d = 2; d * d <= n; d++)
        if (n % d == 0) sum += d * d == n ? d : d + n / d;
      abundant += sum > n + step;
    }
  }
  return (double)abundant;
}
