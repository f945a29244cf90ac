// The step's side of effects.
#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

TEST(Effects, ALaunchSetsTheVelocityAndFalls) {
  Walker walker;
  walker.effects = {{effect::launch, bytes_of(Vec3{0, 9, 4})}};
  walker.run(1);
  EXPECT_EQ(walker.mode(), mode::falling);
  EXPECT_EQ(walker.velocity().z, 4);
  EXPECT_NEAR(walker.velocity().y, 9 - 17.15 / 60, 1e-4);
  EXPECT_NEAR(static_cast<double>(walker.run_until(mode::walking)), 60 * 2 * 9 / 17.15, 1.5);
}

class OwnEffects : public testing::Test {
 protected:
  OwnEffects() { rules.add_hook(Phase::before_buttons, hook<&OwnEffects::append_nine>(this)); }

  void append(Step& step, float digit) const {
    step.state().set(digits, 10 * step.state().get(digits) + digit);
  }
  void append_payload(Step& step) const {
    append(step, from_bytes<float>(step.payload()));
    step.emit(appended);
  }
  void append_nine(Step& step) const { append(step, 9); }
  Effect digit(float value) const { return {kind, bytes_of(value)}; }

  Rules rules;
  StateField<float> digits = rules.add<float, Scope::state>({"digits"});
  EventId appended = rules.add_event("appended");
  EffectId kind = rules.add_effect("digit", 4, hook<&OwnEffects::append_payload>(this));
};

TEST_F(OwnEffects, RunOnceInOrderBeforeAnyHookEvenOnAFilledMove) {
  Walker walker(flat(), {}, rules);
  const std::array effects{digit(1), digit(2), digit(3)};
  step(walker.state, {.tick = 1, .filled = true, .effects = effects}, walker.world(),
       walker.result);
  EXPECT_EQ(walker.state.get(digits), 1239);
  EXPECT_FALSE(walker.result.refused);
  EXPECT_EQ(walker.run(1).state.get(digits), 12399);
}

TEST_F(OwnEffects, ABadOneIsUndoneAndTheRestOfTheMoveRuns) {
  for (const Effect& bad : {digit(NAN), Effect{kind}, Effect{EffectId{7}}, Effect{EffectId{-1}},
                            Effect{effect::launch, bytes_of(Vec3{0, 1e9F, 0})}}) {
    Walker walker(flat(), {}, rules);
    walker.effects = {digit(1), bad, digit(2)};
    walker.move(1).run(1);
    EXPECT_EQ(walker.state.get(digits), 129);
    EXPECT_EQ(walker.events.size(), 2U);
    EXPECT_EQ(walker.mode(), mode::walking);
    EXPECT_GT(walker.speed(), 0);
    EXPECT_TRUE(walker.result.refused);
  }
}

}  // namespace
}  // namespace surefoot::test
