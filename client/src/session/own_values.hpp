// The server fields of our own character: those of its spawn, with the changes that snapshots
// bring.
#pragma once

#include <bitset>

#include "shared/src/core/words.hpp"
#include "shared/src/protocol/bits.hpp"

namespace surefoot::detail {

class OwnValues {
 public:
  const ServerValues& values() const { return owned_.values; }

  void possess(CharacterId character, const ServerValues& at_spawn) {
    owned_ = early_.character == character ? early_ : Known{character};
    for (std::size_t i = 0; i < owned_.changed.size(); ++i) {
      if (!owned_.changed[i]) Words::of(owned_.values)[i] = Words::of(at_spawn)[i];
    }
  }

  /// Takes the changes of the newest snapshot. False if they are malformed.
  bool take_changes(const Rules& rules, CharacterId character, Bytes changes) {
    Known& known = character == owned_.character ? owned_ : early_;
    Known next = known.character == character ? known : Known{character};
    BitReader in(changes);
    for (std::size_t i = 0; i < used_words(rules, Scope::server); ++i) {
      if (!in.flag()) continue;
      Words::of(next.values)[i] = static_cast<std::uint32_t>(in.bits(32));
      next.changed[i] = true;
    }
    if (in.ok()) known = next;
    return in.ok();
  }

 private:
  struct Known {
    CharacterId character{};
    ServerValues values = {};
    std::bitset<block_words(Scope::server)> changed = {};
  };

  Known owned_;
  Known early_;  // snapshots can overtake the message that gives us a character
};

}  // namespace surefoot::detail
