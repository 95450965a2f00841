#include <pcre2.h>

#include "sample.h"

static void count_matches(const char *pattern, const char *text, size_t size) {
  int error, count = 0;
  size_t offset;
  pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, 0, &error, &offset, NULL);
  REQUIRE(code);
  pcre2_match_data *match = pcre2_match_data_create_from_pattern(code, NULL);
  for (size_t at = 0; pcre2_match(code, (PCRE2_SPTR)text, size, at, 0, match, NULL) > 0; count++)
    at = pcre2_get_ovector_pointer(match)[1];
  printf("%s: %d\n", pattern, count);
}

int main(void) {
  enum { SIZE = 120000 };
  const char *text = sample_text(SIZE);
  count_matches("\\b(\\w+)\\s+\\1\\b", text, SIZE);
  count_matches("[a-z]+(?:ton|ate|nie)\\s\\d{2,4}", text, SIZE);
  count_matches("(?im)^.*?THE(?!e).*$", text, SIZE);
}
