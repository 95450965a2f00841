#include <webp/decode.h>
#include <webp/encode.h>

#include "sample.h"

enum { SIDE = 320, STRIDE = 3 * SIDE };

static void decode(const uint8_t *file, size_t size) {
  int width, height;
  const uint8_t *pixels = WebPDecodeRGB(file, size, &width, &height);
  REQUIRE(pixels);
  print_checksum("file", file, size);
  print_checksum("pixels", pixels, 3 * width * height);
}

int main(void) {
  static uint8_t pixels[SIDE][STRIDE];
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < STRIDE; x++) pixels[y][x] = (x * x / 9 + y * y) / (200 + x % 3 * 90) + random_below(12);
  uint8_t *file;
  size_t size = WebPEncodeRGB(*pixels, SIDE, SIDE, STRIDE, 80, &file);
  decode(file, size);
  size = WebPEncodeLosslessRGB(*pixels, SIDE / 2, SIDE / 2, STRIDE, &file);
  decode(file, size);
}
