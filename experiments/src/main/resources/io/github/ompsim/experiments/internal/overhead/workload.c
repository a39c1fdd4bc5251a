// Makes a runtime send every kind of callback that a running program can, argv[1] times over.
#include <omp.h>
#include <stdlib.h>
#include "ompsim.h"

double data[64];

static void loops(void) {
  int sum = 0;
#pragma omp parallel
  {
#pragma omp for schedule(static) reduction(+ : sum)
    for (int i = 0; i < 16; i++) sum += i;
#pragma omp for schedule(dynamic)
    for (int i = 0; i < 32; i++) work(1 * US);
#pragma omp masked
    work(1 * US);
#pragma omp barrier
#pragma omp flush
  }
}

static void mutexes(void) {
  omp_lock_t lock;
  omp_nest_lock_t nest;
  omp_init_lock(&lock);
  omp_init_nest_lock(&nest);
#pragma omp parallel
  {
#pragma omp critical
    work(1 * US);
    omp_set_lock(&lock);
    omp_unset_lock(&lock);
    omp_set_nest_lock(&nest);
    omp_set_nest_lock(&nest);
    omp_unset_nest_lock(&nest);
    omp_unset_nest_lock(&nest);
  }
  omp_destroy_lock(&lock);
  omp_destroy_nest_lock(&nest);
}

static void tasks(void) {
#pragma omp parallel
#pragma omp single
  {
    for (int i = 0; i < 4; i++) {
#pragma omp task
      work(1 * US);
#pragma omp task depend(inout : data[0])
      work(1 * US);
    }
#pragma omp taskwait
#pragma omp taskgroup
#pragma omp task
    {
#pragma omp cancel taskgroup
    }
  }
}

int main(int argc, char **argv) {
  for (int round = atoi(argv[argc - 1]); round > 0; round--) {
    loops();
    mutexes();
    tasks();
#pragma omp target teams distribute parallel for map(data)
    for (int i = 0; i < 64; i++) data[i] = i;
  }
}
