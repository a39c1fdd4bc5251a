/* Two passes over an image that fits the last cache, with a serial step between them. */
#define STEPS 20
#include "timed.h"

enum { H = 500, W = 800 };
static float image[H][W], half[H][W];

static double run(int steps) {
  for (int y = 0; y < H; y++)
    for (int x = 0; x < W; x++) image[y][x] = (float)(hash(y * W + x) & 255);
  for (int step = 0; step < steps; step++) {
#pragma omp parallel for schedule(runtime)
    for (int y = 0; y < H; y++)
      for (int x = 2; x < W - 2; x++) half[y][x] = sqrtf(image[y][x - 2] * image[y][x + 2] + image[y][x]);
    for (int x = 0; x < W; x++) half[0][x] = half[H - 1][x] = half[H / 2][x];
#pragma omp parallel for schedule(runtime)
    for (int y = 1; y < H - 1; y++)
      for (int x = 0; x < W; x++) image[y][x] = (half[y - 1][x] + half[y][x] + half[y + 1][x]) / 3;
  }
  return image[H / 2][W / 2];
}
