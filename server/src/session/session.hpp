// The parts of a server, and the order of a tick. Each part is handed what it may touch.
#pragma once

#include "server/src/session/commands.hpp"
#include "server/src/session/entity_commands.hpp"
#include "server/src/session/entity_runner.hpp"
#include "server/src/session/intake.hpp"
#include "server/src/session/simulation.hpp"

namespace surefoot::detail {

class ServerSession {
 public:
  ServerSession(const Rules& rules, const Level& level, ServerConfig config);

  void receive(Time now, const Packet& packet);
  void receive_all(Time now, std::span<const Packet> packets);
  bool tick(Time now, const std::function<void()>& send_early);
  bool poll(Packet& packet);
  bool poll(ServerEvent& event);
  Status set_name(Name name);

  Commands& commands() { return commands_; }
  EntityCommands& entity_commands() { return entity_commands_; }
  const Status& status() const { return status_; }
  const MatchClock& clock() const { return clock_; }
  const WorldHistory& history() const { return world_.history(); }
  const Replicator& replicator() const { return replicator_; }
  const ServerStats& stats() const { return stats_; }

 private:
  Status status_;
  ServerConfig config_;
  Outbox outbox_;
  EventQueue<ServerEvent> events_{64};
  ServerStats stats_;

  MatchClock clock_{config_};
  MatchWorld world_;
  ClientTable clients_{config_, outbox_};
  CharacterTable characters_{world_.history().rules(), config_.tick_rate};
  EntityTable entities_{world_.history().rules(), characters_, stats_};
  Replicator replicator_{config_, clock_, world_, clients_, characters_};
  Reporter reporter_{config_,  world_.history(), replicator_.server_fields(),
                     clients_, events_,          stats_};
  LastPoses last_poses_{world_.history().rules(), replicator_.ring(), characters_};
  std::size_t pose_queries_ = 0;  // of those, on the last tick
  Simulation simulation_;
  EntityRunner entity_runner_{clock_,      world_.history(), clients_, replicator_,
                              last_poses_, entities_,        reporter_};
  Roster roster_{config_,   clock_,      world_,    clients_, characters_,
                 entities_, replicator_, reporter_, events_,  stats_};
  Intake intake_{
      clock_, world_.history().rules(), clients_, characters_, replicator_, roster_, events_,
      stats_};
  EffectSender effects_{config_, clock_, world_.history().rules(), clients_, stats_};
  Commands commands_{status_,     clock_,    world_,  clients_, characters_,
                     replicator_, reporter_, roster_, effects_};
  EntityCommands entity_commands_{
      status_, world_.history().rules(), clock_, characters_, entities_, reporter_, effects_};
};

}  // namespace surefoot::detail
