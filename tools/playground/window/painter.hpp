// The only code that speaks OpenGL: a shaded level, boxes, capsules and glows.
#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "surefoot/mesh_level.hpp"
#include "tools/playground/camera.hpp"
#include "tools/playground/tiles.hpp"

namespace surefoot::playground {

struct Colour {
  float red = 0, green = 0, blue = 0, opacity = 1;
};

/// What it holds goes with the window's OpenGL context.
class Painter {
 public:
  Status open(const LevelDef& level, bool show_markers);

  void begin(const Camera& camera, int width, int height);
  /// Slopes steeper than `max_slope`, in degrees, get the colour of walls.
  void level(float max_slope);
  /// The mesh of the level's platform with this index.
  void platform_mesh(std::size_t index, const Placement& at, Colour colour);
  /// The level's markers, and see-through colours for its surfaces and volumes.
  void places();
  void box(const Box& box, float yaw, Colour colour);
  void capsule(const Capsule& capsule, Colour colour);
  /// A ball that takes no light, and is faint at its edge.
  void glow(Vec3 center, float radius, Colour colour);
  /// A bar that takes no light, from `start` to `start + along`.
  void streak(Vec3 start, Vec3 along, float radius, Colour colour);
  /// A flat, soft-edged disc.
  void shadow(Vec3 center, Vec3 normal, float radius);
  /// Over all that has been drawn.
  void tint(Colour colour);
  /// Where a point is in the window: x and y are 0 to 1 from the top left. Nothing if it is
  /// outside.
  std::optional<Vec3> project(Vec3 point) const;

 private:
  enum class Surface { level, box, capsule, shadow, tint, glow };
  struct Mesh {
    unsigned array = 0;
    int corners = 0;
  };
  struct Shape {
    Vec3 origin;
    std::array<Vec3, 3> axes = {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
    float stretch = 0;  // how far the upper half is lifted off the lower
  };

  static Mesh upload(std::span<const Triangle> triangles);
  int uniform(const char* name) const;
  void prepare(const Mesh& mesh, Surface surface, const Shape& shape, Colour colour) const;
  bool in_sight(const Tile& tile) const;

  unsigned program_ = 0;
  Mesh level_, box_, ball_;
  std::vector<Mesh> platforms_;
  std::vector<std::pair<Mesh, Colour>> places_;
  std::vector<Tile> tiles_;
  Vec3 eye_, forward_;
  std::array<Vec3, 3> view_;   // right, up and forward, scaled to the edges of the view
  std::array<Vec3, 4> sides_;  // of the view, facing in
};

}  // namespace surefoot::playground
