/* Each run of the second loop reads 128 MB and writes 64 MB. */
#define N 8000000
double a[N], b[N], c[N];

int main(void) {
#ifndef SERIAL_START
#pragma omp parallel for
#endif
  for (long i = 0; i < N; i++) a[i] = 0, b[i] = 1, c[i] = 2;
  for (int step = 0; step < 10; step++) {
#ifdef GPU
#pragma omp target teams distribute parallel for
#else
#pragma omp parallel for
#endif
    for (long i = 0; i < N; i++) a[i] = b[i] + 3 * c[i];
  }
  return a[N / 2] != 7;
}
