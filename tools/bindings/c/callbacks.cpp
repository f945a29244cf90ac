#include "tools/bindings/c/callbacks.hpp"

#include "tools/bindings/c/convert.hpp"
#include "tools/bindings/c/ids.hpp"
#include "tools/bindings/c/values.hpp"

namespace surefoot::c {
namespace {

ValueView view_of(const RuleSet& rules, const World& world, const State* state) {
  ValueView view(rules);
  view.show(state);
  view.show(world.tuning);
  view.show(world.state);
  return view;
}

/// Takes what a pilot's callback has left in its command.
void read_command(const Rules& rules, const sf_command& given, Command& command) {
  require(given.request_count <= SF_MAX_MOVE_REQUESTS, "a move has at most 4 requests");
  command.last = given.last != 0;
  command.request_count = 0;
  for (const sf_action& request : array_of(given.requests, given.request_count, "requests")) {
    const Bytes payload = payload_at(request.bytes, request.size);
    command.request(known_request(rules, request.id, payload), payload);
  }
}

}  // namespace

void observe(const RuleSet& rules, sf_observer_fn observer, void* user, std::uint32_t source,
             const Change& change) {
  ValueView after = view_of(rules, change.world, change.state);
  after.show(change.values);
  if (change.move != nullptr) after.show(&change.move->input);
  ValueView before(rules);
  before.show(change.before);
  const Loan after_loan(&after);
  const Loan before_loan(&before);
  const sf_change lent{.tick = change.tick,
                       .values = {after_loan.id()},
                       .before = {change.before != nullptr ? before_loan.id() : 0},
                       .kind = number(change.kind),
                       .character = number(change.character),
                       .owner = number(change.owner),
                       .causes = to_c(change.causes),
                       .distance = change.distance,
                       .filled = change.move != nullptr && change.move->filled,
                       .source = source};
  call_back("an observer", rules.unwatched(), [&] { return observer(&lent, user); });
}

Observer make_observer(SharedRules rules, sf_observer_fn observer, void* user) {
  if (observer == nullptr) return {};
  return [rules = std::move(rules), observer, user](const Change& change) {
    observe(*rules, observer, user, 0, change);
  };
}

PilotPlan::PilotPlan(SharedRules rules, const sf_pilot_def* def) : rules_(std::move(rules)) {
  const sf_pilot_def given = read_def(def);
  roam_ = given.roam != 0;
  seed_ = given.seed;
  steer_ = given.steer;
  user_ = given.user;
  if (given.script == nullptr) return;
  require(!roam_, "a pilot can play a script or roam, but not both");
  script_ = value_of(Script::parse(given.script, "script", rules_->rules()));
}

Pilot PilotPlan::make(Permit& permit, sf_client client, std::uint64_t seed) const {
  Pilot first = script_ ? script_->play() : roam_ ? roaming_bot(seed) : Script().play();
  if (steer_ == nullptr) return first;
  if (!script_ && !roam_) first = {};
  return [first = std::move(first), rules = rules_, steer = steer_, user = user_, &permit, client,
          seed](const World& world, Tick tick, const State& state, Command& command) {
    if (first) first(world, tick, state, command);
    ValueView values = view_of(*rules, world, &state);
    values.offer(command.input);
    const Loan loan(&values);
    const Permit::Change reading(permit, Use::read);
    sf_command lent{.tick = tick, .seed = seed, .client = client, .values = {loan.id()}};
    for (const Request& request : std::span(command.requests).first(command.request_count)) {
      lent.requests[lent.request_count++] = action_of(number(request.kind), request.payload);
    }
    lent.last = command.last;
    const bool ok = call_back("a pilot", rules->unwatched(), [&] {
      const sf_result result = steer(&lent, user);
      return result < 0
                 ? result
                 : guarded([&] { read_command(rules->rules(), lent, command); }, "its command");
    });
    if (!ok) command.last = true;
  };
}

}  // namespace surefoot::c

sf_result sf_pilot_defaults(sf_pilot_def* def, int32_t size) {
  return surefoot::c::give_defaults(def, size);
}
