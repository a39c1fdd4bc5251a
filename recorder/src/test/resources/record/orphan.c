/* gcc ends the region with a jump to the loop's barrier, which so has no place in the program. */
#define N 8000000
double a[N], b[N], c[N];

__attribute__((noinline)) static void triad(void) {
#pragma omp for
  for (long i = 0; i < N; i++) a[i] = b[i] + 3 * c[i];
}

int main(void) {
#pragma omp parallel for
  for (long i = 0; i < N; i++) a[i] = 0, b[i] = 1, c[i] = 2;
  for (int step = 0; step < 10; step++) {
#pragma omp parallel
    triad();
  }
  return a[N / 2] != 7;
}
