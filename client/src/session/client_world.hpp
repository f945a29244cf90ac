// The client's copy of the match's level, tuning, world fields and added bodies.
#pragma once

#include <optional>

#include "shared/src/protocol/connection.hpp"
#include "shared/src/sim/world_history.hpp"

namespace surefoot::detail {

class ClientWorld {
 public:
  ClientWorld(const Rules& rules, const Level& level);

  const WorldHistory& history() const { return history_; }
  /// Counts changes of level.
  std::uint32_t epoch() const { return epoch_; }
  /// True if every change that the server's state depends on has arrived.
  bool has_changes_for(const wire::Authority& authority) const {
    return authority.serial() <= serial_ && authority.body_serial() <= history_.bodies().serial();
  }

  void take_welcome(const wire::Welcome& welcome);
  /// False if it is malformed.
  bool take_change(const wire::Scheduled& change);
  /// The same. It lowers `earliest` to the first tick that they affect.
  bool take_bodies(const wire::BodyChanges& changes, Tick& earliest);
  void take_load(const wire::Load& load);
  /// Takes the level that the server asked for, and tells it so.
  Status set_level(const Level& level, Connection& connection);
  /// The session is over, so no level is wanted any more.
  void stop_loading() { wanted_level_.reset(); }
  void forget_before(Tick tick) { history_.forget_before(tick); }

 private:
  template <Scope S>
  bool add(const wire::Scheduled& change, Name bytes);

  WorldHistory history_;
  std::uint32_t epoch_ = 0;
  std::uint64_t serial_ = 0;
  std::optional<std::uint64_t> wanted_level_;
};

}  // namespace surefoot::detail
