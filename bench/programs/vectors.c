// Floats in vectors, as a compiler makes them of loops and as people write them.
#include <wasm_simd128.h>

#include "sample.h"

enum { WIDTH = 128, SAMPLES = 4096, TAPS = 16 };

static float weights[WIDTH][WIDTH], neurons[2][WIDTH], sound[SAMPLES + TAPS], filtered[SAMPLES];
static double heat[2][SAMPLES];

static float uniform(void) { return random_below(2000) / 1000.0f - 1; }

static void layer(const float *in, float *restrict out) {
  for (int j = 0; j < WIDTH; j++) out[j] = 0.1f;
  for (int i = 0; i < WIDTH; i++)
    for (int j = 0; j < WIDTH; j++) out[j] += in[i] * weights[i][j];
  for (int j = 0; j < WIDTH; j++) out[j] = out[j] > 0 ? out[j] / (1 + out[j]) : 0;
}

static void filter(const float *taps) {
  for (int i = 0; i < SAMPLES; i += 4) {
    __f32x4 sum = {0};
    for (int k = 0; k < TAPS; k++) sum += (__f32x4)wasm_v128_load(sound + i + k) * taps[k];
    wasm_v128_store(filtered + i, wasm_f32x4_pmin(wasm_f32x4_pmax(sum, wasm_f32x4_splat(-1)), wasm_f32x4_splat(1)));
  }
}

static void diffuse(const double *in, double *restrict out) {
  for (int i = 1; i + 1 < SAMPLES; i++) out[i] = in[i] + 0.3 * (in[i - 1] - 2 * in[i] + in[i + 1]) + 1e-3 * filtered[i];
}

// Four particles bounce in a ball until one of them has come to rest.
static __i32x4 bounces(__f32x4 x, __f32x4 y) {
  __f32x4 dx = y * 0.1f, dy = x * x * 0.05f;
  __i32x4 count = {0};
  while (wasm_i32x4_all_true(dx * dx + dy * dy > 1e-7f)) {
    __f32x4 next_x = x + dx, next_y = y + dy, far = wasm_f32x4_sqrt(next_x * next_x + next_y * next_y);
    __i32x4 outside = far >= 1;
    __f32x4 push = (__f32x4)wasm_v128_and(outside, 2 * (dx * next_x + dy * next_y) / (far * far));
    dx = (dx - push * next_x) * 0.99f, dy = (dy - push * next_y) * 0.99f;
    x = wasm_v128_bitselect(x, next_x, outside), y = wasm_v128_bitselect(y, next_y, outside);
    count -= outside;
  }
  return count;
}

int main(void) {
  static int16_t levels[SAMPLES];
  __i32x4 total = {0};
  for (int i = 0; i < WIDTH * WIDTH; i++) weights[i / WIDTH][i % WIDTH] = uniform();
  for (int i = 0; i < SAMPLES + TAPS; i++) sound[i] = uniform();
  for (int round = 0; round < 500; round++) {
    layer(neurons[0], neurons[1]), layer(neurons[1], neurons[0]);
    filter(neurons[0] + round % (WIDTH - TAPS));
    diffuse(heat[0], heat[1]), diffuse(heat[1], heat[0]);
    for (int i = 0; i < SAMPLES; i++) levels[i] = levels[i] / 2 + (int)(filtered[i] * 9000);
    for (int i = 0; i < 64; i += 8)
      total += bounces((__f32x4)wasm_v128_load(sound + round + i) / 2, (__f32x4)wasm_v128_load(filtered + i) / 2);
  }
  print_checksum("levels", levels, sizeof levels);
  print_checksum("heat", heat, sizeof heat);
  print_checksum("bounces", &total, sizeof total);
}
