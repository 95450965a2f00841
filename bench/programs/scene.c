// The usual work on floats: springs between balls, a ray tracer, and filters for its picture.
#include <math.h>

#include "sample.h"

enum { BALLS = 12, SIDE = 96, TAPS = 9 };

typedef struct { float x, y, z; } Vector;
static struct { Vector centre, speed; float radius, shine; } balls[BALLS];
static float picture[SIDE][SIDE], blurred[SIDE][SIDE];

static Vector along(Vector from, Vector way, float far) {
  return (Vector){from.x + far * way.x, from.y + far * way.y, from.z + far * way.z};
}
static float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vector unit(Vector a) { return along((Vector){0}, a, 1 / sqrtf(dot(a, a))); }
static float uniform(void) { return random_below(2000) / 1000.0f - 1; }

static void move(float time) {
  for (int i = 0; i < BALLS; i++)
    for (int j = 0; j < i; j++) {
      Vector between = along(balls[j].centre, balls[i].centre, -1);
      float length = sqrtf(dot(between, between)), pull = time * (length - 3) / length;
      balls[i].speed = along(balls[i].speed, between, pull / balls[i].radius);
      balls[j].speed = along(balls[j].speed, between, -pull / balls[j].radius);
    }
  for (int i = 0; i < BALLS; i++) balls[i].centre = along(balls[i].centre, balls[i].speed, time);
}

static float trace(Vector from, Vector way, int bounces) {
  float nearest = 1e9f;
  int hit = -1;
  for (int i = 0; i < BALLS; i++) {
    Vector to = along(balls[i].centre, from, -1);
    float ahead = dot(to, way), inside = ahead * ahead - dot(to, to) + balls[i].radius * balls[i].radius;
    if (inside <= 0) continue;
    float far = ahead - sqrtf(inside);
    if (far > 1e-3f && far < nearest) nearest = far, hit = i;
  }
  if (hit < 0) return 0.3f + 0.2f * sinf(8 * way.x) * fabsf(way.y);
  Vector point = along(from, way, nearest), normal = unit(along(point, balls[hit].centre, -1));
  float light = fmaxf(0, dot(normal, (Vector){0.6f, 0.8f, 0}));
  if (bounces == 0) return light;
  return light + balls[hit].shine * (trace(point, along(way, normal, -2 * dot(way, normal)), bounces - 1) - light);
}

static void blur_and_turn(float from[SIDE][SIDE], float to[SIDE][SIDE], int taps) {
  float weights[TAPS];
  for (int k = 0; k < taps; k++) weights[k] = 0.3f * expf(-0.3f * (k - taps / 2) * (k - taps / 2));
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x + taps <= SIDE; x++) {
      float sum = 0;
      for (int k = 0; k < taps; k++) sum += weights[k] * from[y][x + k];
      to[x][y] = sum;
    }
}

static void dither(uint8_t *pixels) {
  for (int y = 0; y + 1 < SIDE; y++)
    for (int x = 1; x + 1 < SIDE; x++) {
      float wanted = picture[y][x], level = floorf(wanted * 15 + 0.5f), error = wanted - level / 15;
      pixels[y * SIDE + x] = level < 0 ? 0 : level > 15 ? 15 : (int)level;
      picture[y][x + 1] += error * 0.4375f, picture[y + 1][x - 1] += error * 0.1875f;
      picture[y + 1][x] += error * 0.3125f, picture[y + 1][x + 1] += error * 0.0625f;
    }
}

int main(int count, char **arguments) {
  static uint8_t pixels[SIDE * SIDE];
  for (int i = 0; i < BALLS; i++) {
    balls[i].centre = (Vector){2 * uniform(), 2 * uniform(), 6 + uniform()};
    balls[i].radius = 0.8f + uniform() / 4, balls[i].shine = fabsf(uniform());
  }
  for (int frame = 0; frame < 30; frame++) {
    for (int step = 0; step < 200; step++) move(1e-3f);
    for (int y = 0; y < SIDE; y++)
      for (int x = 0; x < SIDE; x++)
        picture[y][x] = trace((Vector){0}, unit((Vector){x - SIDE / 2, y - SIDE / 2, SIDE}), 3);
    blur_and_turn(picture, blurred, TAPS - frame % 4);
    blur_and_turn(blurred, picture, TAPS - frame % 4);
    dither(pixels);
    print_checksum("frame", pixels, sizeof pixels);
  }
}
