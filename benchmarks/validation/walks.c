/* Random walks that end at a wall, which is further away in the middle of the loop. */
#define STEPS 2
#include "timed.h"

enum { N = 3000 };
static int length[N];

static double run(int steps) {
  for (int step = 0; step < steps; step++) {
#pragma omp parallel for schedule(runtime)
    for (int i = 0; i < N; i++) {
      int wall = 8 + (i < N / 2 ? i : N - i) / 20, at = 0, moves = 0;
      for (unsigned long long bits = hash(i); abs(at) < wall; bits = hash(bits), moves++) at += bits & 1 ? 1 : -1;
      length[i] += moves;
    }
  }
  return length[hash(steps) % N];
}
