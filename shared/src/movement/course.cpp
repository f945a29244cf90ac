// The built-in course: a walled yard with an open middle, and something to try on every side.
#include "surefoot/mesh_level.hpp"

namespace surefoot {
namespace {

constexpr float half = 24;  // of the yard's width
constexpr float wall_height = 8;
constexpr float bedrock = -4;
constexpr float terrace = 2;

void add_block(LevelDef& def, Vec3 low, Vec3 high) {
  add_box(def, {(low + high) * 0.5F, high - low});
}

/// A wedge between two values of x, that rises from the ground at `foot_z` to `top_z`.
void add_ramp(LevelDef& def, float left, float right, float foot_z, float top_z, float low,
              float high) {
  const auto add_quad = [&](Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    def.triangles.push_back({a, b, c});
    def.triangles.push_back({a, c, d});
  };
  add_quad({left, low, foot_z}, {right, low, foot_z}, {right, high, top_z}, {left, high, top_z});
  for (const float x : {left, right}) {
    def.triangles.push_back({{x, low, foot_z}, {x, high, top_z}, {x, low, top_z}});
  }
}

/// The ground has a hole for the pool, from x = -12 to 12 and z = 12 to 20.
void add_yard(LevelDef& def) {
  add_block(def, {-half, bedrock, -half}, {half, 0, 12});
  add_block(def, {-half, bedrock, 20}, {half, 0, half});
  add_block(def, {-half, bedrock, 12}, {-12, 0, 20});
  add_block(def, {12, bedrock, 12}, {half, 0, 20});
  for (const float side : {-half - 1, half}) {
    add_block(def, {side, bedrock, -half - 1}, {side + 1, wall_height, half + 1});
    add_block(def, {-half, bedrock, side}, {half, wall_height, side + 1});
  }
}

/// Deep water with banks to climb, a beach along part of one side, and a ferry.
void add_pool(LevelDef& def) {
  add_block(def, {-12, bedrock, 12}, {12, -3, 20});
  add_ramp(def, -12, -4, 18, 12, -3, 0);
  def.water.push_back({{0, -1.65F, 16}, {24, 2.7F, 8}});
  def.platforms.push_back(
      {.size = {4, 3.2F, 4}, .path = {{0, -1.5F, 16}, {8, -1.5F, 16}}, .period = 10});
}

/// Stairs and ramps up to a terrace along the far wall, whose open ends are drops.
void add_terrace(LevelDef& def) {
  constexpr int stairs = 8;
  constexpr float tread = 0.5F;
  add_block(def, {-18, 0, -half}, {18, terrace, -18});
  for (int i = 1; i < stairs; ++i) {
    const float front = -18 + tread * static_cast<float>(stairs - i);
    add_block(def, {-4, 0, front - tread}, {4, terrace * static_cast<float>(i) / stairs, front});
  }
  add_ramp(def, -12, -4, -12.5F, -18, 0, terrace);  // 20 degrees
  add_ramp(def, 4, 10, -15.6F, -18, 0, terrace);    // 40 degrees
  add_ramp(def, 10, 14, -16.6F, -18, 0, terrace);   // 55 degrees: too steep
  // A lift that is a solid column, so that nobody gets under it.
  def.platforms.push_back(
      {.size = {4, 3, 4}, .path = {{-16, -1.4F, -16}, {-16, 0.5F, -16}}, .period = 8});
}

/// A slab on two walls, open at both ends.
void add_tunnel(LevelDef& def, float near_z, float far_z, float headroom) {
  add_block(def, {-18, headroom, far_z}, {-14, headroom + 0.3F, near_z});
  add_block(def, {-18, 0, far_z}, {-14, headroom, far_z + 0.4F});
  add_block(def, {-18, 0, near_z - 0.4F}, {-14, headroom, near_z});
}

void add_playthings(LevelDef& def) {
  def.platforms.push_back({.size = {6, 0.3F, 6}, .path = {{16, 0.15F, 4}}, .spin = 30});
  add_block(def, {14, 0, -8}, {18, 0.4F, -4});   // a step
  add_block(def, {18, 0, -10}, {22, 1.5F, -6});  // a ledge to jump to
  for (const float x : {-18.0F, 17.0F}) add_block(def, {x, 0, 15}, {x + 1, 3, 16});
}

void add_spawns(LevelDef& def) {
  def.spawns.push_back({{0, 0, 8}});
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 6; ++column) {
      const Vec3 at{4 * static_cast<float>(column) - 10, 0, 4 * static_cast<float>(row) - 8};
      def.spawns.push_back({at, 90 * static_cast<float>((row + column) % 4 - 1)});
    }
  }
  def.spawns.push_back({{0, terrace, -21}, 180});
}

}  // namespace

LevelDef builtin_course() {
  LevelDef def{.name = "course"};
  add_yard(def);
  add_pool(def);
  add_terrace(def);
  add_tunnel(def, 0, -8, 1.25F);   // the duct
  add_tunnel(def, 9, 1.5F, 0.8F);  // the crawl gap
  add_playthings(def);
  add_spawns(def);
  return def;
}

}  // namespace surefoot
