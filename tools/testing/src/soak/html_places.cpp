#include "tools/testing/src/soak/html_places.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include "surefoot/mesh_level.hpp"
#include "tools/testing/src/soak/html.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t max_drawn = 300;
constexpr Name marker_colour = "#111827";

struct Style {
  Name text, colour;
};
constexpr std::array<Style, 5> styles = {{{"kill zone", "#991b1b"},
                                          {"teleporter", "#c026d3"},
                                          {"launch pad", "#65a30d"},
                                          {"ladder", "#78350f"},
                                          {"other volume", "#0d9488"}}};

const Style& style_of(const Volume& volume) {
  if (volume.kill) return styles[0];
  if (!volume.teleport_to.empty()) return styles[1];
  if (volume.launch) return styles[2];
  return volume.ladder ? styles[3] : styles[4];
}

// The convex outline from above, by a monotone chain.
std::vector<Vec3> outline(const Volume& volume) {
  std::vector<Vec3> points;
  for (const auto& [a, b, c] : volume_triangles(volume)) points.insert(points.end(), {a, b, c});
  std::ranges::sort(points, {}, [](Vec3 at) { return std::tuple{at.x, at.z}; });
  std::vector<Vec3> chain;
  for (int side = 0; side < 2 && !points.empty(); ++side) {
    const std::size_t start = chain.size();
    for (const Vec3 at : points) {
      while (chain.size() >= start + 2 &&
             cross(chain.back() - chain[chain.size() - 2], at - chain.back()).y <= 0) {
        chain.pop_back();
      }
      chain.push_back(at);
    }
    chain.pop_back();
    std::ranges::reverse(points);
  }
  return chain;
}

bool is_near(const Area& area, Vec3 at, float reach) {
  return at.x + reach >= area.x && at.x - reach <= area.x + area.width && at.z + reach >= area.z &&
         at.z - reach <= area.z + area.depth;
}

float reach_of(const Volume& volume) {
  float reach = length(volume.size) / 2;
  for (const Vec3 point : volume.points) reach = std::max(reach, length(point));
  return reach;
}

}  // namespace

std::string places_svg(const Level& level, const Area& area, float scale) {
  const auto on_map = [&](Vec3 at) {
    return fmt::format("{:.1f},{:.1f} ", (at.x - area.x) * scale, (at.z - area.z) * scale);
  };
  std::string svg;
  for (std::size_t i = 0, drawn = 0; level.mesh && i < level.mesh->volumes.size(); ++i) {
    const Volume& volume = level.mesh->volumes[i];
    if (!is_near(area, volume.center, reach_of(volume))) continue;
    if (++drawn > max_drawn) break;
    std::string points;
    for (const Vec3 corner : outline(volume)) points += on_map(corner);
    const Style& style = style_of(volume);
    svg += fmt::format(
        "\n<polygon points=\"{0}\" fill=\"{1}\" fill-opacity=\".25\" stroke=\"{1}\" "
        "stroke-width=\"1.5\"><title>{2}: {3}</title></polygon>",
        points, style.colour, style.text, html_text(volume.name));
  }
  for (std::size_t drawn = 0; const Marker& marker : level.markers) {
    if (!is_near(area, marker.position, 0)) continue;
    if (++drawn > max_drawn) break;
    // An arrowhead that points the way it faces.
    std::string points;
    for (const float turn : {0.0F, 140.0F, -140.0F}) {
      points += on_map(marker.position + look_direction(marker.yaw + turn) * (7 / scale));
    }
    svg += fmt::format("\n<polygon points=\"{}\" fill=\"{}\"><title>marker: {}</title></polygon>",
                       points, marker_colour, html_text(marker.name));
  }
  return svg;
}

std::string places_keys(const Level& level) {
  std::string keys;
  for (const Style& style : styles) {
    const auto has_style = [&](const Volume& volume) { return &style_of(volume) == &style; };
    if (level.mesh && std::ranges::any_of(level.mesh->volumes, has_style)) {
      keys += html_key(style.colour, style.text);
    }
  }
  return level.markers.empty() ? keys : keys + html_key(marker_colour, "marker");
}

}  // namespace surefoot::detail
