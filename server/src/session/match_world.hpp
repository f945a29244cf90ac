// The match's level, tuning, world fields and bodies, and telling clients of changes to them.
#pragma once

#include <array>
#include <string>

#include "server/src/session/body_feed.hpp"
#include "server/src/session/client_table.hpp"
#include "server/src/session/past_worlds.hpp"
#include "shared/src/sim/world_history.hpp"
#include "surefoot/pose.hpp"

namespace surefoot::detail {

class MatchWorld {
 public:
  MatchWorld(const Rules& rules, const Level& level, const ServerConfig& config);

  const WorldHistory& history() const { return history_; }
  /// Without the changes that had yet to reach a player. It lasts until the next call.
  const WorldHistory& history_seen(const View& view, Tick snapshot_tick) const {
    return past_.as_seen(history_, view.changes, snapshot_tick);
  }
  /// Counts changes of level.
  std::uint32_t epoch() const { return epoch_; }
  /// True for the present level and the last few, one of which a joining client may have loaded.
  bool has_played(std::uint64_t level_hash) const;
  /// Why a client with some other level is turned away.
  std::string level_refusal() const;

  /// Sets some words of the tuning or the world fields from a tick after `now`, and tells the
  /// admitted clients.
  template <Scope S>
  Status schedule(Tick now, Tick tick, const Values<S>& values,
                  const typename Schedule<S>::Mask& words, ClientTable& clients);
  /// Tells a newcomer what is in force and what is to come.
  void send_schedules(ClientLink& link) const;
  /// For a tick after `now`. Clients hear of it from `send_bodies`.
  Result<BodyId> add_body(Tick now, Tick tick, const BodyDef& def);
  Status remove_body(Tick now, Tick tick, BodyId id);
  /// Once a tick, for each client that has the level. True if it has now been sent every change.
  bool send_bodies(ClientLink& link) { return body_feed_.send(link); }
  void set_level(const Level& level);
  void forget_before(Tick tick, ClientTable& clients);

 private:
  template <Scope S>
  wire::Scheduled message_for(const typename Schedule<S>::Entry& entry) const;

  WorldHistory history_;
  PastWorlds past_;
  BodyFeed body_feed_;
  std::uint32_t epoch_ = 0;
  std::array<std::uint64_t, 64> earlier_levels_{};
  std::uint64_t last_serial_ = 0;
};

}  // namespace surefoot::detail
