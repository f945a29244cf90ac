#include "server/src/session/match_world.hpp"

#include <algorithm>

#include "shared/src/protocol/word_codec.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t max_waiting_changes = 64;

Status check_coming(Tick now, Tick tick) {
  if (tick <= now || tick > max_tick) {
    return Status::error(StatusCode::invalid_argument, "tick " + std::to_string(tick) +
                                                           " is not a coming tick: use one after " +
                                                           std::to_string(now));
  }
  return {};
}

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
Status MatchWorld::schedule(Tick now, Tick tick, const Values<S>& values,
                            const typename Schedule<S>::Mask& words, ClientTable& clients) {
  if (Status status = check_coming(now, tick); !status) return status;
  if (history_.schedule<S>().count_after(now) >= max_waiting_changes) {
    return Status::error(StatusCode::limit,
                         "64 changes are waiting: schedule this one nearer its time");
  }
  const typename Schedule<S>::Entry change{tick, last_serial_ + 1, values, words};
  // A field must agree with the others on every tick to which it carries over.
  Schedule<S> trial = history_.schedule<S>();
  trial.add(change);
  for (const auto& entry : trial.entries()) {
    if (entry.tick < tick) continue;
    if (Status status = history_.rules().check(entry.values); !status) return status;
  }
  ++last_serial_;
  if constexpr (S == Scope::world) past_.keep(history_, now);
  history_.add(change);
  const wire::Scheduled message = message_for<S>(change);
  for (const auto& link : clients.links()) {
    if (link->admitted()) link->send_before(tick, wire::SCHEDULED, message);
  }
  return {};
}

template Status MatchWorld::schedule(Tick, Tick, const Tuning&,
                                     const Schedule<Scope::tuning>::Mask&, ClientTable&);
template Status MatchWorld::schedule(Tick, Tick, const WorldState&,
                                     const Schedule<Scope::world>::Mask&, ClientTable&);

template <Scope S>
wire::Scheduled MatchWorld::message_for(const typename Schedule<S>::Entry& entry) const {
  wire::Scheduled message;
  message.set_serial(entry.serial);
  message.set_tick(entry.tick);
  message.set_partial(!entry.set.all());
  std::string* const values =
      S == Scope::tuning ? message.mutable_tuning() : message.mutable_world();
  if (message.partial()) {
    write_words(
        history_.rules(), entry.values, [&](std::size_t slot) { return entry.set[slot]; }, *values);
  } else {
    assign(values, packed(history_.rules(), entry.values));
  }
  return message;
}

void MatchWorld::send_schedules(ClientLink& link) const {
  for (const auto& entry : history_.schedule<Scope::tuning>().entries())
    link.send(wire::SCHEDULED, message_for<Scope::tuning>(entry));
  for (const auto& entry : history_.schedule<Scope::world>().entries())
    link.send(wire::SCHEDULED, message_for<Scope::world>(entry));
}

Result<BodyId> MatchWorld::add_body(Tick now, Tick tick, const BodyDef& def) {
  if (Status status = check_coming(now, tick); !status) return status;
  if (def.surface != SurfaceId{} && surface_info(history_.level(), def.surface) == nullptr) {
    return Status::error(StatusCode::not_found,
                         "the level has no such surface for the body: use find_surface");
  }
  Result<BodyId> id = history_.bodies().add(def, tick);
  if (id) body_feed_.log(history_.bodies(), *id);
  return id;
}

Status MatchWorld::remove_body(Tick now, Tick tick, BodyId id) {
  Status status = check_coming(now, tick);
  if (status) status = history_.bodies().remove(id, tick);
  if (status) body_feed_.log(history_.bodies(), id);
  return status;
}

void MatchWorld::forget_before(Tick tick, ClientTable& clients) {
  history_.forget_before(tick);
  past_.forget_before(tick);
  body_feed_.forget_before(tick, clients);
}

void MatchWorld::set_level(const Level& level) {
  earlier_levels_[epoch_ % earlier_levels_.size()] = history_.level().hash;
  history_.set_level(level);
  history_.bodies().clear();
  body_feed_.clear();
  ++epoch_;
}

}  // namespace surefoot::detail
