#include "shared/src/sim/world_history.hpp"

#include <utility>

namespace surefoot::detail {

WorldHistory::WorldHistory(const Rules& game_rules, Level first_level, const Tuning& first_tuning,
                           int rate)
    : rules(game_rules),
      level(std::move(first_level)),
      tuning(first_tuning),
      world(game_rules.initial<Scope::world>()),
      tick_rate(rate) {}

std::uint64_t WorldHistory::serial_at(Tick tick) const {
  std::uint64_t serial = 0;
  const auto include = [&](const auto& history) {
    for (const auto& entry : history.entries()) {
      if (entry.tick <= tick) serial = std::max(serial, entry.serial);
    }
  };
  include(tuning);
  include(world);
  return serial;
}

void WorldHistory::forget_before(Tick tick) {
  tuning.forget_before(tick);
  world.forget_before(tick);
}

bool WorldHistory::place(BodyId body, Tick tick, Placement& placement) const {
  const Collision& collision = level.collision;
  return body != BodyId{} && collision.place != nullptr &&
         collision.place(collision.user, {tick, tick_rate, &world.at(tick).values}, body,
                         placement);
}

Status check_level(const Level& level) {
  if (level.collision.sweep == nullptr || level.collision.overlap == nullptr) {
    return Status::error(
        "the level has no collision: use make_level, or set `sweep` and `overlap`");
  }
  if (level.hash == 0) {
    return Status::error("the level's hash is 0: set it to a hash of the level's geometry");
  }
  if (level.name.size() > 255)
    return Status::error("the level's name is over 255 bytes: shorten it");
  return {};
}

}  // namespace surefoot::detail
