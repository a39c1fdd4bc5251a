// usage: gpu-kernels NAME...      The least of three runs of each kernel named, on arrays that are on the device.
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define W 4096
#define N (W * W)
#define KERNEL _Pragma("omp target teams distribute parallel for")
#define NEST _Pragma("omp target teams distribute parallel for collapse(2)")

struct particle {
  double x, y, z, u, v, w, mass, charge;
};

static void stencil(double *a, double *b) {
  NEST for (int i = 1; i < W - 1; i++)
    for (int j = 1; j < W - 1; j++)
      b[i * W + j] = 0.25 * (a[(i - 1) * W + j] + a[(i + 1) * W + j] + a[i * W + j - 1] + a[i * W + j + 1]);
}

static void heat(double *a, double *b) {
#pragma omp target teams distribute parallel for collapse(3)
  for (int i = 1; i < 255; i++)
    for (int j = 1; j < 255; j++)
      for (int k = 1; k < 255; k++) {
        int at = (i * 256 + j) * 256 + k;
        b[at] = 0.4 * a[at] + 0.1 * (a[at - 1] + a[at + 1] + a[at - 256] + a[at + 256] + a[at - 65536] + a[at + 65536]);
      }
}

static void transpose(double *a, double *b) {
  NEST for (int i = 0; i < W; i++)
    for (int j = 0; j < W; j++) b[j * W + i] = a[i * W + j];
}

static void product(double *a, double *b, double *c) {
  NEST for (int i = 0; i < 2048; i++)
    for (int j = 0; j < 2048; j++) {
      double sum = 0;
      for (int k = 0; k < 2048; k++) sum += a[i * 2048 + k] * b[k * 2048 + j];
      c[i * 2048 + j] = sum;
    }
}

static void rows(double *a, double *b, double *c) {
  KERNEL for (int i = 0; i < W; i++) {
    double sum = 0;
    for (int j = 0; j < W; j++) sum += a[i * W + j] * b[j];
    c[i] = sum;
  }
}

static void inner(double *a, double *b, double *c) {
#pragma omp target teams distribute
  for (int i = 0; i < W; i++) {
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int j = 0; j < W; j++) sum += a[i * W + j] * b[j];
    c[i] = sum;
  }
}

static void bodies(double *a, double *b, double *c) {
  KERNEL for (int i = 0; i < 65536; i++) {
    double force = 0;
    for (int j = 0; j < 8192; j++) {
      double dx = a[j] - a[i], dy = b[j] - b[i], square = dx * dx + dy * dy + 0.01;
      force += dx / (square * sqrt(square));
    }
    c[i] = force;
  }
}

static void polynomial(double *a, double *b) {
  KERNEL for (int i = 0; i < N; i++) {
    double x = a[i], y = 1;
    for (int k = 0; k < 256; k++) y = y * x + 0.5;
    b[i] = y;
  }
}

static void floats(double *a, double *b) {
  KERNEL for (int i = 0; i < N; i++) {
    float x = (float)a[i], y = 1;
    for (int k = 0; k < 256; k++) y = y * x + 0.5f;
    b[i] = y;
  }
}

static void functions(double *a, double *b) {
  KERNEL for (int i = 0; i < N; i++) {
    double x = a[i];
    for (int k = 0; k < 8; k++) x = exp(-x) + log(x + 2) * sin(x);
    b[i] = x;
  }
}

static void quotients(double *a, double *b) {
  KERNEL for (int i = 0; i < N; i++) {
    double x = a[i];
    for (int k = 0; k < 32; k++) x = (x + 2) / (x + 1);
    b[i] = x;
  }
}

static void divergent(double *a, double *b) {
  KERNEL for (int i = 0; i < N / 4; i++) {
    double x = a[i], y = 1;
    for (int k = 0; k < (i % 32 == 0 ? 1024 : 16); k++) y = y * x + 0.5;
    b[i] = y;
  }
}

static void escape(double *b) {
  NEST for (int i = 0; i < 1024; i++)
    for (int j = 0; j < 1024; j++) {
      double re = j / 400.0 - 2, im = i / 400.0 - 1.28, x = 0, y = 0;
      int k = 0;
      for (; k < 500 && x * x + y * y < 4; k++) {
        double next = x * x - y * y + re;
        y = 2 * x * y + im;
        x = next;
      }
      b[i * 1024 + j] = k;
    }
}

static void gather(double *a, double *b, int *index) {
  KERNEL for (int i = 0; i < N; i++) b[i] = a[index[i]];
}

static void sparse(double *a, double *b, double *c, int *index) {
  KERNEL for (int i = 0; i < N / 16; i++) {
    double sum = 0;
    for (int k = 16 * i; k < 16 * i + 16; k++) sum += a[k] * b[index[k] / 16];
    c[i] = sum;
  }
}

static void particles(struct particle *p) {
  KERNEL for (int i = 0; i < N / 2; i++) p[i].x += 0.01 * p[i].u;
}

static void counter(double *a, double *b) {
  KERNEL for (int i = 0; i < N / 16; i++) {
#pragma omp atomic
    b[0] += a[i];
  }
}

static void histogram(double *b, int *index) {
  KERNEL for (int i = 0; i < N; i++) {
#pragma omp atomic
    b[index[i] % 4096] += 1;
  }
}

static void scatter(double *b, int *index) {
  KERNEL for (int i = 0; i < N; i++) {
#pragma omp atomic
    b[index[i]] += 1;
  }
}

static void small(double *a, double *b) {
  for (int step = 0; step < 100; step++) {
    KERNEL for (int i = 0; i < 1 << 19; i++) b[i] += 2 * a[i];
  }
}

static void serial(double *a, double *b) {
#pragma omp target
  for (int i = 0; i < 65536; i++) b[i] += 2 * a[i];
}

static int run(const char *name, double *a, double *b, double *c, int *index, struct particle *p) {
  if (!strcmp(name, "stencil")) stencil(a, b);
  else if (!strcmp(name, "heat")) heat(a, b);
  else if (!strcmp(name, "transpose")) transpose(a, b);
  else if (!strcmp(name, "product")) product(a, b, c);
  else if (!strcmp(name, "rows")) rows(a, b, c);
  else if (!strcmp(name, "inner")) inner(a, b, c);
  else if (!strcmp(name, "bodies")) bodies(a, b, c);
  else if (!strcmp(name, "polynomial")) polynomial(a, b);
  else if (!strcmp(name, "floats")) floats(a, b);
  else if (!strcmp(name, "functions")) functions(a, b);
  else if (!strcmp(name, "quotients")) quotients(a, b);
  else if (!strcmp(name, "divergent")) divergent(a, b);
  else if (!strcmp(name, "escape")) escape(b);
  else if (!strcmp(name, "gather")) gather(a, b, index);
  else if (!strcmp(name, "sparse")) sparse(a, b, c, index);
  else if (!strcmp(name, "particles")) particles(p);
  else if (!strcmp(name, "counter")) counter(a, b);
  else if (!strcmp(name, "histogram")) histogram(b, index);
  else if (!strcmp(name, "scatter")) scatter(b, index);
  else if (!strcmp(name, "small")) small(a, b);
  else if (!strcmp(name, "serial")) serial(a, b);
  else return 0;
  return 1;
}

int main(int argc, char **argv) {
  double *a = malloc(N * sizeof *a), *b = malloc(N * sizeof *b), *c = calloc(N, sizeof *c);
  int *index = malloc(N * sizeof *index);
  struct particle *p = calloc(N / 2, sizeof *p);
  for (int i = 0; i < N; i++) {
    a[i] = b[i] = i % 1000 / 1024.0;
    index[i] = (int)((i * 2654435761u ^ (i * 40503u) >> 7) % N);
  }
#pragma omp target enter data map(to : a[:N], b[:N], c[:N], index[:N], p[:N / 2])
  for (int k = 1; k < argc; k++) {
    double least = 1e9;
    for (int round = 0; round < 3; round++) {
      double start = omp_get_wtime();
      if (!run(argv[k], a, b, c, index, p)) return 2;
      least = fmin(least, omp_get_wtime() - start);
    }
    printf("%s seconds %.9g\n", argv[k], least);
  }
}
