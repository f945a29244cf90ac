// The other characters as a move's view shows them, from the snapshots that the client holds.
#pragma once

#include "client/src/session/snapshot_buffer.hpp"
#include "shared/src/sim/viewed_others.hpp"

namespace surefoot::detail {

class HeldOthers final : public ViewedOthers {
 public:
  HeldOthers(const WorldHistory& history, const SnapshotBuffer& snapshots)
      : ViewedOthers(history), snapshots_(snapshots) {}

 private:
  bool frame(std::int64_t number, Frame& frame) const override {
    return snapshots_.frame(number, frame);
  }

  const SnapshotBuffer& snapshots_;
};

}  // namespace surefoot::detail
