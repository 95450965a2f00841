#include <math.h>
#include <opus.h>

#include "sample.h"

enum { RATE = 48000, FRAME = 960, FRAMES = 120 };

static void round_trip(int application, int bitrate) {
  OpusEncoder *encoder = opus_encoder_create(RATE, 1, application, NULL);
  OpusDecoder *decoder = opus_decoder_create(RATE, 1, NULL);
  opus_encoder_ctl(encoder, OPUS_SET_BITRATE(bitrate));
  static opus_int16 sound[FRAMES][FRAME];
  for (int frame = 0; frame < FRAMES; frame++) {
    for (int at = 0; at < FRAME; at++) sound[frame][at] = 8000 * sinf(at * (0.02f + frame / 2e3f)) + random_below(900);
    unsigned char packet[1500];
    int size = opus_encode(encoder, sound[frame], FRAME, packet, sizeof packet);
    REQUIRE(opus_decode(decoder, packet, size, sound[frame], FRAME, 0) == FRAME);
  }
  print_checksum("sound", sound, sizeof sound);
}

int main(void) {
  round_trip(OPUS_APPLICATION_VOIP, 16000);
  round_trip(OPUS_APPLICATION_AUDIO, 96000);
}
