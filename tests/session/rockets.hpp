// A rocket launcher, for the stories about entities.
#pragma once

#include "surefoot/step.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {

struct Rockets {
  static constexpr float speed = 25;
  static constexpr float splash = 4;

  explicit Rockets(Rules& rules)
      : fired(rules.add_event("fired")),
        fire(rules.add_request("fire", 0, hook<&Rockets::launch>(this))),
        rocket(rules.add_kind({"rocket", hook<&Rockets::fly>(this)})),
        exploded(rules.add_event("exploded")),
        knocks(rules.add<std::int32_t, Scope::state>({"knocks"})),
        knock(rules.add_effect("knock", sizeof(Vec3), hook<&Rockets::push>(this))) {}

  void launch(Step& step) const {
    const Vec3 aim = look_direction(step.input().get(field::yaw), step.input().get(field::pitch));
    const Vec3 eye = step.capsule().feet + Vec3{0, 1.4F, 0};
    if (step.spawn(rocket, eye, aim * speed) == nullptr) return step.refuse();
    step.emit(fired);
  }
  /// The payload of `exploded` is whom it hit, or zero.
  void fly(EntityStep& it) const {
    const std::optional<Impact> impact = it.move(0.1F);
    if (!impact) return;
    const Vec3 at = it.position();
    it.emit(exploded,
            bytes_of(impact->other != nullptr ? impact->other->character : CharacterId{}));
    if (const State* own = it.owner();
        own != nullptr && length(own->get(field::position) - at) < splash)
      it.apply_to_owner(knock, bytes_of(at));
    for (const Seen& other : it.others_within(splash))
      it.apply(other.character, knock, bytes_of(at));
    it.remove();
  }
  void push(Step& step) const {
    State& state = step.state();
    const Vec3 away = horizontal(state.get(field::position) - from_bytes<Vec3>(step.payload()));
    state.set(knocks, state.get(knocks) + 1);
    step.set_mode(mode::falling);
    state.set(field::velocity, normalized(away) + Vec3{0, 8, 0});
  }

  EventId fired;  // first, since g++ 16 warns of passing `this` before any member is set
  RequestId fire;
  KindId rocket;
  EventId exploded;
  StateField<std::int32_t> knocks;
  EffectId knock;
};

template <class Session>
std::vector<Entity> entities_of(const Session& session) {
  std::vector<Entity> entities(256);
  entities.resize(session.entities(entities));
  return entities;
}

}  // namespace surefoot::test
