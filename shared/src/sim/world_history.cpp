#include "shared/src/sim/world_history.hpp"

#include <utility>

namespace surefoot::detail {

WorldHistory::WorldHistory(const Rules& rules, Level level, const Tuning& tuning, int tick_rate)
    : rules_(rules),
      level_(std::move(level)),
      tuning_(tuning),
      world_(rules.initial<Scope::world>()),
      tick_rate_(tick_rate) {}

std::uint64_t WorldHistory::serial_at(Tick tick) const {
  std::uint64_t serial = 0;
  const auto include = [&](const auto& schedule) {
    for (const auto& entry : schedule.entries()) {
      if (entry.tick <= tick) serial = std::max(serial, entry.serial);
    }
  };
  include(tuning_);
  include(world_);
  return serial;
}

void WorldHistory::forget_before(Tick tick) {
  tuning_.forget_before(tick);
  world_.forget_before(tick);
  bodies_.forget_before(tick);
}

bool WorldHistory::place(BodyId body, Tick tick, Placement& placement) const {
  const Collision& collision = level_.collision;
  return body != BodyId{} && bodies_.bodies().find(body) == nullptr && collision.place != nullptr &&
         collision.place(collision.user, {tick, tick_rate_, &world_.at(tick).values}, body,
                         placement);
}

Status check_level(const Level& level) {
  if (level.collision.sweep == nullptr || level.collision.overlap == nullptr) {
    return Status::error(
        StatusCode::invalid_argument,
        "the level has no collision: use make_level, or set `sweep` and `overlap`");
  }
  if (level.hash == 0) {
    return Status::error(StatusCode::invalid_argument,
                         "the level's hash is 0: set it to a hash of the level's geometry");
  }
  if (level.name.size() > 255)
    return Status::error(StatusCode::invalid_argument,
                         "the level's name is over 255 bytes: shorten it");
  return {};
}

}  // namespace surefoot::detail
