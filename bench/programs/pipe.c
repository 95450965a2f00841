// Copies its input to its output, in the small blocks that C's own streams use.
#include <unistd.h>

int main(void) {
  char block[1024];
  for (ssize_t size; (size = read(0, block, sizeof block)) > 0;)
    if (write(1, block, size) != size) return 1;
}
