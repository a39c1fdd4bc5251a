/* One loop writes 32 MB at a time: a field in turn, or with SHRINK the first field and then a little of it. */
#define N 4000000
double fields[24][N];

__attribute__((noinline)) void fill(double *field, long n) {
#pragma omp parallel for
  for (long i = 0; i < n; i++) field[i] = i;
}

int main(void) {
#ifdef SHRINK
  for (int step = 0; step < 1003; step++) fill(fields[0], step < 3 ? N : 1000);
#else
  for (int step = 0; step < 96; step++) fill(fields[step % 24], N);
#endif
}
