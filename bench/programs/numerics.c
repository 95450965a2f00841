// The usual work on doubles: linear algebra, a transform, a differential equation and statistics.
#include <math.h>

#include "sample.h"

enum { N = 96, POINTS = 4096 };

static double uniform(void) { return random_below(1 << 30) * 0x1p-30; }

static double a[N][N], factor[N][N], x[N], r[N], p[N], q[N];

static double dot(const double *u, const double *v, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++) sum += u[i] * v[i];
  return sum;
}

static void positive_definite(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) factor[i][j] = uniform() - 0.5;
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      a[i][j] = i == j;
      for (int k = 0; k < N; k++) a[i][j] += factor[i][k] * factor[k][j] * factor[j][k] * 1e-2;
    }
  for (int i = 0; i < N; i++)
    for (int j = 0; j < i; j++) a[i][j] = a[j][i] = (a[i][j] + a[j][i]) / 2;
}

static double cholesky(void) {
  double log_determinant = 0;
  for (int i = 0; i < N; i++) {
    for (int j = 0; j < i; j++) factor[i][j] = (a[i][j] - dot(factor[i], factor[j], j)) / factor[j][j];
    factor[i][i] = sqrt(a[i][i] - dot(factor[i], factor[i], i));
    log_determinant += 2 * log(factor[i][i]);
  }
  return log_determinant;
}

static double conjugate_gradients(void) {
  for (int i = 0; i < N; i++) x[i] = 0, r[i] = p[i] = 1.0 / (i + 1);
  for (double before = dot(r, r, N), after; before > 1e-24; before = after) {
    for (int i = 0; i < N; i++) q[i] = dot(a[i], p, N);
    double step = before / dot(p, q, N);
    for (int i = 0; i < N; i++) x[i] += step * p[i], r[i] -= step * q[i];
    after = dot(r, r, N);
    for (int i = 0; i < N; i++) p[i] = r[i] + after / before * p[i];
  }
  return x[0];
}

static double eliminate(void) {
  for (int k = 0; k < N; k++) {
    int pivot = k;
    for (int i = k; i < N; i++)
      if (fabs(a[i][k]) > fabs(a[pivot][k])) pivot = i;
    for (int j = 0; j < N; j++) {
      double kept = a[k][j];
      a[k][j] = a[pivot][j], a[pivot][j] = kept;
    }
    for (int i = k + 1; i < N; i++) {
      a[i][k] /= a[k][k];
      for (int j = k + 1; j < N; j++) a[i][j] -= a[i][k] * a[k][j];
    }
  }
  return a[N - 1][N - 1];
}

static double fourier(void) {
  static double re[POINTS], im[POINTS];
  for (int i = 0; i < POINTS; i++) re[i] = cos(i * 0.3) * exp(-i * 1e-3), im[i] = atan(uniform());
  for (int half = POINTS / 2; half > 0; half /= 2) {
    double turn_re = cos(M_PI / half), turn_im = -sin(M_PI / half), c = 1, s = 0;
    for (int k = 0; k < half; k++) {
      for (int i = k; i < POINTS; i += 2 * half) {
        double u = re[i] - re[i + half], v = im[i] - im[i + half];
        re[i] += re[i + half], im[i] += im[i + half];
        re[i + half] = u * c - v * s, im[i + half] = u * s + v * c;
      }
      double next = c * turn_re - s * turn_im;
      s = c * turn_im + s * turn_re, c = next;
    }
  }
  return hypot(re[5], im[5]);
}

static double lorenz(void) {
  double u = 1, v = uniform(), w = 20, highest = 0;
  for (int step = 0; step < 40000; step++) {
    double du = 10 * (v - u), dv = u * (28 - w) - v, dw = u * v - 8.0 / 3 * w;
    u += 1e-3 * du, v += 1e-3 * dv, w += 1e-3 * dw;
    if (u * u + v * v > highest) highest = u * u + v * v;
  }
  return highest;
}

static double variance_of_normals(void) {
  double mean = 0, squares = 0;
  int count = 0;
  while (count < 10000) {
    double u = 2 * uniform() - 1, v = 2 * uniform() - 1, s = u * u + v * v;
    if (s >= 1 || s == 0) continue;
    double sample = u * sqrt(-2 * log(s) / s), delta = sample - mean;
    mean += delta / ++count, squares += delta * (sample - mean);
  }
  return pow(squares / count, 0.7);
}

int main(void) {
  for (int round = 0; round < 16; round++) {
    positive_definite();
    double results[] = {cholesky(), conjugate_gradients(), eliminate(), fourier(), lorenz(), variance_of_normals()};
    print_checksum("results", results, sizeof results);
  }
}
