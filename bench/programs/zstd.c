#include <zstd.h>

#include "codec.h"

static size_t pack(int level, const void *from, size_t size, void *to, size_t room) {
  return ZSTD_compress(to, room, from, size, level);
}

static size_t unpack(const void *from, size_t size, void *to, size_t room) {
  return ZSTD_decompress(to, room, from, size);
}

int main(void) {
  round_trip(3, 1500000);
  round_trip(9, 600000);
  round_trip(17, 200000);
}
