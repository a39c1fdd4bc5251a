#define OMPSIM_MODEL_VERSION 1
#include "ompsim.h"
#ifndef N
#define N 8
#endif
double a[100], b[100];

int main(void) {
  compute(1e3, 1e3);
  work(0 * (uniform(0, 1) + normal(1, 1) + exponential(1) + lognormal(0, 1) + pareto(1, 2)));
#pragma omp parallel
  {
#pragma omp for schedule(runtime)
    for (int i = 0; i < N; i++) work(measured("costs.csv", i));
#pragma omp critical
    work(500 * NS);
#pragma omp barrier
#pragma omp single
    for (int i = 0; i < 2; i++) {
#pragma omp task depend(inout : a)
      work(3 * US);
    }
  }
#pragma omp target map(to : a) map(from : b)
  {
    b[0] = a[0];
    work(0.005 * MS);
  }
  return 0;
}
