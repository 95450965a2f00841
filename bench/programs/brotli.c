#include <brotli/decode.h>
#include <brotli/encode.h>

#include "codec.h"

static size_t pack(int level, const void *from, size_t size, void *to, size_t room) {
  REQUIRE(BrotliEncoderCompress(level, BROTLI_DEFAULT_WINDOW, BROTLI_MODE_TEXT, size, from, &room, to));
  return room;
}

static size_t unpack(const void *from, size_t size, void *to, size_t room) {
  REQUIRE(BrotliDecoderDecompress(size, from, &room, to) == BROTLI_DECODER_RESULT_SUCCESS);
  return room;
}

int main(void) {
  round_trip(5, 700000);
  round_trip(11, 40000);
}
