// The launcher runs this once, to learn which classes a typical run loads.
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#include "ompsim.h"
#define N 100
double a[N], b[N];

static double cost(int i) { return i % 2 ? uniform(1, 2) * US : sqrt(i); }

int main(void) {
  double sum = 0, *c = malloc(N * N * sizeof *c);
#pragma omp parallel
  {
    work(omp_get_thread_num());
#pragma omp for schedule(dynamic, 4) nowait
    for (int i = 0; i < N; i++) work(cost(i));
#pragma omp for reduction(+ : sum)
    for (int i = 0; i < N; i++) sum += a[i];
#pragma omp for schedule(runtime)
    for (int i = 0; i < N; i++) {
      work(i * US);
      for (int j = 0; j < N; j++) c[i * N + j] += a[j] * b[i];
    }
#pragma omp critical
    compute(100, 100);
#pragma omp single
    for (int i = 0; i < 2; i++) {
#pragma omp task depend(inout : a)
      work(US);
#pragma omp taskwait
    }
  }
#pragma omp target data map(to : a[0 : N])
  {
#pragma omp target teams distribute parallel for map(from : b)
    for (int i = 0; i < N; i++) b[i] = sum * a[i];
  }
#pragma omp target teams distribute parallel for map(tofrom : b) nowait
  for (int i = 0; i < N; i++) b[i] += 1;
#pragma omp taskwait
  printf("%d in %f\n", N, omp_get_wtime());
  free(c);
  return 0;
}
