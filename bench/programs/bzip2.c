#include <bzlib.h>

#include "codec.h"

static size_t pack(int level, const void *from, size_t size, void *to, size_t room) {
  unsigned written = room;
  REQUIRE(BZ2_bzBuffToBuffCompress(to, &written, (char *)from, size, level, 0, 0) == BZ_OK);
  return written;
}

static size_t unpack(const void *from, size_t size, void *to, size_t room) {
  unsigned written = room;
  REQUIRE(BZ2_bzBuffToBuffDecompress(to, &written, (char *)from, size, 0, 0) == BZ_OK);
  return written;
}

int main(void) {
  round_trip(9, 700000);
}
