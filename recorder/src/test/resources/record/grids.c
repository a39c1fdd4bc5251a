/* One loop serves six grids, each an eighth of the next finer one. */
#define N (1 << 24)
double a[N], b[N], c[N];

__attribute__((noinline)) static void smooth(long n) {
#pragma omp parallel for
  for (long i = 0; i < n; i++) a[i] = b[i] + 3 * c[i];
}

int main(void) {
#pragma omp parallel for
  for (long i = 0; i < N; i++) a[i] = 0, b[i] = 1, c[i] = 2;
  for (int cycle = 0; cycle < 10; cycle++)
#ifdef DOWN
    for (long n = N; n >= N >> 15; n /= 8) smooth(n);
#else
    for (long n = N >> 15; n <= N; n *= 8) smooth(n);
#endif
  return a[N / 2] != 7;
}
