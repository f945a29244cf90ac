// Where a platform is, as a function of the tick and the world fields.
#pragma once

#include <optional>
#include <vector>

#include "shared/src/collision/bounds.hpp"
#include "surefoot/mesh_level.hpp"

namespace surefoot::detail {

/// A platform where one moment leaves it.
struct PlacedBox {
  Placement placement;
  Vec3 half_size;
};

class PlatformMotion {
 public:
  /// The platform's numbers must be in range, and its field names known to the rules.
  PlatformMotion(const Platform& platform, const Rules& rules);

  /// All the space that it ever takes up.
  const Bounds& reach() const { return reach_; }
  bool present(const Moment& moment) const;
  PlacedBox at(const Moment& moment) const;

 private:
  Vec3 point_at(double share) const;
  float yaw_after(Tick ticks, int tick_rate) const;

  Vec3 half_size_;
  std::vector<Vec3> path_;
  std::vector<double> distances_;  // along the path, to each of its points
  // Whole numbers, so that the phase is as exact after a year as after a second.
  std::int64_t period_milliseconds_;
  std::int64_t spin_millidegrees_;
  std::optional<WorldField<std::int64_t>> start_;
  std::optional<WorldField<bool>> reverse_, open_;
  Bounds reach_;
};

/// A ray is a capsule of no size.
bool sweep_box(const PlacedBox& box, const Sweep& sweep, Hit& hit);
bool overlap_box(const PlacedBox& box, const Capsule& capsule, Overlap& overlap);

}  // namespace surefoot::detail
