#include "tests/random_matches/arsenal.hpp"

#include <bit>
#include <string>

namespace surefoot::random_match {
namespace {

constexpr Vec3 up{0, 1, 0};
constexpr float rocket_speed = 14;
constexpr float splash_radius = 2.5F;

std::int32_t folded(std::int32_t sum, const Seen& other, StateField<float> glow) {
  auto bits = static_cast<std::uint32_t>(sum) + static_cast<std::uint32_t>(other.character) +
              static_cast<std::uint32_t>(other.mode) + static_cast<std::uint32_t>(other.stance);
  const Vec3 feet = other.capsule.feet;
  for (const float value : {feet.x, feet.y, feet.z, other.capsule.height, other.velocity.x,
                            other.yaw, other.shown.get(glow)}) {
    bits = 31 * bits + std::bit_cast<std::uint32_t>(value);
  }
  return static_cast<std::int32_t>(bits);
}

}  // namespace

Arsenal::Arsenal(Rules& rules) {
  rocket = rules.add_kind({"rocket", hook<&Arsenal::fly>(this)});
  drone = rules.add_kind({"drone", hook<&Arsenal::hover>(this)});
  turret = rules.add_kind({"turret", hook<&Arsenal::guard>(this)});
  power = rules.add_to<std::int32_t>(rocket, {.name = "power", .shown = true}, 1);
  for (std::size_t i = 0; i < memory_.size(); ++i) {
    const std::string name = "memory" + std::to_string(i);
    memory_[i] = rules.add_to<std::int32_t>(drone, {.name = name, .shown = i == 1});
  }
  exploded = rules.add_event("exploded");
  beeped = rules.add_event("beeped");
  knock = rules.add_effect("knock", sizeof(Vec3), hook<&Arsenal::knock_back>(this));
  swarm = rules.add_effect("swarm", 0, hook<&Arsenal::release_swarm>(this));
  watchful = rules.add<bool, Scope::state>({"watchful"});
  sensed_ = rules.add<std::int32_t, Scope::state>({"sensed"});
  glow_ = rules.add<float, Scope::state>({.name = "glow", .shown = true, .blended = true});
  rules.add_hook(Phase::after_mode, hook<&Arsenal::watch>(this));
}

void Arsenal::fire(Step& step, std::uint32_t number) const {
  State& state = step.state();
  const Vec3 muzzle = state.get(field::position) + up * 0.6F;
  const Vec3 aim = look_direction(step.input().get(field::yaw), number % 6 == 1 ? -70.0F : 0.0F);
  if (number % 3 != 0) {
    if (EntityValues* const fields = step.spawn(rocket, muzzle, aim * rocket_speed))
      fields->set(power, static_cast<std::int32_t>(number));
  } else if (const auto impact = step.trace({muzzle, aim * 20}); impact && impact->other) {
    state.set(sensed_, folded(state.get(sensed_), *impact->other, glow_));
    step.apply(impact->other->character, knock, bytes_of(impact->point));
  }
}

void Arsenal::watch(Step& step) const {
  State& state = step.state();
  state.set(glow_, static_cast<float>(step.tick() / 8 % 5));
  if (!state.get(watchful)) return;
  // It starts afresh, so that the ends can come to agree again without a correction.
  state.set(sensed_, 0);
  for (const Seen& other : step.others_within(state.get(field::position), 7))
    state.set(sensed_, folded(state.get(sensed_), other, glow_));
}

void Arsenal::knock_back(Step& step) const {
  State& state = step.state();
  const Vec3 away = horizontal(state.get(field::position) - from_bytes<Vec3>(step.payload()));
  step.set_mode(mode::falling);
  state.set(field::velocity, normalized(away) * 3 + up * 3);
}

void Arsenal::release_swarm(Step& step) const {
  const Vec3 hive = step.state().get(field::position) + up;
  for (float yaw = 0; step.spawn(drone, hive, look_direction(yaw) * 2) != nullptr;) yaw += 11;
}

void Arsenal::fly(EntityStep& it) const {
  if (it.move(0.1F) || it.entity().age >= it.tick_rate()) explode(it);
}

void Arsenal::explode(EntityStep& it) const {
  const Vec3 place = it.position();
  if (State* const own = it.owner();
      own != nullptr && length(own->get(field::position) - place) < splash_radius) {
    if (it.fields().get(power) % 2 == 0) {
      own->set(field::velocity, own->get(field::velocity) * 0.5F);
    } else {
      it.apply_to_owner(knock, bytes_of(place));
    }
  }
  for (const Seen& other : it.others_within(splash_radius))
    it.apply(other.character, knock, bytes_of(place));
  if (it.fields().get(power) % 4 == 1) it.spawn(drone, place + up);
  it.emit(exploded);
  it.remove();
}

void Arsenal::hover(EntityStep& it) const {
  const std::int32_t age = it.entity().age;
  if (age >= it.tick_rate() * 3 / 2) return it.remove();
  it.set_position(it.position() + it.velocity() * it.dt());
  // They take turns, about twice a second each.
  const std::uint64_t turn = static_cast<std::uint64_t>(it.entity().id) + age;
  if (turn % static_cast<std::uint64_t>(it.tick_rate() / 2) != 0) return;
  const auto cell = memory_[turn / 2 % memory_.size()];
  it.fields().set(cell, age + 1);
  for (const Seen& other : it.others_within(5))
    it.fields().set(cell, folded(it.fields().get(cell), other, glow_));
  if (turn % 4 == 0) it.emit(beeped, bytes_of(age));
}

void Arsenal::guard(EntityStep& it) const {
  const std::int32_t age = it.entity().age;
  if (age >= 2 * it.tick_rate()) return it.remove();
  if (age % (it.tick_rate() / 2) != 0) return;
  if (const std::span<const Seen> others = it.others_within(15); !others.empty()) {
    it.spawn(rocket, it.position(),
             normalized(others.front().capsule.feet - it.position()) * rocket_speed);
  }
}

}  // namespace surefoot::random_match
