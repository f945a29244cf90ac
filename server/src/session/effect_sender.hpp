// Gives each effect its deadline, queues it for its character, and sends it to the owner.
#pragma once

#include "server/src/session/character.hpp"
#include "server/src/session/client_table.hpp"
#include "server/src/session/match_clock.hpp"

namespace surefoot::detail {

class EffectSender {
 public:
  EffectSender(const ServerConfig& config, const MatchClock& clock, const Rules& rules,
               ClientTable& clients, ServerStats& stats)
      : config_(config), clock_(clock), rules_(rules), clients_(clients), stats_(stats) {}

  /// `overrides` is for a retune. Fails if a queue is full.
  Status send(Character& character, const Effect& effect, const Overrides& overrides, When when);

 private:
  Tick deadline_for(const ClientLink& owner) const;

  const ServerConfig& config_;
  const MatchClock& clock_;
  const Rules& rules_;
  ClientTable& clients_;
  ServerStats& stats_;
  wire::Effect message_;
};

}  // namespace surefoot::detail
