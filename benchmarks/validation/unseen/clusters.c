/* Steps of k-means: a parallel search for the nearest centre, then a serial update. */
#define STEPS 4
#include "../timed.h"

enum { N = 40000, K = 24, D = 6 };
static float point[N][D], centre[K][D];
static int owner[N];

static double run(int steps) {
  for (int i = 0; i < N; i++)
    for (int d = 0; d < D; d++) centre[i % K][d] = point[i][d] = (float)(hash(i * D + d) % 1000);
  for (int step = 0; step < steps; step++) {
#pragma omp parallel for schedule(runtime)
    for (int i = 0; i < N; i++) {
      float least = 1e30f;
      for (int k = 0; k < K; k++) {
        float sum = 0;
        for (int d = 0; d < D; d++) sum += (point[i][d] - centre[k][d]) * (point[i][d] - centre[k][d]);
        if (sum < least) least = sum, owner[i] = k;
      }
    }
    for (int i = 0; i < N; i++)
      for (int d = 0; d < D; d++) centre[owner[i]][d] += (point[i][d] - centre[owner[i]][d]) / 1024;
  }
  return centre[hash(steps) % K][0];
}
