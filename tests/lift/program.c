// Reaches the C library's formatting, parsing, sorting, allocation and mathematics.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

int main(void) {
    enum { COUNT = 200 };
    double *values = malloc(COUNT * sizeof *values);
    unsigned long long state = 1;
    for (int i = 0; i < COUNT; i++) {
        char text[64];
        state = state * 6364136223846793005ull + 1442695040888963407ull;
        double x = (double)(state >> 40) / 4096;
        switch (state >> 61) {
        case 0: x = sin(x); break;
        case 1: x = exp(x / 100); // Falls through.
        case 2: x = -sqrt(x); break;
        case 3: x = fmod(x, 7); break;
        case 5: x = (float)log(x); break;
        }
        snprintf(text, sizeof text, i % 2 ? "%a" : "%.17g", x);
        values[i] = strtod(text, NULL);
    }
    qsort(values, COUNT, sizeof *values, ascending);
    for (int i = 0; i < COUNT; i++) printf("%3d %#x %12.6e\n", i, (int)fmod(values[i], 999), values[i]);
    puts("done");
}
