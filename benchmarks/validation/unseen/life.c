/* The game of life on bytes, with the time steps inside one region. */
#define STEPS 40
#include "../timed.h"

enum { N = 900 };
static unsigned char cell[2][N][N];

static double run(int steps) {
  for (int i = 0; i < N * N; i++) cell[0][i / N][i % N] = hash(i) % 3 == 0;
#pragma omp parallel
  for (int step = 0; step < steps; step++) {
    unsigned char(*from)[N] = cell[step & 1], (*to)[N] = cell[~step & 1];
#pragma omp for schedule(runtime)
    for (int y = 1; y < N - 1; y++)
      for (int x = 1; x < N - 1; x++) {
        int around = -from[y][x];
        for (int k = 0; k < 9; k++) around += from[y - 1 + k / 3][x - 1 + k % 3];
        to[y][x] = (around | from[y][x]) == 3;
      }
  }
  return cell[0][N / 2][hash(steps) % N];
}
