#include "tools/testing/src/soak/floor_plan.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace surefoot::detail {
namespace {

constexpr float cut_height = 2.2F;
constexpr float plan_reach = 500;
constexpr int cut_cell = 8;  // pixels that share one height of cut
/// A change of height between two pixels that gets a line, on top of what a slope explains.
constexpr float ledge = 0.2F;

// The picture's sixteen colours: these, then the floor's shades from low to high.
enum Colour : std::uint8_t { nothing, wall, edge, water, platform, named_surface, lowest_floor };
constexpr int floor_shades = 16 - lowest_floor;
constexpr std::array<std::uint32_t, lowest_floor> fixed_colours = {0xffffff, 0x6b7280, 0xa3a9b3,
                                                                   0xb9dcf5, 0xf3d9b5, 0xcdebd3};

struct Pixel {
  Colour colour = nothing;
  float height = 0;
};

class Surveyor {
 public:
  explicit Surveyor(const World& world)
      : collision_(world.level->collision), moment_{0, world.tick_rate, world.state} {}

  Pixel look(Vec3 from, float pixel) const {
    auto hit = cast(from, {0, -plan_reach, 0});
    if (!hit) hit = cast(from, {0, plan_reach, 0});  // the cut is inside a hill
    if (!hit) return {};
    const float height = from.y + hit->point.y;
    const auto blocked = [&](Vec3 step) {
      const auto side = cast(from, step);
      return side && std::abs(side->face_normal.y) < 0.5F;
    };
    if (hit->body != BodyId{}) return {platform, height};
    if (blocked({pixel, 0, 0}) || blocked({0, 0, pixel})) return {wall, height};
    float surface = 0;
    const bool wet =
        collision_.water != nullptr &&
        collision_.water(collision_.user, moment_, {from.x, height + 0.05F, from.z}, surface);
    if (wet) return {water, height};
    return {hit->surface != SurfaceId{} ? named_surface : lowest_floor, height};
  }

 private:
  std::optional<Hit> cast(Vec3 from, Vec3 delta) const {
    constexpr float thin = 0.01F;
    Hit hit;
    const bool met =
        collision_.ray != nullptr
            ? collision_.ray(collision_.user, moment_, from, delta, hit)
            : collision_.sweep(collision_.user, moment_, {{from, thin, 2 * thin}, delta}, hit);
    return met ? std::optional(hit) : std::nullopt;
  }

  const Collision& collision_;
  Moment moment_;
};

/// Over the highest of the nearest feet: beside a pool, the bank's and not the swimmer's.
float cut_near(Vec3 at, std::span<const Vec3> feet) {
  constexpr float about_as_near = 4;
  if (feet.empty()) return cut_height;
  const auto distance = [&](Vec3 each) { return length(horizontal(each - at)); };
  Vec3 highest = std::ranges::min(feet, {}, distance);
  const float limit = distance(highest) + about_as_near;
  for (const Vec3 each : feet) {
    if (each.y > highest.y && distance(each) < limit) highest = each;
  }
  return highest.y + cut_height;
}

/// Gives floors their shade by height, and outlines ledges.
void shade(std::vector<Pixel>& image, std::size_t columns, float pixel) {
  std::vector<float> heights;
  for (const Pixel& each : image) {
    if (each.colour == lowest_floor) heights.push_back(each.height);
  }
  if (heights.empty()) return;
  std::ranges::sort(heights);
  // Without the extremes, or one shaft would leave all the rest in one shade.
  const float low = heights[heights.size() / 50];
  const float range = std::max(heights[heights.size() * 49 / 50] - low, 4.0F);
  for (std::size_t i = 0; i < image.size(); ++i) {
    Pixel& here = image[i];
    if (here.colour != lowest_floor) continue;
    const auto drops_to = [&](std::size_t next) {
      return next < image.size() && image[next].colour != nothing &&
             std::abs(image[next].height - here.height) > ledge + 1.5F * pixel;
    };
    const float level = std::clamp((here.height - low) / range, 0.0F, 1.0F) * (floor_shades - 1);
    here.colour = ((i + 1) % columns != 0 && drops_to(i + 1)) || drops_to(i + columns)
                      ? edge
                      : static_cast<Colour>(lowest_floor + std::lround(level));
  }
}

std::string bitmap(const std::vector<Pixel>& image, std::size_t columns) {
  constexpr std::size_t start = 14 + 40 + 16 * 4;
  const std::size_t rows = image.size() / columns;
  const std::size_t row_bytes = (columns + 7) / 8 * 4;
  std::string file = "BM";
  const auto put = [&](std::initializer_list<std::size_t> words) {
    for (const std::size_t word : words) {
      for (const int shift : {0, 8, 16, 24}) file += static_cast<char>(word >> shift);
    }
  };
  constexpr std::size_t one_plane_of_four_bits = 0x40001;
  put({start + rows * row_bytes, 0, start});
  put({40, columns, rows, one_plane_of_four_bits, 0, 0, 0, 0, 16, 0});
  for (const std::uint32_t colour : fixed_colours) put({colour});
  for (std::size_t i = 0; i < floor_shades; ++i) put({0xeef0ec - i * 0x050506});
  file.resize(start + rows * row_bytes);
  for (std::size_t i = 0; i < image.size(); ++i) {
    const std::size_t column = i % columns;
    char& byte = file[start + (rows - 1 - i / columns) * row_bytes + column / 2];
    byte = static_cast<char>(byte | image[i].colour << (column % 2 == 0 ? 4 : 0));
  }
  return file;
}

}  // namespace

std::string floor_plan(const World& world, const Area& area, std::span<const Vec3> feet,
                       int pixels) {
  const float pixel = std::max(area.width, area.depth) / static_cast<float>(pixels);
  const auto count = [&](float metres) {
    return static_cast<std::size_t>(std::max(1L, std::lround(metres / pixel)));
  };
  const std::size_t columns = count(area.width);
  const Surveyor surveyor(world);
  std::vector<float> cuts(columns / cut_cell + 1);
  std::vector<Pixel> image(columns * count(area.depth));
  for (std::size_t i = 0; i < image.size(); ++i) {
    const std::size_t column = i % columns;
    const std::size_t row = i / columns;
    Vec3 at{area.x + pixel * (static_cast<float>(column) + 0.5F), 0,
            area.z + pixel * (static_cast<float>(row) + 0.5F)};
    float& cut = cuts[column / cut_cell];
    if (column % cut_cell == 0 && row % cut_cell == 0) cut = cut_near(at, feet);
    at.y = cut;
    image[i] = surveyor.look(at, pixel);
  }
  shade(image, columns, pixel);
  return bitmap(image, columns);
}

}  // namespace surefoot::detail
