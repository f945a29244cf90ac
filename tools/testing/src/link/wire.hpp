// One direction of a bad link: decides whether and when each datagram arrives.
#pragma once

#include <array>
#include <optional>

#include "shared/src/core/random.hpp"
#include "surefoot/link.hpp"

namespace surefoot::detail {

/// What ENet, UDP and IP add to a lone packet, in bytes.
inline constexpr std::size_t datagram_overhead = 38;

class Wire {
 public:
  struct Fate {
    int copies = 0;  // 0 if lost, 2 if duplicated
    std::array<Time, 2> arrival{};
  };

  /// A trace begins at `start`.
  Wire(Link link, Random random, Time start);

  /// `now` never decreases. `size` includes every header.
  Fate send(Time now, std::size_t size);
  void set_link(Link link);
  const Link& link() const { return link_; }

 private:
  bool next_is_lost();
  /// When a datagram leaves a delivery trace's queue; nothing if the queue is full.
  std::optional<Time> wait_for_slot(Time elapsed, std::size_t size);

  Link link_;
  Random random_;
  Time start_;
  bool in_burst_ = false;
  std::int64_t slot_ = -1;     // the last delivery slot taken, counted through every repeat
  std::size_t slot_room_ = 0;  // the bytes left in it
};

}  // namespace surefoot::detail
