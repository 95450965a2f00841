// The usual work on integers, in the small loops of a textbook.
#include "sample.h"

enum { COUNT = 50000, SIDE = 100, LETTERS = 700 };

static int numbers[COUNT], spare[COUNT];

static void sift_down(int *heap, int at, int size) {
  for (int child; (child = 2 * at + 1) < size; at = child) {
    if (child + 1 < size && heap[child + 1] > heap[child]) child++;
    if (heap[at] >= heap[child]) break;
    int kept = heap[at];
    heap[at] = heap[child], heap[child] = kept;
  }
}

static void merge_sort(int *items, int size) {
  if (size < 12) {
    for (int i = 1, j; i < size; i++) {
      int item = items[i];
      for (j = i; j > 0 && items[j - 1] > item; j--) items[j] = items[j - 1];
      items[j] = item;
    }
    return;
  }
  int half = size / 2, left = 0, right = half, done = 0;
  merge_sort(items, half), merge_sort(items + half, size - half);
  while (left < half) spare[done++] = right < size && items[right] < items[left] ? items[right++] : items[left++];
  for (int i = 0; i < done; i++) items[i] = spare[i];
}

static int sort_and_search(void) {
  int found = 0;
  for (int i = 0; i < COUNT; i++) numbers[i] = random_below(4 * COUNT);
  for (int i = COUNT / 2; i >= 0; i--) sift_down(numbers, i, COUNT);
  merge_sort(numbers, COUNT);
  for (int wanted = 0; wanted < COUNT; wanted += 3) {
    int low = 0, high = COUNT;
    while (low < high)
      if (numbers[(low + high) / 2] < wanted) low = (low + high) / 2 + 1;
      else high = (low + high) / 2;
    found += numbers[low] == wanted;
  }
  return found;
}

static int queens(int all, int columns, int rising, int falling) {
  int ways = columns == all;
  for (int free = all & ~(columns | rising | falling); free; free &= free - 1) {
    int bit = free & -free;
    ways += queens(all, columns | bit, (rising | bit) << 1, (falling | bit) >> 1);
  }
  return ways;
}

static int edit_distance(const char *a, const char *b) {
  for (int j = 0; j <= LETTERS; j++) spare[j] = j;
  for (int i = 1; i <= LETTERS; i++)
    for (int j = 1, diagonal = spare[0]++; j <= LETTERS; j++) {
      int best = diagonal + (a[i - 1] != b[j - 1]);
      if (spare[j] + 1 < best) best = spare[j] + 1;
      if (spare[j - 1] + 1 < best) best = spare[j - 1] + 1;
      diagonal = spare[j], spare[j] = best;
    }
  return spare[LETTERS];
}

static int shortest_paths(void) {
  static int far[SIDE][SIDE];
  for (int i = 0; i < SIDE; i++)
    for (int j = 0; j < SIDE; j++) far[i][j] = 1 + random_below(999);
  for (int k = 0; k < SIDE; k++)
    for (int i = 0; i < SIDE; i++)
      for (int j = 0; j < SIDE; j++)
        if (far[i][k] + far[k][j] < far[i][j]) far[i][j] = far[i][k] + far[k][j];
  return far[0][SIDE - 1];
}

static int number_theory(uint64_t modulus) {
  int tally = 0;
  memset(spare, 0, sizeof spare);
  for (int n = 2; n < COUNT; n++) {
    if (spare[n]) continue;
    for (int multiple = n; multiple < COUNT; multiple += n) spare[multiple]++;
    uint64_t power = 1, base = n;
    for (uint64_t exponent = modulus - 2; exponent; exponent >>= 1, base = base * base % modulus)
      if (exponent & 1) power = power * base % modulus;
    for (; power > 1; tally++) power = power % 2 ? 3 * power + 1 : power / 2;
    for (int a = n, b = tally, rest; b; a = b, b = rest) rest = a % b, tally ^= rest & 1;
  }
  return tally;
}

// A machine with a tape, which a switch drives.
static int run(const char *code) {
  uint8_t tape[16] = {0}, *cell = tape;
  for (const char *at = code, *loops[8], **loop = loops;; at++)
    switch (*at) {
      case '+': ++*cell; break;
      case '-': --*cell; break;
      case '>': cell++; break;
      case '<': cell--; break;
      case '[': *loop++ = at; break;
      case ']': *cell ? (void)(at = loop[-1]) : (void)loop--; break;
      default: return *cell;
    }
}

int main(int count, char **arguments) {
  const char *text = sample_text(8 * LETTERS);
  for (int round = 0; round < 5; round++) {
    int results[] = {sort_and_search(), queens((count << 10) - 1, 0, 0, 0), edit_distance(text, text + (round + 1) * LETTERS),
                     shortest_paths(), number_theory(1000000007 + round), run("-[>-[>+>+++<<-]<-]>>>+")};
    print_checksum("results", results, sizeof results);
  }
}
