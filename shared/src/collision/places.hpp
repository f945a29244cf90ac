// A level's surfaces and volumes, with their names looked up.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "shared/src/collision/grid.hpp"
#include "shared/src/collision/volume_shape.hpp"

namespace surefoot::detail {

class Places {
 public:
  /// The definition must have passed `check_level_def`. It fails on a volume with no inside.
  static Result<std::shared_ptr<const Places>> make(std::shared_ptr<const LevelDef> def,
                                                    const Rules& rules);
  Places() = default;
  // What it lends points into itself.
  Places(const Places&) = delete;
  Places& operator=(const Places&) = delete;
  ~Places() = default;

  const SurfaceInfo* surface(SurfaceId id) const {
    const std::size_t index = static_cast<std::size_t>(id) - 1;
    return index < surfaces_.size() ? &surfaces_[index] : nullptr;
  }
  const VolumeInfo* volume(VolumeId id) const {
    const std::size_t index = static_cast<std::size_t>(id) - 1;
    return index < volumes_.size() ? &volumes_[index] : nullptr;
  }
  /// As `Collision::crossings`.
  std::size_t crossings(const Sweep& sweep, std::span<Crossing> out) const;

 private:
  std::span<const Factor> add_factors(const std::vector<Scale>& scales, const Rules& rules);

  std::shared_ptr<const LevelDef> def_;
  std::vector<std::vector<Factor>> factors_;
  std::vector<SurfaceInfo> surfaces_;
  std::vector<VolumeInfo> volumes_;
  std::vector<VolumeShape> shapes_;
  BoundsGrid grid_;
};

/// Looks up surfaces by name. It borrows the names.
class SurfaceNames {
 public:
  explicit SurfaceNames(const std::vector<Surface>& surfaces);

  /// The first with this name, or zero.
  SurfaceId find(Name name) const;
  /// A surface for each of `count` triangles. Empty if none has one.
  std::vector<std::uint16_t> of_triangles(std::size_t count, const std::vector<SurfaceRun>& runs,
                                          Name otherwise = {}) const;

 private:
  std::map<Name, SurfaceId> ids_;
};

/// Null if the rules have no such tuning field.
const FieldInfo* find_tuning_field(const Rules& rules, Name name);

}  // namespace surefoot::detail
