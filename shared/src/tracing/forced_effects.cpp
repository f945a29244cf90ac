#include "shared/src/tracing/forced_effects.hpp"

namespace surefoot::cli {
namespace {

// In a recording of a server alone, no correction ever takes them.
constexpr std::size_t max_remembered = 2 * max_move_effects;

}  // namespace

std::string ForcedEffects::observe(std::uint32_t source, const Change& change) {
  if (change.kind == Change::Kind::removed) {
    characters_.erase(change.character);
    return {};
  }
  Character& character = characters_[change.character];
  if (source == 0) {
    if (change.move != nullptr) observe_server_move(character, change);
  } else if (change.kind == Change::Kind::corrected) {
    std::string names = take_forced(character, change.tick);
    if (change.causes.effect) return names;
  } else if (change.kind == Change::Kind::moved && !change.move->effects.empty()) {
    character.claimed[change.tick] = change.move->effects.size();
  }
  return {};
}

void ForcedEffects::observe_server_move(Character& character, const Change& change) {
  auto& claimed = character.claimed;
  const auto claim = claimed.find(change.tick);
  // Effects run in order, so those that the client claimed come first.
  const std::size_t first = claim != claimed.end() && !change.move->filled ? claim->second : 0;
  claimed.erase(claimed.begin(), claimed.upper_bound(change.tick));
  for (std::size_t i = first; i < change.move->effects.size(); ++i) {
    if (character.forced.size() == max_remembered) character.forced.pop_front();
    const Name name = change.world.rules->name(change.move->effects[i].kind);
    character.forced.push_back({change.tick, std::string(name)});
  }
}

std::string ForcedEffects::take_forced(Character& character, Tick up_to) {
  std::string names;
  for (auto& forced = character.forced; !forced.empty() && forced.front().tick <= up_to;
       forced.pop_front()) {
    names.append(names.empty() ? "" : ", ").append(forced.front().name);
    names.append(" on tick ").append(std::to_string(forced.front().tick));
  }
  return names;
}

}  // namespace surefoot::cli
