// Tells the game, the observer and a character's owner what happened to that character.
#pragma once

#include "server/src/session/character.hpp"
#include "server/src/session/client_table.hpp"
#include "server/src/session/entity_table.hpp"
#include "server/src/session/server_fields.hpp"
#include "shared/src/protocol/event_queue.hpp"

namespace surefoot::detail {

class Reporter {
 public:
  Reporter(const ServerConfig& config, const WorldHistory& history, const ServerFields& fields,
           ClientTable& clients, EventQueue<ServerEvent>& events, ServerStats& stats)
      : observer_(config.observer),
        effect_limit_(config.effect_limit),
        history_(history),
        fields_(fields),
        clients_(clients),
        events_(events),
        stats_(stats) {
    past_events_.mutable_events()->reserve(max_unreliable_size);
  }

  void report_move(Character& character, const RanMove& ran);
  /// What a character's move or one of the server's entities did, on the world tick `now`.
  void report_entity_event(const EntityTable::Event& event);
  void report_hit(const AppliedEffect& hit, CharacterId maker, ClientId client, Tick tick,
                  Tick now);
  /// A hit that the game let pass could not become an effect. `victim` is null if it is gone.
  void report_lost_hit(CharacterId id, const Character* victim, const Effect& effect, Tick made_on);
  /// A change that is not a move.
  void report_change(Change::Kind kind, const Character& character) const;
  /// The game has replaced its state, which may have dropped effects.
  void report_edit(Character& character);
  /// The character is about to go: settles its events, and the requests and effects that will never
  /// run.
  void report_end(Character& character);

 private:
  void observe(const Character& character, Change change) const;
  void send_events(Character& character);
  void report_effects(Character& character, const RanMove& ran);
  void report_effect(const Character& character, std::uint64_t number, Tick tick, Outcome outcome);
  void report_request(const Character& character, const RanMove& ran, std::size_t index);

  const Observer& observer_;
  Time effect_limit_;
  const WorldHistory& history_;
  const ServerFields& fields_;
  ClientTable& clients_;
  EventQueue<ServerEvent>& events_;
  ServerStats& stats_;
  wire::Outcome outcome_;
  wire::PastEvents past_events_;
};

}  // namespace surefoot::detail
