// The report's maps: one of all the kept paths, and close-ups of the gravest corrections.
#include <fmt/format.h>

#include <algorithm>

#include "tools/testing/src/soak/floor_plan.hpp"
#include "tools/testing/src/soak/html.hpp"
#include "tools/testing/src/soak/html_places.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t max_close_ups = 4;
constexpr float close_up_metres = 10;
constexpr float least_map_metres = 24;
/// A game may teleport a character anywhere, but no level reaches past this.
constexpr float farthest = 200'000;
constexpr Name predicted_colour = "#f59e0b";
constexpr Name true_colour = "#1d4ed8";

struct CauseStyle {
  Name text, colour;
};
constexpr std::array<CauseStyle, cause_count> cause_styles = {{{"unexplained", "#dc2626"},
                                                               {"a late request", "#db2777"},
                                                               {"a late world change", "#0891b2"},
                                                               {"filled ticks", "#7e22ce"},
                                                               {"an effect", "#a16207"},
                                                               {"a server edit", "#15803d"}}};

struct Map {
  Area area;
  float units = 0;  // across the drawing
  int pixels = 0;   // along the floor plan

  float scale() const { return units / area.width; }
  float x(Vec3 at) const { return (at.x - area.x) * scale(); }
  float y(Vec3 at) const { return (at.z - area.z) * scale(); }
};

std::string base64(Name bytes) {
  constexpr Name digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const Name group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      bits = bits << 8 | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
  }
  return text;
}

std::string path(const Map& map, const std::vector<PathPoint>& points, Name colour, float width) {
  std::string line;
  const PathPoint* before = nullptr;
  for (const PathPoint& point : points) {
    const bool joined = before != nullptr && before->teleports == point.teleports;
    if (joined && before->feet == point.feet) continue;
    line +=
        fmt::format("{}{:.1f} {:.1f}", joined ? ' ' : 'M', map.x(point.feet), map.y(point.feet));
    before = &point;
  }
  return fmt::format(R"(<path stroke="{}" stroke-width="{}" d="{}"/>)", colour, width, line);
}

std::vector<Vec3> footholds(std::span<const Stretch> stretches) {
  std::vector<Vec3> feet;
  for (const bool airborne : {false, true}) {
    for (const Stretch& stretch : stretches) {
      for (const PathPoint& point : stretch.actual) {
        if (point.airborne == airborne) feet.push_back(point.feet);
      }
    }
    if (!feet.empty()) break;
  }
  return feet;
}

std::string draw(const World& world, const Map& map, std::span<const Stretch> stretches) {
  const float height = map.area.depth * map.scale();
  std::string svg = fmt::format(
      R"(<svg class="map" viewBox="0 0 {0:.0f} {1:.0f}" role="img" aria-label="Paths from above">)"
      R"(<image width="{0:.0f}" height="{1:.0f}" preserveAspectRatio="none" )"
      R"(href="data:image/bmp;base64,{2}"/>)",
      map.units, height, base64(floor_plan(world, map.area, footholds(stretches), map.pixels)));
  svg += places_svg(*world.level, map.area, map.scale());
  for (const Stretch& stretch : stretches) {
    svg +=
        fmt::format("\n<g><title>client {}, from {}</title>{}{}</g>", stretch.client,
                    clock_text(stretch.start), path(map, stretch.predicted, predicted_colour, 1.7F),
                    path(map, stretch.actual, true_colour, 1.9F));
  }
  // The gravest go last, on top.
  for (std::size_t i = stretches.size(); i-- > 0;) {
    for (const Mark& mark : stretches[i].marks) {
      svg += fmt::format(
          "\n<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"4.5\" fill=\"{}\"><title>client {}, {}</title>"
          "</circle>",
          map.x(mark.feet), map.y(mark.feet),
          cause_styles[static_cast<std::size_t>(mark.cause)].colour, stretches[i].client,
          html_text(mark.explanation));
    }
  }
  const double bar = round_up(map.area.width / 12.0);
  return svg + fmt::format(R"(<path stroke="#1f2937" stroke-width="2" d="M10 {:.0f}h{:.1f}"/>)"
                           R"(<text x="10" y="{:.0f}">{:g} m</text></svg>)",
                           height - 8, bar * map.scale(), height - 14, bar);
}

Vec3 within_reach(Vec3 at) {
  return {std::clamp(at.x, -farthest, farthest), at.y, std::clamp(at.z, -farthest, farthest)};
}

Area area_around(std::span<const Stretch> stretches, const Level& level) {
  std::vector<Vec3> points;
  for (const Stretch& stretch : stretches) {
    for (const PathPoint& point : stretch.actual) points.push_back(within_reach(point.feet));
    for (const Mark& mark : stretch.marks) points.push_back(within_reach(mark.feet));
  }
  if (points.empty()) points.push_back(level.spawns.empty() ? Vec3{} : level.spawns[0].position);
  const auto [left, right] = std::ranges::minmax(points, {}, &Vec3::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec3::z);
  // No taller than wide, to fit a screen, and no thin strip either.
  const float depth =
      std::max({1.15F * (bottom.z - top.z), 0.5F * (right.x - left.x), least_map_metres});
  const float width = std::max(1.15F * (right.x - left.x), 1.2F * depth);
  return {(left.x + right.x - width) / 2, (top.z + bottom.z - depth) / 2, width, depth};
}

std::string close_ups(const World& world, std::span<const Stretch> stretches) {
  std::string html;
  for (const Stretch& stretch : stretches.first(std::min(stretches.size(), max_close_ups))) {
    if (stretch.marks.empty()) break;
    const Mark& mark = stretch.marks.front();
    const Vec3 at = within_reach(mark.feet);
    const Area area{at.x - close_up_metres / 2, at.z - close_up_metres / 2, close_up_metres,
                    close_up_metres};
    html += fmt::format("<figure>{}<figcaption><b>Client {}</b>, {}</figcaption></figure>\n",
                        draw(world, {area, 210, 96}, {&stretch, 1}), stretch.client,
                        html_text(mark.explanation));
  }
  return html.empty() ? ""
                      : "<h3>Corrections close up</h3><div class=\"close\">" + html + "</div>\n";
}

}  // namespace

std::string html_map(const SoakPlan& plan, SoakLog& log) {
  const std::vector<Stretch> stretches = log.take_paths();
  const Rules& rules = plan.game.rules;
  const Tuning tuning = rules.initial<Scope::tuning>();
  const WorldState state = rules.initial<Scope::world>();
  const World world{&rules, &*plan.game.level, &tuning, &state, plan.game.config.tick_rate};

  std::string keys = html_key(predicted_colour, "predicted path") +
                     html_key(true_colour, "true path") + places_keys(*world.level);
  for (std::size_t i = 0; i < cause_count; ++i) {
    if (log.corrections(i) == 0) continue;
    keys += html_key(cause_styles[i].colour,
                     fmt::format("correction: {} ({})", cause_styles[i].text, log.corrections(i)));
  }
  return fmt::format(
      "<h2>From above</h2><p>{}</p>\n{}\n<p><small>{} stretches of up to {} s, chosen for their "
      "corrections; the counts are of the whole run. Point at a path or a mark for details. Higher "
      "floors are darker, water is blue, named surfaces are tinted green, and platforms are tan, "
      "at their start.</small></p>\n{}",
      keys, draw(world, {area_around(stretches, *world.level), 900, 450}, stretches),
      stretches.size(), PathSample::stretch_seconds, close_ups(world, stretches));
}

}  // namespace surefoot::detail
