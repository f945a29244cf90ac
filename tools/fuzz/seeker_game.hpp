// The rules of the recordings that have entities: the frozen one, and the fuzzer's copy of it.
#pragma once

#include "surefoot/step.hpp"

namespace surefoot::fuzz {

/// Every tenth move launches a seeker. That steers for the nearest other character, and leaves a
/// mine where it hits something. Its hooks point at it, so it stays where it was made.
struct SeekerGame {
  /// With `reordered`, the same names have other numbers, and there is one more kind.
  explicit SeekerGame(bool reordered = false) {
    if (reordered) rules.add_kind({"flare"});
    seeker = rules.add_kind({"seeker", hook<&SeekerGame::seek>(this)});
    mine = rules.add_kind({"mine", hook<&SeekerGame::lie_in_wait>(this)});
    if (reordered) target = rules.add_to<Vec3>(seeker, {"target"});
    fuel = rules.add_to<std::int32_t>(seeker, {"fuel"}, 40);
    if (!reordered) target = rules.add_to<Vec3>(seeker, {"target"});
    if (reordered) team = rules.add<std::int32_t, Scope::state>({.name = "team", .shown = true});
    spotted = rules.add<std::int32_t, Scope::state>({"spotted"});
    if (!reordered) team = rules.add<std::int32_t, Scope::state>({.name = "team", .shown = true});
    rules.add_hook(Phase::after_mode, hook<&SeekerGame::launch>(this));
  }
  SeekerGame(const SeekerGame&) = delete;
  SeekerGame& operator=(const SeekerGame&) = delete;

  void launch(Step& step) const {
    if (step.tick() % 10 != 0) return;
    const Vec3 feet = step.state().get(field::position);
    for (const Seen& other : step.others_within(feet, 20))
      step.state().set(spotted, step.state().get(spotted) ^ other.shown.get(team) ^ 64);
    step.spawn(seeker, feet + up, {0, 0, -10});
  }

  void seek(EntityStep& it) const {
    if (const std::span<const Seen> others = it.others_within(2); !others.empty()) {
      const Vec3 ahead = others.front().capsule.feet + others.front().velocity * 0.1F + up;
      it.fields().set(target, ahead);
      it.set_velocity(normalized(ahead - it.position()) * 10);
    }
    if (it.move(0.1F)) {
      it.spawn(mine, it.position());
      it.remove();
    }
    if (it.fields().get(fuel) < burn) return it.remove();
    it.fields().set(fuel, it.fields().get(fuel) - burn);
  }

  void lie_in_wait(EntityStep& it) const {
    if (it.entity().age == 20) it.remove();
  }

  static constexpr Vec3 up{0, 1, 0};

  Rules rules;
  KindId seeker{}, mine{};
  EntityField<std::int32_t> fuel;
  EntityField<Vec3> target;
  StateField<std::int32_t> team, spotted;
  std::int32_t burn = 1;  ///< Fuel a tick.
};

}  // namespace surefoot::fuzz
