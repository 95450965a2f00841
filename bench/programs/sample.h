// Deterministic input and a checksum, shared by the drivers.
#pragma once
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "failed: %s\n", #condition), exit(1)))

static inline uint32_t random_below(uint32_t limit) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(state >> 33) % limit;
}

// `size` bytes and a NUL: lines of numbers and made-up words, a few of them very common.
static inline char *sample_text(size_t size) {
  enum { WORDS = 4096, LONGEST = 10 };
  static char words[WORDS][LONGEST + 1];
  for (int word = 0; word < WORDS; word++)
    for (int letter = 2 + random_below(LONGEST - 2); letter >= 0; letter--)
      words[word][letter] = "etaoinshrdlcumwfgypbvkjxqz"[random_below(1 + random_below(26))];

  char *text = (char *)malloc(size + LONGEST + 2);
  for (char *end = text; end < text + size;) {
    if (random_below(20) == 0)
      for (int digits = 1 + random_below(5); digits > 0; digits--) *end++ = '0' + random_below(10);
    else
      end = stpcpy(end, words[random_below(1 + random_below(1 + random_below(WORDS)))]);
    *end++ = random_below(12) ? ' ' : '\n';
  }
  text[size] = 0;
  return text;
}

static inline void print_checksum(const char *what, const void *bytes, size_t size) {
  uint32_t sum = 0;
  for (size_t at = 0; at < size; at++) sum = sum * 31 + ((const uint8_t *)bytes)[at];
  printf("%s: %zu bytes, checksum %08x\n", what, size, sum);
}
