/* Prints an ICV at each chunk. */
#include "common.h"

int omp_get_max_threads(void);

static void on_dispatch(void) { printf("%d ", omp_get_max_threads()); }

static int setup(void) { return ON(dispatch); }

static void finish(void) {}
