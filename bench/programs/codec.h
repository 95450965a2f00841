// What every compressor's driver does: pack some text, unpack it and compare.
#pragma once
#include "sample.h"

// Each returns the number of bytes that it wrote to `to`.
static size_t pack(int level, const void *from, size_t size, void *to, size_t room);
static size_t unpack(const void *from, size_t size, void *to, size_t room);

static void round_trip(int level, size_t size) {
  char *text = sample_text(size), *packed = malloc(2 * size), *unpacked = malloc(size);
  size_t packed_size = pack(level, text, size, packed, 2 * size);
  print_checksum("packed", packed, packed_size);
  for (int round = 0; round < 4; round++) REQUIRE(unpack(packed, packed_size, unpacked, size) == size);
  REQUIRE(memcmp(text, unpacked, size) == 0);
  free(text), free(packed), free(unpacked);
}
