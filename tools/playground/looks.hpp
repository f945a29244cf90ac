// What entities and events look like, as the game says or by default.
#pragma once

#include <deque>
#include <vector>

#include "surefoot/playground.hpp"

namespace surefoot::playground {

/// An event's look, on its way out.
struct Flash {
  Look look;
  float faded = 0;  // 0 to 1
};

class Looks {
 public:
  /// The config must outlive it.
  explicit Looks(const PlaygroundConfig& config) : config_(config) {}

  void handle(const ClientEvent& event);
  void fade(Time elapsed);

  std::vector<Look> entities(const Client& client) const;
  const std::deque<Flash>& flashes() const { return flashes_; }

 private:
  const PlaygroundConfig& config_;
  std::deque<Flash> flashes_;  // oldest first
};

}  // namespace surefoot::playground
