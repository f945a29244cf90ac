// Where each character slot is, with a list for each axis, so that a vector can measure several.
#pragma once

#include <array>
#include <vector>

#include "surefoot/math.hpp"

namespace surefoot::detail {

class Positions {
 public:
  static constexpr std::size_t group = 16;

  void resize(std::size_t slots) {
    for (auto* axis : {&x_, &y_, &z_}) axis->resize(slots + group);
  }
  void set(std::size_t slot, Vec3 position) {
    x_[slot] = position.x;
    y_[slot] = position.y;
    z_[slot] = position.z;
  }
  Vec3 operator[](std::size_t slot) const { return {x_[slot], y_[slot], z_[slot]}; }
  float squared_distance(std::size_t slot, Vec3 from) const {
    const Vec3 way = (*this)[slot] - from;
    return dot(way, way);
  }
  /// Of the slots from `first` on. Those past the last mean nothing.
  std::array<float, group> squared_distances(std::size_t first, Vec3 from) const {
    std::array<float, group> distances;
    for (std::size_t i = 0; i < group; ++i) distances[i] = squared_distance(first + i, from);
    return distances;
  }

 private:
  std::vector<float> x_, y_, z_;
};

}  // namespace surefoot::detail
