// A pickup gives an effect to whoever touches it, and comes back after a while. It is the server's
// own entity, so two players never both get it.
#pragma once

#include <surefoot/server.hpp>

#include "trigger.hpp"

namespace arena {

class Pickup {
 public:
  static constexpr float reach = 0.6F;  // m
  static constexpr float absence = 8;   // s

  Pickup(Rules& rules, Name name, EffectId gift) : gift_(gift) {
    kind = rules.add_kind({.name = name, .run = hook<&Pickup::wait>(this)});
    ready = rules.add_to<bool>(kind, {.name = "ready", .shown = true}, true);
    back_at_ = rules.add_to<Tick>(kind, {.name = "back_at"});
  }

  /// Puts one above each of the level's markers that has its name.
  void place(Server& server) const {
    const World world = server.world();
    for (const Marker& marker : world.level->markers) {
      if (marker.name != world.rules->name(kind)) continue;
      (void)server.spawn_entity(kind, marker.position + up * 0.8F);
    }
  }

  KindId kind{};
  EntityField<bool> ready;

 private:
  void wait(EntityStep& it) const {
    EntityValues& fields = it.fields();
    fields.set(ready, it.tick() >= fields.get(back_at_));
    if (!fields.get(ready)) return;
    const std::span<const Seen> takers = it.others_within(reach);
    if (takers.empty()) return;
    it.apply(takers.front().character, gift_);
    fields.set(back_at_, it.tick() + std::lround(absence / it.dt()));
  }

  EffectId gift_;
  EntityField<Tick> back_at_;
};

}  // namespace arena
