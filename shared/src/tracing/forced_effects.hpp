// Naming the effects behind a correction, from a recording that holds both ends.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "surefoot/session.hpp"

namespace surefoot::cli {

/// A client never ran the effects that the server forced, so only the server's moves show them.
class ForcedEffects {
 public:
  /// Takes each change in order; source 0 is the server. For a correction that an effect caused, it
  /// returns the effects, as in "launch on tick 12". Otherwise, or if they are not known, nothing.
  std::string observe(std::uint32_t source, const Change& change);

 private:
  struct Forced {
    Tick tick = 0;
    std::string name;
  };
  struct Character {
    std::map<Tick, std::size_t> claimed;  // how many effects the client ran, on moves still to come
    std::deque<Forced> forced;            // since the last correction
  };

  static void observe_server_move(Character& character, const Change& change);
  static std::string take_forced(Character& character, Tick up_to);

  std::map<CharacterId, Character> characters_;
};

}  // namespace surefoot::cli
