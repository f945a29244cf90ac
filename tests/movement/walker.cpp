#include "tests/movement/walker.hpp"

namespace surefoot::test {

Walker::Walker(const LevelDef& def, std::optional<Vec3> at, const Rules& with)
    : rules(with), tuning(with.initial<Scope::tuning>()), doors(with.initial<Scope::world>()) {
  EXPECT_EQ(rules.status().message(), "");
  auto made = make_level(def, rules);
  EXPECT_EQ(made.status().message(), "");
  level = *made;
  respawn(at.value_or(level.spawns.at(0).position));
}

Walker& Walker::move(float forward, float right) {
  input.set(field::forward, forward);
  input.set(field::right, right);
  return *this;
}

Walker& Walker::look(float yaw, float pitch) {
  input.set(field::yaw, yaw);
  input.set(field::pitch, pitch);
  return *this;
}

Walker& Walker::press(Flag button) {
  hold(input, button);
  return *this;
}

Walker& Walker::release(Flag button) {
  hold(input, button, false);
  return *this;
}

Walker& Walker::tap(Flag button) { return press(button).run(1).release(button); }

Walker& Walker::run(int ticks) {
  for (int i = 0; i < ticks; ++i) {
    held_buttons_.update(input, world(),
                         [&](const Request& request) { requests.push_back(request); });
    step(state, {++tick, quantized(rules, input), requests, contacts, false, effects}, world(),
         result);
    requests.clear();
    effects.clear();
    events.insert(events.end(), result.events.begin(), result.events.begin() + result.event_count);
    if (after_each_move) after_each_move();
  }
  return *this;
}

Walker& Walker::take(Stance stance) {
  if (stance == Stance::stand) return *this;
  return press(flag::crouch).run(stance == Stance::prone ? 13 : 1).release(flag::crouch).run(1);
}

Tick Walker::run_until(ModeId wanted) {
  for (int i = 0; i < 10 * tick_rate; ++i) {
    if (run(1).mode() == wanted) return tick;
  }
  return 0;
}

int Walker::count(EventId id) const {
  return static_cast<int>(std::ranges::count(events, id, &StepEvent::id));
}

float Walker::depth() const {
  Overlap overlap;
  level.collision.overlap(level.collision.user, {tick, tick_rate, &doors}, capsule(), overlap);
  return overlap.depth;
}

Level through_plain_table(const Level& level) {
  const auto inner = std::make_shared<const Level>(level);
  Level plain = level;
  plain.owner = inner;
  plain.collision = {
      &inner->collision,
      [](const void* user, const Moment& moment, const Sweep& sweep, Hit& hit) noexcept {
        const auto* mesh = static_cast<const Collision*>(user);
        if (!mesh->sweep(mesh->user, moment, sweep, hit)) return false;
        hit.face_normal = {};
        return true;
      },
      [](const void* user, const Moment& moment, const Capsule& capsule, Overlap& out) noexcept {
        const auto* mesh = static_cast<const Collision*>(user);
        return mesh->overlap(mesh->user, moment, capsule, out);
      }};
  return plain;
}

}  // namespace surefoot::test
