// One direction of a bad link: decides whether and when each datagram arrives.
#pragma once

#include <array>

#include "shared/src/movement/random.hpp"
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
  Link link_;
  Random random_;
  Time start_;
};

}  // namespace surefoot::detail
