// Finds places to start: floods the floor from a few seeds, and spreads out over the main part.
#include <array>
#include <unordered_set>

#include "shared/src/collision/mesh.hpp"
#include "shared/src/core/random.hpp"

namespace surefoot::detail {
namespace {

// A character of the default tuning.
constexpr float radius = 0.35F;
constexpr float height = 1.8F;
constexpr float step_height = 0.45F;
constexpr float min_floor_y = 0.707F;

constexpr std::size_t spawn_count = 32;
constexpr int seed_count = 64;
constexpr float hop_length = 0.5F;
constexpr float max_hops_in_cell = 8;
constexpr float wanted_cells = 3000;
constexpr std::size_t max_cells_in_part = 6000;
constexpr std::size_t max_cells = 20'000;
constexpr int open_hops = 3;
constexpr float unwalled_worth = 0.1F;
constexpr float min_spacing = 1;
constexpr std::array<Vec3, 4> compass = {{{0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {1, 0, 0}}};

class Surveyor {
 public:
  explicit Surveyor(const Mesh& mesh) : collision_(collision_of(mesh)) {}

  /// The fixed floor within a step of a point, if a character can stand there.
  std::optional<Vec3> stand_near(Vec3 point) const {
    const Capsule raised{point + up * step_height, radius, height};
    const Vec3 down = up * (-2 * step_height);
    Hit hit;
    if (!collision_.sweep(collision_.user, {}, {raised, down}, hit)) return std::nullopt;
    if (hit.face_normal.y < min_floor_y || hit.body != BodyId{}) return std::nullopt;
    const Vec3 feet = raised.feet + down * hit.fraction;
    Overlap overlap;
    const Capsule standing{feet + up * 0.02F, radius, height};
    if (collision_.overlap(collision_.user, {}, standing, overlap)) return std::nullopt;
    return feet;
  }

  /// `walled` is set if a wall, and not a drop, is what ends the walk.
  std::optional<Vec3> walk(Vec3 from, Vec3 direction, int hops, bool& walled) const {
    std::optional<Vec3> at = from;
    for (int hop = 0; hop < hops && at; ++hop) {
      const Sweep body{{*at + up * step_height, radius, height - step_height},
                       direction * hop_length};
      Hit hit;
      walled = collision_.sweep(collision_.user, {}, body, hit);
      if (walled) return std::nullopt;
      at = stand_near(*at + body.delta);
    }
    return at;
  }

  bool is_open(Vec3 feet) const {
    float surface = 0;
    if (collision_.water(collision_.user, {}, feet + up * step_height, surface)) return false;
    if (is_in_trap(feet)) return false;
    bool walled = false;
    return std::ranges::all_of(
        compass, [&](Vec3 to) { return walk(feet, to, open_hops, walled).has_value(); });
  }

 private:
  /// True in a volume that would move a character as soon as it started.
  bool is_in_trap(Vec3 feet) const {
    if (collision_.crossings == nullptr) return false;
    std::array<Crossing, max_volumes_inside> found;
    const std::size_t count =
        collision_.crossings(collision_.user, {}, {{feet, radius, height}, {}}, found);
    return std::ranges::any_of(std::span(found).first(count), [&](const Crossing& crossing) {
      const VolumeInfo& info = *collision_.volume(collision_.user, crossing.volume);
      return info.kill || info.exit || info.launch;
    });
  }

  Collision collision_;
};

/// The area of a face that could be a floor: negative if it is wound to face down.
double floor_area(const Face& face) {
  if (std::abs(face.normal.y) < min_floor_y) return 0;
  const Triangle& t = face.corners;
  return 0.5 * cross(t.b - t.a, t.c - t.a).y;
}

struct Seeds {
  std::vector<Vec3> points;
  double area = 0;
};

/// Points spread evenly by area. Faces are two-sided, but their winding tells floors from roofs.
Seeds scatter(const Bvh& bvh) {
  std::vector<const Face*> faces(bvh.faces.size());
  double upward = 0;
  double downward = 0;
  for (const Face& face : bvh.faces) faces[face.index] = &face;
  for (const Face* face : faces) {
    const double area = floor_area(*face);
    (area > 0 ? upward : downward) += std::abs(area);
  }
  const bool trust_winding = upward > downward / 4;
  Seeds seeds{{}, trust_winding ? upward : upward + downward};
  Random random(1);
  double due = seeds.area / seed_count / 2;
  for (const Face* face : faces) {
    due -= trust_winding ? std::max(floor_area(*face), 0.0) : std::abs(floor_area(*face));
    for (; due < 0 && seeds.points.size() < seed_count; due += seeds.area / seed_count) {
      const Triangle& t = face->corners;
      const float out = std::sqrt(random.between(0, 1));
      const float across = random.between(0, 1);
      seeds.points.push_back(t.a + ((t.b - t.a) + (t.c - t.b) * across) * out);
    }
  }
  return seeds;
}

std::vector<Vec3> main_floor(const Surveyor& surveyor, const Seeds& seeds) {
  const float spacing = std::sqrt(static_cast<float>(seeds.area) / wanted_cells);
  const int hops = static_cast<int>(std::min(spacing / hop_length + 1, max_hops_in_cell));
  const float cell = hop_length * static_cast<float>(hops);
  const auto snapped = [](float value, float size) { return std::floor(value / size + 0.5F); };
  const auto key = [&](Vec3 at) {
    std::uint64_t hash = 0;
    for (const float part : {snapped(at.x, cell), snapped(at.y, height), snapped(at.z, cell)}) {
      hash = mix(hash + static_cast<std::uint64_t>(static_cast<std::int64_t>(part)) + 1);
    }
    return hash;
  };

  std::unordered_set<std::uint64_t> seen;
  std::vector<Vec3> best;
  float best_worth = 0;
  for (const Vec3 seed : seeds.points) {
    const auto start = surveyor.stand_near(seed);
    if (!start || seen.size() > max_cells || !seen.insert(key(*start)).second) continue;
    std::vector<Vec3> part{*start};
    float borders = 1;
    float walls = 0;
    for (std::size_t next = 0; next < part.size() && part.size() < max_cells_in_part; ++next) {
      for (const Vec3 direction : compass) {
        if (seen.contains(key(part[next] + direction * cell))) continue;
        bool walled = false;
        const auto end = surveyor.walk(part[next], direction, hops, walled);
        borders += end ? 0.0F : 1.0F;
        walls += walled ? 1.0F : 0.0F;
        if (end && seen.insert(key(*end)).second) part.push_back(*end);
      }
    }
    // A roof may be larger than the rooms under it, but it ends in drops where they end in walls.
    const float enclosed = walls / borders;
    const float worth = static_cast<float>(part.size()) * (unwalled_worth + enclosed * enclosed);
    if (worth <= best_worth) continue;
    best_worth = worth;
    best = std::move(part);
  }
  return best;
}

}  // namespace

std::vector<Spawn> find_spawns(const Mesh& mesh, const Bounds& bounds) {
  const Surveyor surveyor(mesh);
  const std::vector<Vec3> floor = main_floor(surveyor, scatter(mesh.bvh));
  if (floor.empty()) {
    return {{horizontal(bounds.low + bounds.high) * 0.5F + up * bounds.high.y}};
  }
  Vec3 middle;
  for (const Vec3 at : floor) middle += (at - floor[0]) / static_cast<float>(floor.size());
  middle += floor[0];

  // The first is nearest the middle, and each of the rest farthest from those before it.
  std::vector<float> merit(floor.size());
  for (std::size_t i = 0; i < floor.size(); ++i) merit[i] = 1e6F / (1 + length(floor[i] - middle));
  const Vec3 fallback = floor[std::ranges::max_element(merit) - merit.begin()];
  std::vector<Spawn> spawns;
  for (std::size_t tries = 0; tries < floor.size() && spawns.size() < spawn_count; ++tries) {
    const auto best = std::ranges::max_element(merit);
    if (*best < min_spacing) break;
    const Vec3 at = floor[best - merit.begin()];
    *best = 0;
    if (!surveyor.is_open(at)) continue;
    for (std::size_t i = 0; i < floor.size(); ++i) {
      const float distance = length(floor[i] - at);
      if (merit[i] > 0 && (spawns.empty() || distance < merit[i])) merit[i] = distance;
    }
    spawns.push_back({at});
  }
  if (spawns.empty()) spawns.push_back({fallback});
  return spawns;
}

}  // namespace surefoot::detail
