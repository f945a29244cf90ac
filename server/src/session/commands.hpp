// What the game asks of a match. Each function checks its arguments, says what is wrong with them,
// or hands the work to its owner. `Server` documents them.
#pragma once

#include <optional>

#include "server/src/session/roster.hpp"

namespace surefoot::detail {

class Commands {
 public:
  /// If `status` is a failure, every command fails with it.
  Commands(const Status& status, const MatchClock& clock, MatchWorld& world, ClientTable& clients,
           CharacterTable& characters, Replicator& replicator, Reporter& reporter, Roster& roster)
      : status_(status),
        clock_(clock),
        world_(world),
        clients_(clients),
        characters_(characters),
        replicator_(replicator),
        reporter_(reporter),
        roster_(roster) {}

  Status admit(ClientId client);
  Status kick(ClientId client, Name reason);
  void shut_down(Name reason);
  Status send(ClientId client, Bytes message);
  Status watch(ClientId client, CharacterId character);
  Status hide(ClientId client, CharacterId character, bool hidden);

  Result<CharacterId> spawn(const State& state, ClientId owner);
  Status despawn(CharacterId character);
  Status drive(CharacterId character, const Input& input);
  Status request(CharacterId character, RequestId kind, Bytes payload);
  Status edit(CharacterId character, const State& state);

  template <Scope S>
  Status schedule(Tick tick, const Values<S>& values) {
    return status_ ? world_.schedule(clock_.tick(), tick, values, clients_) : status_;
  }
  Status set_level(const Level& level);

  bool state(CharacterId character, State& state) const;
  std::optional<Tick> last_move(CharacterId character) const;
  CharacterId character(ClientId client) const;
  ClientId owner(CharacterId character) const;
  Result<LinkQuality> link(ClientId client) const;

 private:
  const Rules& rules() const { return world_.history().rules(); }
  /// The client, if it has come at least as far as `phase`.
  Result<ClientLink*> find(ClientId id, ClientLink::Phase phase) const;
  Result<Character*> find(CharacterId id) const;
  Result<Character*> find_driven(CharacterId id) const;

  const Status& status_;
  const MatchClock& clock_;
  MatchWorld& world_;
  ClientTable& clients_;
  CharacterTable& characters_;
  Replicator& replicator_;
  Reporter& reporter_;
  Roster& roster_;
};

}  // namespace surefoot::detail
