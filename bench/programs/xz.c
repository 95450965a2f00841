#include <lzma.h>

#include "codec.h"

static size_t pack(int level, const void *from, size_t size, void *to, size_t room) {
  size_t written = 0;
  REQUIRE(lzma_easy_buffer_encode(level, LZMA_CHECK_CRC64, NULL, from, size, to, &written, room) == LZMA_OK);
  return written;
}

static size_t unpack(const void *from, size_t size, void *to, size_t room) {
  uint64_t limit = UINT64_MAX;
  size_t read = 0, written = 0;
  REQUIRE(lzma_stream_buffer_decode(&limit, 0, NULL, from, &read, size, to, &written, room) == LZMA_OK);
  return written;
}

int main(void) {
  round_trip(1, 300000);
  round_trip(6, 300000);
}
