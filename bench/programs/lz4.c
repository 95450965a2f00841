#include <lz4hc.h>

#include "codec.h"

static size_t pack(int level, const void *from, size_t size, void *to, size_t room) {
  return level ? LZ4_compress_HC(from, to, size, room, level) : LZ4_compress_default(from, to, size, room);
}

static size_t unpack(const void *from, size_t size, void *to, size_t room) {
  return LZ4_decompress_safe(from, to, size, room);
}

int main(void) {
  round_trip(0, 3000000);
  round_trip(9, 3000000);
}
