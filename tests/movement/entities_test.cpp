// The step's side of entities, and of a hook's questions about other characters.
#include "shared/src/movement/entity_list.hpp"
#include "shared/src/movement/others.hpp"
#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

/// Characters who stand where they are put.
class Bystanders : public detail::Others {
 public:
  void add(std::uint32_t id, Vec3 feet) { all_.push_back({CharacterId{id}, {feet, 0.4F, 1.8F}}); }

 private:
  void find(const detail::Query& query, std::vector<Seen>& found) override {
    for (const Seen& other : all_) {
      if (query.reaches(other.capsule)) found.push_back(other);
    }
  }

  std::vector<Seen> all_;
};

/// Each test says what the character's hook and the entities' hook do.
class OwnEntities : public testing::Test {
 protected:
  void on_move(Step& step) const {
    if (moving) moving(step);
  }
  void on_tick(EntityStep& it) const {
    if (ticking) ticking(it);
  }
  void spawn_and_refuse(Step& step) const {
    step.spawn(ball, {});
    step.apply(CharacterId{2}, effect::launch, bytes_of(Vec3{}));
    step.refuse();
  }
  Rules declared() {
    rules.add_hook(Phase::after_mode, hook<&OwnEntities::on_move>(this));
    return rules;
  }

  void run(int ticks, std::span<const Request> requests = {}) {
    for (int i = 0; i < ticks; ++i) {
      step(walker.state,
           {.tick = ++walker.tick,
            .requests = requests,
            .entities = &entities,
            .outputs = &outputs,
            .others = &others},
           walker.world(), walker.result);
    }
  }
  /// Runs one move, which spawns a ball.
  void throw_ball(Vec3 from, Vec3 velocity) {
    moving = [&](Step& step) { EXPECT_NE(step.spawn(ball, from, velocity), nullptr); };
    run(1);
    moving = {};
  }

  std::function<void(Step&)> moving;
  std::function<void(EntityStep&)> ticking;
  Rules rules;
  KindId ball = rules.add_kind({"ball", hook<&OwnEntities::on_tick>(this)});
  EntityField<float> charge = rules.add_to<float>(ball, {"charge"}, 7);
  KindId flag = rules.add_kind({"flag"});
  EventId bang = rules.add_event("bang");
  RequestId refused = rules.add_request("refused", 0, hook<&OwnEntities::spawn_and_refuse>(this));
  Walker walker{ledge(50), {}, declared()};
  Entities entities{CharacterId{9}};
  StepOutputs outputs;
  Bystanders others;
};

TEST_F(OwnEntities, OneRunsOnTheMoveThatSpawnsItWithAnIdFromItsOwner) {
  ticking = [](EntityStep& it) { it.move(0.1F); };
  throw_ball({0, 1, 0}, {60, 0, 0});
  ASSERT_EQ(entities.all().size(), 1);
  const Entity& made = entities.all()[0];
  EXPECT_EQ(made.id, EntityId{9ULL << 32 | 1});
  EXPECT_EQ(made.maker, CharacterId{9});
  EXPECT_EQ(made.age, 1);
  EXPECT_NEAR(made.position.x, 1, 1e-5);
  EXPECT_EQ(made.fields.get(charge), 7);
}

TEST_F(OwnEntities, TheThirtyThirdSpawnFailsAndUsesNoId) {
  int made = 0;
  moving = [&](Step& step) {
    while (step.spawn(flag, {}) != nullptr) ++made;
    EXPECT_EQ(step.entities().size(), 32);
  };
  run(2);
  EXPECT_EQ(made, 32);
  EXPECT_EQ(entities.spawned(), 32);
}

TEST_F(OwnEntities, ABadSpawnFails) {
  moving = [&](Step& step) {
    EXPECT_EQ(step.spawn(KindId{2}, {}), nullptr);
    EXPECT_EQ(step.spawn(ball, {NAN, 0, 0}), nullptr);
    EXPECT_EQ(step.spawn(ball, {}, {0, 1e9F, 0}), nullptr);
  };
  run(1);
  EXPECT_EQ(entities.spawned(), 0);
}

TEST_F(OwnEntities, ARefusedRequestOrABrokenMoveSpawnsAndAppliesNothing) {
  run(1, std::array{Request{refused}});
  EXPECT_EQ(entities.spawned(), 0);
  EXPECT_EQ(outputs.hit_count, 0);
  moving = [&](Step& step) {
    step.spawn(ball, {});
    step.state().set(field::velocity, {NAN, 0, 0});
  };
  run(1);
  EXPECT_TRUE(walker.result.refused);
  EXPECT_EQ(entities.spawned(), 0);
}

TEST_F(OwnEntities, AFastOneStopsShortOfAWallAndSaysWhere) {
  std::optional<Impact> impact;
  ticking = [&](EntityStep& it) { impact = it.move(0.25F); };
  throw_ball({0, 1, 0}, {0, 0, -6000});
  ASSERT_TRUE(impact);
  EXPECT_EQ(impact->other, nullptr);
  EXPECT_NEAR(impact->point.z, -3, 1e-3);
  EXPECT_NEAR(impact->point.y, 1, 1e-3);
  EXPECT_NEAR(impact->normal.z, 1, 1e-4);
  EXPECT_NEAR(entities.all()[0].position.z, -2.75 + 0.002, 1e-3);
}

TEST_F(OwnEntities, OneThatBouncesForAMinuteNeverPassesThroughTheFloor) {
  ticking = [](EntityStep& it) {
    it.set_velocity(it.velocity() + Vec3{0, -20 * it.dt(), 0});
    if (const auto impact = it.move(0.1F))
      it.set_velocity(it.velocity() - impact->normal * (1.5F * dot(it.velocity(), impact->normal)));
  };
  throw_ball({0, 5, 0}, {0.1F, 0, -0.3F});
  run(3600);
  ASSERT_EQ(entities.all().size(), 1);
  EXPECT_NEAR(entities.all()[0].position.y, 0.1, 0.02);
  EXPECT_GT(entities.all()[0].position.z, -2.9);
}

TEST_F(OwnEntities, OneHitsTheFirstCharacterUnlessToldNotToAndCanBounceOff) {
  others.add(5, {8, 0, 0});
  others.add(6, {4, 0, 0});
  std::vector<CharacterId> hit;
  ticking = [&](EntityStep& it) {
    EXPECT_FALSE(it.trace({it.position(), {20, 0, 0}, 0.1F, Against::level}));
    if (const auto impact = it.move(0.1F)) {
      hit.push_back(impact->other->character);
      EXPECT_NEAR(impact->point.x, 3.6, 1e-4);
      EXPECT_NEAR(impact->normal.x, -1, 1e-4);
      it.set_velocity({-6, 0, 0});
    }
  };
  throw_ball({0, 1, 0}, {600, 0, 0});
  run(10);
  EXPECT_EQ(hit, std::vector{CharacterId{6}});
  EXPECT_NEAR(entities.all()[0].position.x, 2.5, 1e-3);
}

TEST_F(OwnEntities, AWallShieldsWhoeverIsBehindIt) {
  others.add(5, {0, 0, -5});
  moving = [](Step& step) {
    const auto impact = step.trace({{0, 1, 0}, {0, 0, -10}});
    ASSERT_TRUE(impact);
    EXPECT_EQ(impact->other, nullptr);
    EXPECT_NEAR(impact->fraction, 0.3, 1e-5);
  };
  run(1);
}

TEST_F(OwnEntities, ThoseWithinReachComeNearestFirstAndSurviveATrace) {
  others.add(4, {3, 0, 0});
  others.add(3, {0, 0, 2});
  others.add(2, {-3, 0, 0});
  others.add(1, {4.5F, 0, 0});
  moving = [](Step& step) {
    for (const Seen& other : step.others_within({0, 1, 0}, 4)) {
      EXPECT_TRUE(step.trace({{0, 1, 0}, other.capsule.feet}));
      step.apply(other.character, effect::launch, bytes_of(Vec3{0, 1, 0}));
    }
  };
  run(1);
  ASSERT_EQ(outputs.hit_count, 3);
  EXPECT_EQ(outputs.hits[0].victim, CharacterId{3});
  EXPECT_EQ(outputs.hits[1].victim, CharacterId{2});
  EXPECT_EQ(outputs.hits[2].victim, CharacterId{4});
}

TEST_F(OwnEntities, AnEffectOnTheOwnerRunsAtOnce) {
  ticking = [](EntityStep& it) {
    EXPECT_FALSE(it.apply_to_owner(effect::launch));
    EXPECT_TRUE(it.apply_to_owner(effect::launch, bytes_of(Vec3{0, 9, 0})));
    it.remove();
  };
  throw_ball({}, {});
  EXPECT_EQ(walker.mode(), mode::falling);
  EXPECT_EQ(walker.velocity(), (Vec3{0, 9, 0}));
  EXPECT_TRUE(entities.all().empty());
  run(30);
  EXPECT_NEAR(walker.position().y, 9 * 0.5 - 17.15 / 8, 0.02);
}

TEST_F(OwnEntities, WhatWouldBreakTheOwnerIsUndone) {
  ticking = [](EntityStep& it) { it.owner()->set(field::mode, ModeId{77}); };
  throw_ball({}, {});
  EXPECT_TRUE(walker.result.refused);
  EXPECT_EQ(walker.mode(), mode::walking);
}

TEST_F(OwnEntities, OneThatBreaksOrFallsOutOfTheWorldIsRemoved) {
  ticking = [&](EntityStep& it) { it.fields().set(charge, NAN); };
  throw_ball({}, {});
  EXPECT_TRUE(walker.result.refused);
  ticking = [](EntityStep& it) { it.set_position({0, -5000, 0}); };
  throw_ball({}, {});
  EXPECT_FALSE(walker.result.refused);
  EXPECT_TRUE(entities.all().empty());
}

TEST_F(OwnEntities, AChildFirstRunsOnTheNextTick) {
  ticking = [&](EntityStep& it) {
    it.emit(bang);
    if (it.entity().id == detail::entity_id(CharacterId{9}, 1)) it.spawn(ball, {1, 2, 3});
    it.remove();
  };
  throw_ball({}, {});
  ASSERT_EQ(entities.all().size(), 1);
  EXPECT_EQ(entities.all()[0].age, 0);
  run(1);
  ASSERT_EQ(outputs.event_count, 1);
  EXPECT_EQ(outputs.events[0].entity, detail::entity_id(CharacterId{9}, 2));
  EXPECT_EQ(outputs.events[0].position, (Vec3{1, 2, 3}));
}

TEST_F(OwnEntities, TheirEventsTakeNothingFromTheCharactersQuota) {
  ticking = [&](EntityStep& it) {
    for (int i = 0; i < 100; ++i) it.emit(bang);
  };
  throw_ball({}, {});
  EXPECT_EQ(outputs.event_count, max_entity_events);
  EXPECT_EQ(walker.result.event_count, 0);
}

TEST_F(OwnEntities, DifferencesNameTheEntityAndTheField) {
  throw_ball({0, 1, 0}, {});
  const Entities before = entities;
  EXPECT_EQ(differences(rules, before, entities), "");
  ticking = [&](EntityStep& it) { it.fields().set(charge, 8); };
  throw_ball({}, {});
  EXPECT_EQ(differences(rules, before, entities),
            "ball 1: age: 1 and 2; ball 1: charge: 7 and 8; ball 2: missing and live; "
            "entities spawned: 1 and 2");
}

TEST_F(OwnEntities, AKindHasSixtyFourBytesWhateverTheOthersHave) {
  for (int i = 0; i < 16; ++i) rules.add_to<std::int32_t>(flag, {"f" + std::to_string(i), true});
  ASSERT_TRUE(rules.status());
  rules.add_to<bool>(flag, {"more"});
  EXPECT_EQ(rules.status().code(), StatusCode::limit);
  EXPECT_EQ(rules.fields_of(flag).size(), 16);
  EXPECT_EQ(rules.find_kind("FLAG"), flag);
}

}  // namespace
}  // namespace surefoot::test
