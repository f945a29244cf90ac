// The one-shot parts of a move: the player's requests and the server's effects.
#include <algorithm>
#include <tuple>

#include "shared/src/core/words.hpp"
#include "shared/src/movement/mover.hpp"

namespace surefoot::detail {

void Mover::run_effects() {
  const std::size_t count = std::min(move_.effects.size(), max_move_effects);
  for (const Effect& effect : move_.effects.first(count)) run_effect(effect);
}

Mover::Outcome Mover::run_effect(const Effect& effect) {
  const RuleTables::EffectKind* kind = rules_.find(effect.kind);
  const Bytes payload = effect.payload.bytes();
  const Outcome outcome = kind != nullptr && payload.size() == kind->payload_size
                              ? try_hook(kind->hook, nullptr, payload)
                              : Outcome::broke_state;
  if (outcome == Outcome::broke_state) result_.refused = true;
  return outcome;
}

// The floor cache is not stored, so the next move takes any change of place for an edit.
bool Mover::run_alone(const Effect& effect) {
  load_floor_cache();
  held_ = static_cast<std::uint32_t>(move_.input.get(field::buttons));
  return run_effect(effect) == Outcome::done;
}

void Mover::run_requests() {
  const std::size_t count = std::min(move_.requests.size(), max_move_requests);
  for (std::size_t i = 0; i < count; ++i) {
    const Request& request = move_.requests[i];
    const RuleTables::RequestKind* kind = rules_.find(request.kind);
    const Bytes payload = request.payload.bytes();
    result_.granted[i] = kind != nullptr && !request.expired &&
                         payload.size() == kind->payload_size && !is_ignored(request) &&
                         try_hook(kind->hook, &kind->builtin, payload) == Outcome::done;
  }
}

// An outage can delay a hold's request until after its button has come up.
bool Mover::is_ignored(const Request& request) const {
  return std::ranges::any_of(rules_.holds, [&](const RuleTables::Hold& hold) {
    return hold.request == request.kind &&
           (ignored_ & static_cast<std::uint32_t>(hold.button)) != 0 &&
           (request.by_hold || held(move_.input, hold.button));
  });
}

Mover::Outcome Mover::try_hook(const Hook& hook, const Hook* builtin, Bytes payload) {
  const SavedState state(*world_.rules, state_);
  const Tuning tuning = *tuning_;
  const std::size_t event_count = result_.event_count;
  const Vec3 stick = stick_;
  const std::tuple buttons{held_, pressed_, ignored_};
  const Capsule capsule = body_.capsule;
  const Footing footing = footing_;
  const OutputMark outputs(move_);

  payload_ = payload;
  request_refused_ = false;
  call(hook, Context::request, builtin);
  payload_ = {};
  if (!request_refused_ && is_sane(rules_, state_) && within(stick_, 2)) return Outcome::done;

  state.restore(state_);
  if (own_tuning_) *own_tuning_ = tuning;
  read_limits();
  result_.event_count = event_count;
  stick_ = move_stick_ = stick;
  std::tie(held_, pressed_, ignored_) = buttons;
  body_.capsule = capsule;
  footing_ = footing;
  outputs.go_back();
  return request_refused_ ? Outcome::refused : Outcome::broke_state;
}

}  // namespace surefoot::detail
