// What the game asks of a match. Each function checks its arguments, says what is wrong with them,
// or hands the work to its owner. `Server` documents them.
#pragma once

#include <optional>

#include "server/src/session/effect_sender.hpp"
#include "server/src/session/roster.hpp"

namespace surefoot::detail {

class Commands {
 public:
  /// If `status` is a failure, every command fails with it.
  Commands(const Status& status, const MatchClock& clock, MatchWorld& world, ClientTable& clients,
           CharacterTable& characters, Replicator& replicator, Reporter& reporter, Roster& roster,
           EffectSender& effects)
      : status_(status),
        clock_(clock),
        world_(world),
        clients_(clients),
        characters_(characters),
        replicator_(replicator),
        reporter_(reporter),
        roster_(roster),
        effects_(effects) {}

  Status admit(ClientId client);
  Status kick(ClientId client, Name reason);
  void shut_down(Name reason);
  Status send(ClientId client, Bytes message);
  Status watch(ClientId client, CharacterId character);
  Status hide(ClientId client, CharacterId character, bool hidden);

  Result<CharacterId> spawn(const State& state, ClientId owner, const SpawnOptions& options);
  Status despawn(CharacterId character);
  Status drive(CharacterId character, const Input& input);
  Status request(CharacterId character, RequestId kind, Bytes payload);
  Status edit(CharacterId character, const State& state);
  Status apply(CharacterId character, EffectId kind, Bytes payload, When when);
  Status set(CharacterId character, const ServerValues& values);
  Status retune(CharacterId character, const Overrides& overrides, When when);

  template <Scope S>
  Status schedule(Tick tick, const Values<S>& values) {
    return status_ ? world_.schedule(clock_.tick(), tick, values, ~typename Schedule<S>::Mask(),
                                     clients_)
                   : status_;
  }
  /// Only the field of `size` bytes at `slot`.
  template <Scope S>
  Status schedule(Tick tick, const Values<S>& values, std::size_t slot, std::size_t size) {
    if (!status_) return status_;
    const std::size_t end = slot + (size + 3) / 4;
    if (end > used_words(rules(), S))
      return Status::error(StatusCode::not_found,
                           "there is no such field: use a handle from Rules::add");
    typename Schedule<S>::Mask words;
    for (; slot < end; ++slot) words[slot] = true;
    return world_.schedule(clock_.tick(), tick, values, words, clients_);
  }
  Result<BodyId> add_body(Tick tick, const BodyDef& def) {
    return status_ ? world_.add_body(clock_.tick(), tick, def) : status_;
  }
  Status remove_body(Tick tick, BodyId id) {
    return status_ ? world_.remove_body(clock_.tick(), tick, id) : status_;
  }
  Status set_level(const Level& level);

  bool state(CharacterId character, State& state) const;
  bool tuning(CharacterId character, Tuning& tuning) const;
  bool values(CharacterId character, ServerValues& values) const;
  std::optional<Tick> last_move(CharacterId character) const;
  CharacterId character(ClientId client) const;
  ClientId owner(CharacterId character) const;
  Result<LinkQuality> link(ClientId client) const;

 private:
  const Rules& rules() const { return world_.history().rules(); }
  Status check_class(const Overrides& overrides) const;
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
  EffectSender& effects_;
};

}  // namespace surefoot::detail
