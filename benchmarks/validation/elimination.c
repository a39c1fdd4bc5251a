/* Gaussian elimination, whose loops shrink from step to step. */
#define STEPS 1
#include "timed.h"

enum { N = 600 };
static double a[N][N];

static double run(int steps) {
  for (int step = 0; step < steps; step++) {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) a[i][j] = (double)(hash(i * N + j) % 8) + (i == j ? 8 * N : 0);
    for (int k = 0; k < N - 1; k++) {
#pragma omp parallel for schedule(runtime)
      for (int i = k + 1; i < N; i++) {
        double factor = a[i][k] / a[k][k];
        for (int j = k; j < N; j++) a[i][j] -= factor * a[k][j];
      }
    }
  }
  return a[N - 1][N - 1];
}
