// usage: gpu-copies to|from|map|alloc|pinned BYTES      The least of ten copies, maps or allocations of so many bytes.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *llvm_omp_target_alloc_host(size_t size, int device);

int main(int argc, char **argv) {
  for (int k = 1; k + 1 < argc; k += 2) {
    char what = argv[k][0];
    long n = atol(argv[k + 1]);
    char *v = what == 'p' ? llvm_omp_target_alloc_host(n, 0) : malloc(n);
    memset(v, 1, n);
    double least = 1e9;
#pragma omp target data map(to : v[:n]) if (what != 'm' && what != 'a')
    for (int round = 0; round < 10; round++) {
      double start = omp_get_wtime();
      if (what == 't' || what == 'p') {
#pragma omp target update to(v[:n])
      } else if (what == 'f') {
#pragma omp target update from(v[:n])
      } else if (what == 'm') {
#pragma omp target map(tofrom : v[:n])
        v[0] = 2;
      } else {
#pragma omp target data map(alloc : v[:n])
        {}
      }
      double time = omp_get_wtime() - start;
      if (time < least) least = time;
    }
    printf("%s %ld seconds %.9g\n", argv[k], n, least);
  }
}
