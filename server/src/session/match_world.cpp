#include "server/src/session/match_world.hpp"

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t max_waiting_changes = 64;

}  // namespace

MatchWorld::MatchWorld(const Rules& rules, const Level& level, const ServerConfig& config)
    : history_(rules, level, config.tuning.value_or(rules.initial<Scope::tuning>()),
               config.tick_rate) {}

bool MatchWorld::has_played(std::uint64_t level_hash) const {
  return level_hash == history_.level().hash ||
         std::ranges::find(earlier_levels_, level_hash) != earlier_levels_.end();
}

std::string MatchWorld::level_refusal() const {
  return "the level differs from the server's, which is \"" + history_.level().name + "\"";
}

template <Scope S>
Status MatchWorld::schedule(Tick now, Tick tick, const Values<S>& values, ClientTable& clients) {
  if (tick <= now || tick > max_tick) {
    return Status::error("tick " + std::to_string(tick) + " is not a coming tick: use one after " +
                         std::to_string(now));
  }
  if (history_.schedule<S>().count_after(now) >= max_waiting_changes) {
    return Status::error("64 changes are waiting: schedule this one nearer its time");
  }
  if (Status status = history_.rules().check(values); !status) return status;
  const typename Schedule<S>::Entry entry{tick, ++last_serial_, values};
  history_.add(entry);
  for (const auto& link : clients.links()) {
    if (link->admitted()) send<S>(*link, entry);
  }
  return {};
}

template Status MatchWorld::schedule(Tick, Tick, const Tuning&, ClientTable&);
template Status MatchWorld::schedule(Tick, Tick, const WorldState&, ClientTable&);

template <Scope S>
void MatchWorld::send(ClientLink& link, const typename Schedule<S>::Entry& entry) const {
  wire::Scheduled change;
  change.set_serial(entry.serial);
  change.set_tick(entry.tick);
  assign(S == Scope::tuning ? change.mutable_tuning() : change.mutable_world(),
         packed(history_.rules(), entry.values));
  link.send(wire::SCHEDULED, change);
}

void MatchWorld::send_schedules(ClientLink& link) const {
  for (const auto& entry : history_.schedule<Scope::tuning>().entries())
    send<Scope::tuning>(link, entry);
  for (const auto& entry : history_.schedule<Scope::world>().entries())
    send<Scope::world>(link, entry);
}

void MatchWorld::set_level(const Level& level) {
  earlier_levels_[epoch_ % earlier_levels_.size()] = history_.level().hash;
  history_.set_level(level);
  ++epoch_;
}

}  // namespace surefoot::detail
