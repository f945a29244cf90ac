// The rules and the level of a fuzzed match.
#pragma once

#include <string>

#include "surefoot/mesh_level.hpp"
#include "surefoot/step.hpp"

namespace surefoot::fuzz {

/// Its hooks point at it, so it stays where it was made.
struct FuzzedGame {
  /// Only an `armed` game has entities. Both ends take other paths in one that has none.
  static const FuzzedGame& get(bool armed) {
    static const FuzzedGame with_entities(true);
    static const FuzzedGame without(false);
    return armed ? with_entities : without;
  }
  FuzzedGame(const FuzzedGame&) = delete;
  FuzzedGame& operator=(const FuzzedGame&) = delete;

  Rules rules;
  Level level = make_yard();
  ServerField<std::int32_t> score;
  EffectId mark{};

  RequestId fire{};
  EffectId swarm{};  ///< Spawns drones until there is no room, so a correction comes in parts.
  KindId rocket{};   ///< It falls, and marks everyone near where it ends.
  KindId drone{};    ///< It fills all 64 bytes, and beeps now and then.
  EntityField<float> glow;

 private:
  explicit FuzzedGame(bool armed) {
    rules.add<float, Scope::input>({.name = "lean", .min = -1, .max = 1});
    rules.add<std::int32_t, Scope::state>({.name = "health", .shown = true}, 100);
    rules.add<bool, Scope::world>({"door"});
    rules.add_request("use", 4, {});
    score = rules.add<std::int32_t, Scope::server>({.name = "score", .shown = true, .min = 0});
    rules.add<float, Scope::server>({.name = "shield", .shown = true, .blended = true});
    mark = rules.add_effect(
        "mark", sizeof(std::uint32_t), {[](Step& step, const void*) noexcept {
          step.state().set(
              field::velocity,
              {0, 0, static_cast<float>(from_bytes<std::uint32_t>(step.payload()) % 8)});
        }});
    rules.show(event::landed);
    rules.add_hook(Phase::after_mode, {[](Step& step, const void*) noexcept {
                     if (step.tick() % 3 == 0) step.emit(event::landed, bytes_of(1.0F));
                   }});
    if (armed) add_entities();
  }

  static Level make_yard() {
    LevelDef def{.platforms = {{.size = {4, 1, 4}, .path = {{0, 0, 0}}, .spin = 30}},
                 .spawns = {{{0, 0.5F, 0}}}};
    add_box(def, {{0, -1, 0}, {50, 1, 50}});
    def.markers = {{"exit", {3, 0, 3}}};
    def.volumes = {{.name = "gate", .center = {0, 1, -4}, .size = {9, 2, 1}, .teleport_to = "exit"},
                   {.name = "rungs", .center = {3, 2, 0}, .size = {4, 5, 1}, .ladder = true}};
    return *make_level(def);
  }

  void add_entities() {
    fire = rules.add_request("fire", 0, hook<&FuzzedGame::launch>(this));
    swarm = rules.add_effect("swarm", 0, hook<&FuzzedGame::release>(this));
    rocket = rules.add_kind({"rocket", hook<&FuzzedGame::fly>(this)});
    drone = rules.add_kind({"drone", hook<&FuzzedGame::hover>(this)});
    glow = rules.add_to<float>(drone, {.name = "glow", .shown = true, .blended = true});
    for (int i = 0; i < 15; ++i)
      rules.add_to<std::int32_t>(drone, {.name = "cell" + std::to_string(i), .shown = i == 0}, i);
    sounded_ = rules.add_event("sounded");
  }

  void launch(Step& step) const {
    step.spawn(rocket, step.capsule().feet + Vec3{0, 2, 0},
               look_direction(step.input().get(field::yaw), 30) * 6);
  }

  void release(Step& step) const {
    const Vec3 hive = step.capsule().feet + Vec3{0, 1, 0};
    for (float yaw = 0; step.spawn(drone, hive, look_direction(yaw)) != nullptr;) yaw += 11;
  }

  void fly(EntityStep& it) const {
    it.set_velocity(it.velocity() + Vec3{0, -20, 0} * it.dt());
    if (!it.move(0.1F)) return;
    for (const Seen& other : it.others_within(30))
      it.apply(other.character, mark, bytes_of(std::uint32_t{3}));
    it.emit(sounded_);
    it.remove();
  }

  void hover(EntityStep& it) const {
    const std::int32_t age = it.entity().age;
    if (age >= 3 * it.tick_rate()) return it.remove();
    it.set_position(it.position() + it.velocity() * it.dt());
    if ((static_cast<std::uint64_t>(it.entity().id) + age) % 16 != 0) return;
    it.fields().set(glow, static_cast<float>(it.others_within(5).size() + age));
    it.emit(sounded_, bytes_of(age));
  }

  EventId sounded_{};
};

}  // namespace surefoot::fuzz
