#include "server/src/session/pose_ring.hpp"

#include <utility>

namespace surefoot::detail {

void PoseRing::reserve(std::size_t slots) {
  if (slots <= capacity_) return;
  const std::size_t capacity = slots + slots / 4 + 4;
  const auto rows = static_cast<std::size_t>(depth_);
  const auto widen = [&]<class T>(std::vector<T>& items, std::size_t each) {
    std::vector<T> wider(rows * capacity * each);
    for (std::size_t i = 0; i < rows; ++i)
      std::copy_n(items.data() + i * capacity_ * each, capacity_ * each,
                  wider.data() + i * capacity * each);
    items = std::move(wider);
  };
  widen(poses_, 1);
  widen(shown_, shown_words_);
  widen(outlines_, outlined_ ? 1 : 0);
  capacity_ = capacity;
  ids_.resize(capacity);
  teleports_.resize(capacity);
  radii_.resize(capacity);
  positions_.resize(capacity);
  arrivals_.reserve(capacity);
}

void PoseRing::begin(Tick tick, std::size_t slots, Tick arrivals_from) {
  tick_ = tick;
  size_ = slots;
  newest_offset_ = offset(tick);
  std::erase_if(arrivals_, [&](const Arrival& arrival) { return arrival.tick < arrivals_from; });
}

void PoseRing::put(std::size_t slot, const PackedPose& pose, Vec3 position) {
  const bool arrived = ids_[slot] != pose.id || teleports_[slot] != pose.look.teleports;
  if (arrived) arrivals_.push_back({tick_, position});
  poses_[newest_offset_ + slot] = pose;
  if (outlined_) {
    const std::uint16_t radius = pose.look.size.back();
    if (std::exchange(radii_[slot], radius) != radius || arrived) {
      for (std::size_t at = slot; at < outlines_.size(); at += capacity_) outlines_[at] = {};
    }
    outlines_[newest_offset_ + slot] = outline_of(pose);
  }
  put_id(slot, pose.id);
  teleports_[slot] = pose.look.teleports;
  positions_.set(slot, position);
}

}  // namespace surefoot::detail
