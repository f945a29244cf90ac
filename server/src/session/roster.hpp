// Clients and characters coming and going. It alone adds to the two tables or takes from them, and
// it keeps them and the viewers in step.
#pragma once

#include "server/src/session/admission.hpp"
#include "server/src/session/farewells.hpp"
#include "server/src/session/replicator.hpp"
#include "server/src/session/reporter.hpp"

namespace surefoot::detail {

class Roster {
 public:
  Roster(const ServerConfig& config, const MatchClock& clock, MatchWorld& world,
         ClientTable& clients, CharacterTable& characters, EntityTable& entities,
         Replicator& replicator, Reporter& reporter, EventQueue<ServerEvent>& events,
         ServerStats& stats);

  /// Takes a message from a client that is not admitted. False if it has no place there.
  bool take_handshake(ClientLink& link, const Envelope& envelope);
  /// Lets in a client that has said hello.
  void welcome(ClientLink& link);
  /// The client has loaded the level with this hash.
  void take_loaded(ClientLink& link, const wire::Loaded& loaded);
  /// Ends a session. An empty reason means that the client chose to leave.
  /// `goodbye` may hold more to tell it.
  void drop(ClientLink& link, Name reason, wire::Goodbye goodbye = {});
  /// Drops everyone, and refuses newcomers.
  void shut_down(Name reason);
  /// Once a tick: notices clients that are silent, slow or gone.
  void watch_clients();

  /// With no owner, the server drives it.
  CharacterId spawn(const State& state, ClientLink* owner, const SpawnOptions& options);
  /// Its entities pass to the server.
  void despawn(Character& character);
  /// Once a tick: looks after the characters that have yet to move.
  void await_first_moves();
  /// Despawns the characters whose owners' last moves have run.
  void despawn_finished();
  /// Despawns everyone, removes the entities, and has each client load the level.
  void change_level(const Level& level);

 private:
  void take_hello(ClientLink& link, const wire::Hello& hello);
  void announce_level(ClientLink& link);
  void make_ready(ClientLink& link);
  void watch_trail(ClientLink& link, const Character& character);

  const ServerConfig& config_;
  const MatchClock& clock_;
  MatchWorld& world_;
  ClientTable& clients_;
  CharacterTable& characters_;
  EntityTable& entities_;
  Replicator& replicator_;
  Reporter& reporter_;
  EventQueue<ServerEvent>& events_;
  ServerStats& stats_;
  Admission admission_;
  Farewells farewells_;
  AuthorityWriter authority_;
  std::vector<CharacterId> newcomers_;  // not yet placed
  wire::Repeat repeat_;
};

}  // namespace surefoot::detail
