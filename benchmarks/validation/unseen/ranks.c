/* Ranks of the nodes of a graph, in which the first nodes have the most edges. */
#define STEPS 8
#include "../timed.h"

enum { N = 20000, EDGES = 1 << 21 };
static int first[N + 1], source[EDGES];
static double rank[N], next[N];

static double run(int steps) {
  for (int i = 0; i < N; i++) first[i + 1] = first[i] + 30 + 40000 / (i + 100), rank[i] = 1;
  for (int e = 0; e < first[N]; e++) source[e] = (int)(hash(e) % N);
  for (int step = 0; step < 4 * steps; step++) {
#pragma omp parallel for schedule(runtime)
    for (int i = 0; i < N; i++) {
      double sum = 0;
      for (int e = first[i]; e < first[i + 1]; e++) sum += rank[source[e]];
      next[i] = 0.15 + sum / 50;
    }
    for (int i = 0; i < N; i++) rank[i] = next[i];
  }
  return rank[hash(steps) % N];
}
