#include <zlib.h>

#include "codec.h"

static size_t pack(int level, const void *from, size_t size, void *to, size_t room) {
  REQUIRE(compress2(to, &room, from, size, level) == Z_OK);
  return room;
}

static size_t unpack(const void *from, size_t size, void *to, size_t room) {
  REQUIRE(uncompress(to, &room, from, size) == Z_OK);
  return room;
}

int main(void) {
  round_trip(1, 1000000);
  round_trip(6, 1000000);
}
