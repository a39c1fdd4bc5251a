/* Each program defines run(steps). Its time, from when the runtime has started, is appended in nanoseconds to the file argv[1]. */
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double run(int steps);

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* The same well-mixed bits for the same number. */
static inline unsigned long long hash(unsigned long long x) {
  x = (x + 1) * 0x9E3779B97F4A7C15ULL;
  x = (x ^ x >> 31) * 0xBF58476D1CE4E5B9ULL;
  return x ^ x >> 29;
}

int main(int argc, char **argv) {
  if (omp_get_max_threads() < 1) return 1;
  double start = now();
  double result = run(argc > 2 ? atoi(argv[2]) : STEPS);
  double time = now() - start;
  FILE *file = argc > 1 ? fopen(argv[1], "a") : stdout;
  return !file || fprintf(file, "%.0f\n", time) < 0 || fclose(file) || !isfinite(result);
}
