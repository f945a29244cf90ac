// A move together with all that it points to.
#pragma once

#include <array>

#include "surefoot/move.hpp"

namespace surefoot::detail {

/// The most other players that one move can touch.
inline constexpr std::size_t max_contacts = 12;

/// A move that owns its requests, contacts and effects.
struct OwnedMove {
  Tick tick = 0;
  Input input;
  bool filled = false;
  std::size_t request_count = 0;
  std::size_t contact_count = 0;
  std::size_t effect_count = 0;
  std::array<Request, max_move_requests> requests;
  std::array<Contact, max_contacts> contacts;
  std::array<Effect, max_move_effects> effects;

  Move move() const {
    return {tick,
            input,
            std::span(requests).first(request_count),
            std::span(contacts).first(contact_count),
            filled,
            std::span(effects).first(effect_count)};
  }
};

}  // namespace surefoot::detail
