#include "shared/src/sim/effect_log.hpp"

#include <algorithm>
#include <string>

#include "shared/src/core/rule_tables.hpp"

namespace surefoot::detail {

const CharacterClass& EffectLog::class_after(std::uint64_t run) const {
  for (; run > forgotten_; --run) {
    if ((*this)[run].effect.kind == effect::retune) return (*this)[run].overrides;
  }
  return class_;
}

std::uint64_t EffectLog::hand_over(std::uint64_t run, std::uint64_t claimed,
                                   OwnedMove& move) const {
  std::uint64_t due = count();
  const auto can_wait = [&](const Entry& entry) {
    return move.tick < (move.filled ? entry.earliest : entry.deadline);
  };
  while (due > std::max(run, claimed) && can_wait((*this)[due])) --due;
  move.effect_count = 0;
  while (run < due && move.effect_count < max_move_effects)
    move.effects[move.effect_count++] = (*this)[++run].effect;
  return run;
}

void EffectLog::forget(std::uint64_t number) {
  if (number <= forgotten_) return;
  class_ = class_after(number);
  entries_.erase(entries_.begin(),
                 entries_.begin() + static_cast<std::ptrdiff_t>(number - forgotten_));
  forgotten_ = number;
}

Status check_effect(const Rules& rules, EffectId kind, Bytes payload) {
  const RuleTables::EffectKind* const entry = RuleTables::of(rules).find(kind);
  if (entry == nullptr)
    return Status::error(StatusCode::not_found,
                         "there is no such effect: use an id from Rules::add_effect");
  if (kind == effect::retune)
    return Status::error(StatusCode::invalid_argument, "to change a class, call `retune`");
  if (payload.size() == entry->payload_size) return {};
  return Status::error(StatusCode::invalid_argument,
                       "the payload has " + std::to_string(payload.size()) + " bytes, but effect " +
                           entry->name + " takes " + std::to_string(entry->payload_size));
}

}  // namespace surefoot::detail
