// Small levels for tests, and a slow, plain measure of distance that shares no code with the mesh.
#pragma once

#include <iosfwd>

#include "surefoot/mesh_level.hpp"

namespace surefoot {

std::ostream& operator<<(std::ostream& out, Vec3 a);

namespace test {

struct Corner {
  float z, y;
};

void add_quad(LevelDef& def, Vec3 a, Vec3 b, Vec3 c, Vec3 d);
void add_block(LevelDef& def, Vec3 low, Vec3 high);
/// Strips 200 m wide that join the corners, across the path of a character that walks along -Z.
LevelDef profile(std::initializer_list<Corner> corners, LevelDef def = {});
LevelDef flat();
/// Flat up to z = -3, then sloping.
LevelDef ramp(float degrees);
/// Flat up to z = -3, then a sheer rise or drop.
LevelDef ledge(float height);
/// Flat, with a roof from z = -3 to -9.
LevelDef roofed(float headroom);
LevelDef with_platform(const Platform& platform, LevelDef def = flat());
/// A floor strewn with triangles of all sizes, some of them degenerate or doubled.
LevelDef soup(std::uint64_t seed, int triangles, Vec3 center = {});
LevelDef transformed(LevelDef def, Vec3 scale, Vec3 offset);

/// From the capsule's surface to the nearest triangle; negative inside.
double clearance(const LevelDef& def, const Capsule& capsule);
bool crosses_surface(const LevelDef& def, Vec3 from, Vec3 to);

}  // namespace test
}  // namespace surefoot
