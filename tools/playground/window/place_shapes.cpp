#include "tools/playground/window/place_shapes.hpp"

#include <algorithm>
#include <array>

namespace surefoot::playground {
namespace {

constexpr Colour marker_colour = {0.10F, 0.12F, 0.16F};
constexpr std::array<Colour, 4> surface_colours = {{{0.70F, 0.92F, 1.00F, 0.7F},
                                                    {0.42F, 0.28F, 0.14F, 0.7F},
                                                    {0.25F, 0.25F, 0.30F, 0.7F},
                                                    {0.95F, 0.85F, 0.35F, 0.7F}}};
constexpr std::array<Colour, 5> volume_colours = {{{1.00F, 0.10F, 0.05F, 0.4F},
                                                   {0.85F, 0.15F, 0.90F, 0.3F},
                                                   {0.45F, 1.00F, 0.05F, 0.4F},
                                                   {0.55F, 0.28F, 0.05F, 0.5F},
                                                   {0.05F, 0.70F, 0.65F, 0.12F}}};

std::size_t colour_index(const Volume& volume) {
  if (volume.kill) return 0;
  if (!volume.teleport_to.empty()) return 1;
  if (volume.launch) return 2;
  return volume.ladder ? 3 : 4;
}

// A post with a flag that points the way the marker faces.
void add_flag(const Marker& marker, std::vector<Triangle>& triangles) {
  const Vec3 top = marker.position + Vec3{0, 1.5F, 0};
  for (const float turn : {0.0F, 90.0F}) {
    const Vec3 side = look_direction(marker.yaw + turn) * 0.05F;
    triangles.push_back({marker.position - side, marker.position + side, top});
  }
  triangles.push_back(
      {top, top - Vec3{0, 0.4F, 0}, top - Vec3{0, 0.2F, 0} + look_direction(marker.yaw) * 0.6F});
}

}  // namespace

std::vector<PlaceShape> place_shapes(const LevelDef& level, bool show_markers) {
  std::vector<PlaceShape> shapes = {{marker_colour}};
  if (show_markers) {
    for (const Marker& marker : level.markers) add_flag(marker, shapes[0].triangles);
  }

  const std::size_t first_surface = shapes.size();
  for (const Colour colour : surface_colours) shapes.push_back({colour});
  for (const SurfaceRun& run : level.surface_runs) {
    const auto index = static_cast<std::size_t>(
        std::ranges::find(level.surfaces, run.surface, &Surface::name) - level.surfaces.begin());
    auto& triangles = shapes[first_surface + index % surface_colours.size()].triangles;
    const auto covered = std::span(level.triangles).subspan(run.first, run.count);
    triangles.insert(triangles.end(), covered.begin(), covered.end());
  }

  const std::size_t first_volume = shapes.size();
  for (const Colour colour : volume_colours) shapes.push_back({colour});
  for (const Volume& volume : level.volumes) {
    auto& triangles = shapes[first_volume + colour_index(volume)].triangles;
    const std::vector<Triangle> outside = volume_triangles(volume);
    triangles.insert(triangles.end(), outside.begin(), outside.end());
  }
  std::erase_if(shapes, [](const PlaceShape& shape) { return shape.triangles.empty(); });
  return shapes;
}

}  // namespace surefoot::playground
