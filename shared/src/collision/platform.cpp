#include "shared/src/collision/platform.hpp"

#include "shared/src/collision/kernels.hpp"
#include "shared/src/core/rotation.hpp"

namespace surefoot::detail {
namespace {

/// (a * b) modulo `cycle`, from 0 up, for any `a`.
std::int64_t phase(std::int64_t a, std::int64_t b, std::int64_t cycle) {
  const std::int64_t rest = a % cycle * b % cycle;
  return rest < 0 ? rest + cycle : rest;
}

template <class T>
T read(const Moment& moment, const std::optional<WorldField<T>>& field) {
  return field && moment.world != nullptr ? moment.world->get(*field) : T{};
}

/// From a box at the origin to a capsule's axis. The distance is negative inside.
struct Gap {
  Vec3 direction;
  float distance = 0;
  Vec3 point;
};

Gap gap_to(Vec3 half, const Capsule& capsule) {
  const Vec3 feet = capsule.feet;
  const float bottom = feet.y + capsule.radius;
  const float top = std::max(bottom, feet.y + capsule.height - capsule.radius);
  const Vec3 axis{feet.x, std::clamp(half.y, bottom, top), feet.z};
  const Vec3 point = greatest(-half, least(half, axis));
  const float distance = length(axis - point);
  if (distance > 1e-6F) return {(axis - point) / distance, distance, point};

  Gap way_out{up, bottom - half.y, point};
  const auto consider = [&](Vec3 direction, float outside) {
    if (outside > way_out.distance) way_out = {direction, outside, point};
  };
  consider({std::copysign(1.0F, feet.x), 0, 0}, std::abs(feet.x) - half.x);
  consider({0, 0, std::copysign(1.0F, feet.z)}, std::abs(feet.z) - half.z);
  consider(-up, -half.y - top);
  return way_out;
}

}  // namespace

PlatformMotion::PlatformMotion(const Platform& platform, const Rules& rules)
    : half_size_(platform.size * 0.5F),
      path_(platform.path),
      period_milliseconds_(std::llround(double{platform.period} * 1000)),
      spin_millidegrees_(std::llround(double{platform.spin} * 1000)),
      start_(rules.find<std::int64_t, Scope::world>(platform.start_field)),
      reverse_(rules.find<bool, Scope::world>(platform.reverse_field)),
      open_(rules.find<bool, Scope::world>(platform.open_field)) {
  for (std::size_t i = 0; i < path_.size(); ++i) {
    distances_.push_back(i == 0 ? 0 : distances_.back() + length(path_[i] - path_[i - 1]));
    reach_.add(path_[i]);
  }
  Bounds shape;
  const auto add = [&](Vec3 corner) {
    const float arm = length(horizontal(corner));
    shape.add(spin_millidegrees_ == 0 ? Bounds{corner, corner}
                                      : Bounds{{-arm, corner.y, -arm}, {arm, corner.y, arm}});
  };
  for (const Vec3 corner : {half_size_, -half_size_}) add(corner);
  for (const Triangle& t : platform.triangles) {
    for (const Vec3 corner : {t.a, t.b, t.c}) add(corner);
  }
  reach_ = {reach_.low + shape.low, reach_.high + shape.high};
}

bool PlatformMotion::present(const Moment& moment) const { return !read(moment, open_); }

Vec3 PlatformMotion::point_at(double share) const {
  const double distance = share * distances_.back();
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(distances_, distance) - distances_.begin());
  if (next == path_.size()) return path_.back();
  const double part = (distance - distances_[next - 1]) / (distances_[next] - distances_[next - 1]);
  return path_[next - 1] + (path_[next] - path_[next - 1]) * static_cast<float>(part);
}

float PlatformMotion::yaw_after(Tick ticks, int tick_rate) const {
  if (spin_millidegrees_ == 0) return 0;
  const std::int64_t turned = phase(ticks, spin_millidegrees_, std::int64_t{360'000} * tick_rate);
  return static_cast<float>(static_cast<double>(turned) / (1000.0 * tick_rate));
}

PlacedBox PlatformMotion::at(const Moment& moment) const {
  const int rate = std::clamp(moment.tick_rate, 1, max_tick_rate);
  const std::int64_t cycle = period_milliseconds_ * rate;  // in thousandths of a tick
  const bool reverse = read(moment, reverse_);
  Tick ticks = moment.tick;
  if (start_) {
    const Tick start = read(moment, start_);
    // Unsigned, because a world field can hold any number.
    const auto since = static_cast<std::uint64_t>(ticks) - static_cast<std::uint64_t>(start);
    ticks = start == 0 || ticks < start ? 0 : static_cast<Tick>(since & (~0ULL >> 1));
  }
  double share = 0;
  if (cycle > 0 && start_) {
    const Tick trip = (cycle + 1999) / 2000;
    ticks = std::min(ticks, trip);
    share = std::min(1.0, static_cast<double>(ticks * 2000) / static_cast<double>(cycle));
    if (reverse) ticks = trip - ticks;
  } else if (cycle > 0) {
    const std::int64_t out = phase(ticks, 1000, cycle);
    share = static_cast<double>(2 * std::min(out, cycle - out)) / static_cast<double>(cycle);
  }
  return {{point_at(reverse ? 1 - share : share), yaw_after(ticks, rate)}, half_size_};
}

// Newton's method on a convex distance, as for triangles.
bool sweep_box(const PlacedBox& box, const Sweep& sweep, Hit& hit) {
  const Rotation turn = rotation(box.placement.yaw);
  const Vec3 start = turn.undo(sweep.capsule.feet - box.placement.origin);
  const Vec3 delta = turn.undo(sweep.delta);
  const float parallel = parallel_share * length(delta);
  Capsule capsule = sweep.capsule;
  float share = 0;
  for (int approach = 1;; ++approach) {
    capsule.feet = start + delta * share;
    const Gap gap = gap_to(box.half_size, capsule);
    const float clear = std::max(gap.distance - capsule.radius, 0.0F);
    const float closing = -dot(gap.direction, delta);
    if (!(closing > parallel)) return false;
    share += clear / closing;
    if (!(share <= 1)) return false;
    if (clear >= touch_distance && approach < max_approaches) continue;
    const Vec3 normal = turn.apply(gap.direction);
    const bool on_top = normal.y > 0;
    hit = {share, turn.apply(gap.point - start), normal, on_top ? up : normal, {}};
    return true;
  }
}

bool overlap_box(const PlacedBox& box, const Capsule& capsule, Overlap& overlap) {
  const Rotation turn = rotation(box.placement.yaw);
  const Gap gap = gap_to(box.half_size, {turn.undo(capsule.feet - box.placement.origin),
                                         capsule.radius, capsule.height});
  overlap = {turn.apply(gap.direction), capsule.radius - gap.distance, {}};
  return overlap.depth > 0;
}

}  // namespace surefoot::detail
