#include "tools/testing/src/rig/effect_ledger.hpp"

#include <algorithm>
#include <limits>

namespace surefoot::detail {
namespace {

using namespace std::chrono_literals;

constexpr Time longest_round_trip = 500ms;
/// The two that a move takes to be made and sent, and one for rounding.
constexpr Tick spare_ticks = 3;
constexpr std::size_t most_waiting = 64;

bool same(const Effect& effect, EffectId kind, Bytes payload) {
  return effect.kind == kind && effect.payload == Payload(payload);
}

std::string fault(CharacterId character, Tick tick, Name what) {
  return "character " + std::to_string(static_cast<std::uint32_t>(character)) + ", tick " +
         std::to_string(tick) + ": " + std::string(what);
}

}  // namespace

Result<CharacterId> EffectLedger::spawn(Server& server, const State& state, ClientId owner,
                                        const Overrides& overrides) {
  auto character = server.spawn(state, owner, {.overrides = overrides});
  if (character) accounts_[*character].overrides = overrides;
  return character;
}

Status EffectLedger::apply(Server& server, CharacterId character, const Effect& effect, When when) {
  Status status = server.apply(character, effect.kind, effect.payload.bytes(), when);
  if (status) add(server, character, {.effect = effect}, when);
  return status;
}

Status EffectLedger::retune(Server& server, CharacterId character, const Overrides& overrides,
                            When when) {
  Status status = server.retune(character, overrides, when);
  if (status) add(server, character, {{effect::retune}, overrides}, when);
  return status;
}

Status EffectLedger::teleport(Server& server, CharacterId character, const Spawn& to) {
  State state;
  if (server.state(character, state)) surefoot::teleport(state, to);
  Status status = server.edit(character, state);
  if (status) accounts_[character].teleported_on = server.tick();
  return status;
}

bool EffectLedger::let_pass(const Server& server, const ServerEvent& hit) {
  Account& account = accounts_[hit.victim];
  const Effect effect{hit.effect, hit.bytes};
  State state;
  const bool lost = !server.state(hit.victim, state) || account.teleported_on >= hit.applied_on ||
                    account.waiting.size() >= most_waiting;
  if (lost) {
    account.unreported.push_back(
        {.effect = effect, .applied_on = hit.applied_on, .dropped = true, .lost_hit = true});
  } else {
    add(server, hit.victim, {.effect = effect}, When::predicted);
  }
  return !lost;
}

bool EffectLedger::is_lost_hit(const ServerEvent& event) const {
  const auto account = accounts_.find(event.character);
  return event.kind == ServerEvent::Kind::effect && account != accounts_.end() &&
         !account->second.unreported.empty() && account->second.unreported.front().lost_hit;
}

void EffectLedger::add(const Server& server, CharacterId character, Entry entry, When when) {
  entry.applied_on = server.tick();
  entry.deadline = std::numeric_limits<Tick>::min();
  if (const auto link = server.link(server.owner(character)); link && when == When::predicted) {
    const Time round_trip =
        link->round_trip > 0s ? std::min(link->round_trip, longest_round_trip) : longest_round_trip;
    entry.deadline =
        server.tick() + spare_ticks + (round_trip + effect_limit_) * server.world().tick_rate / 1s;
  }
  accounts_[character].waiting.push_back(entry);
}

void EffectLedger::Account::end_oldest(Tick tick, bool dropped) {
  Entry& entry = unreported.emplace_back(waiting.front());
  waiting.pop_front();
  entry.ended_on = tick;
  entry.dropped = dropped;
  if (entry.effect.kind == effect::retune && !dropped) overrides = entry.overrides;
}

std::string EffectLedger::check_move(Account& account, const Change& change) {
  const auto broken = [&](Name what) { return fault(change.character, change.tick, what); };
  for (const Effect& ran : change.move->effects) {
    if (account.waiting.empty() ||
        !same(account.waiting.front().effect, ran.kind, ran.payload.bytes()))
      return broken("an effect ran twice or out of order, or was never applied");
    account.end_oldest(change.tick, false);
  }
  const auto overdue = [&](const Entry& entry) { return entry.deadline <= change.tick; };
  if (change.move->effects.size() < max_move_effects &&
      std::ranges::any_of(account.waiting, overdue))
    return broken("an effect is waiting past its deadline");
  Tuning expected = *change.world.tuning;
  account.overrides.apply_to(expected);
  return expected == *change.world.tuning ? "" : broken("the move ran without its class");
}

std::string EffectLedger::server_change(const Change& change) {
  Account& account = accounts_[change.character];
  const std::int32_t teleports = change.state->get(field::teleports);
  const bool teleported = change.kind == Change::Kind::edited && teleports != account.teleports;
  const bool removed = change.kind == Change::Kind::removed;
  account.teleports = teleports;
  // A change of class survives a teleport.
  while ((teleported || removed) && !account.waiting.empty())
    account.end_oldest(change.tick,
                       removed || account.waiting.front().effect.kind != effect::retune);
  return change.kind == Change::Kind::moved ? check_move(account, change) : "";
}

std::string EffectLedger::server_event(const ServerEvent& event) {
  if (event.kind != ServerEvent::Kind::effect) return {};
  std::deque<Entry>& unreported = accounts_[event.character].unreported;
  if (unreported.empty())
    return fault(event.character, event.tick, "an effect was reported twice, or before it ended");
  const Entry entry = unreported.front();
  unreported.pop_front();
  if (same(entry.effect, event.effect, event.bytes) && entry.applied_on == event.applied_on &&
      (entry.lost_hit || entry.ended_on == event.tick) &&
      entry.dropped == (event.outcome == Outcome::dropped))
    return {};
  return fault(event.character, event.tick, "an effect's report is false or out of order");
}

std::string EffectLedger::unreported() const {
  for (const auto& [character, account] : accounts_) {
    if (!account.unreported.empty())
      return fault(character, account.unreported.front().ended_on, "an effect was never reported");
  }
  return {};
}

}  // namespace surefoot::detail
