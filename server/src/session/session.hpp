// The parts of a server, and the order of a tick. Each part is handed what it may touch.
#pragma once

#include "server/src/session/commands.hpp"
#include "server/src/session/intake.hpp"
#include "server/src/session/simulation.hpp"

namespace surefoot::detail {

class ServerSession {
 public:
  ServerSession(const Rules& rules, const Level& level, ServerConfig config);

  void receive(Time now, const Packet& packet);
  bool tick(Time now);
  bool poll(Packet& packet);
  bool poll(ServerEvent& event) { return events_.poll(event); }

  Commands& commands() { return commands_; }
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
  CharacterTable characters_;
  Replicator replicator_{config_, clock_, world_, clients_, characters_};
  Reporter reporter_{config_,  world_.history(), replicator_.server_fields(),
                     clients_, events_,          stats_};
  Simulation simulation_;
  Roster roster_{config_,     clock_,    world_,  clients_, characters_,
                 replicator_, reporter_, events_, stats_};
  Intake intake_{
      clock_, world_.history().rules(), clients_, characters_, replicator_, roster_, events_,
      stats_};
  EffectSender effects_{config_, clock_, world_.history().rules(), clients_, stats_};
  Commands commands_{status_,     clock_,    world_,  clients_, characters_,
                     replicator_, reporter_, roster_, effects_};
};

}  // namespace surefoot::detail
