#include <meshoptimizer.h>

#include <cmath>
#include <vector>

#include "sample.h"

struct Point {
  float x, y, z;
};

int main() {
  const unsigned side = 190;
  std::vector<Point> points;
  std::vector<unsigned> mesh;
  for (unsigned y = 0; y < side; y++)
    for (unsigned x = 0; x < side; x++) {
      unsigned at = points.size();
      points.push_back({float(x), float(y), 9 * std::sin(x / 9.f) * std::cos(y / 7.f) + random_below(99) / 200.f});
      if (x && y) mesh.insert(mesh.end(), {at, at - 1, at - side, at - side, at - 1, at - side - 1});
    }

  const float *positions = &points[0].x;
  while (mesh.size() > 3000) {
    unsigned *corners = mesh.data();
    meshopt_optimizeVertexCache(corners, corners, mesh.size(), points.size());
    meshopt_optimizeOverdraw(corners, corners, mesh.size(), positions, points.size(), sizeof(Point), 1.05f);
    mesh.resize(meshopt_simplify(corners, corners, mesh.size(), positions, points.size(), sizeof(Point),
                                 mesh.size() / 6 * 3, 1, 0, nullptr));
    print_checksum("mesh", mesh.data(), mesh.size() * sizeof(unsigned));
  }
}
