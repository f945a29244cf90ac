#include <numbers>

#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

void expect_says(const Status& status, const std::string& words) {
  EXPECT_FALSE(status);
  EXPECT_NE(status.message().find(words), std::string::npos) << status.message();
}

template <class T, Scope S>
int room_for(bool shown = false) {
  Rules rules;
  int count = -1;
  while (rules.status()) rules.add<T, S>({"f" + std::to_string(++count), shown});
  expect_says(rules.status(), "too many");
  return count;
}

TEST(Rules, TheBuiltInHandlesNameTheirFields) {
  const Rules rules;
  const auto slot = [&](Name name) { return rules.find<float, Scope::tuning>(name)->slot; };
  EXPECT_EQ(slot("max_substep"), field::max_substep.slot);
  EXPECT_EQ(slot("water_exit_speed"), field::water_exit_speed.slot);
  EXPECT_EQ(slot("contact_speed"), field::contact_speed.slot);
  EXPECT_EQ((rules.find<float, Scope::state>("facing_pitch")->slot), field::facing_pitch.slot);
  EXPECT_FALSE((rules.find<bool, Scope::tuning>("gravity")));
  EXPECT_EQ(rules.name(mode::swimming), "swimming");
  EXPECT_EQ(rules.name(event::out_of_world), "out_of_world");
  EXPECT_EQ(rules.find_flag("SPRINT"), flag::sprint);
  EXPECT_EQ(rules.find_request("Prone"), request::prone);
  EXPECT_EQ(rules.name(ModeId{-1}), "");
  EXPECT_FALSE(rules.find_flag(""));
}

TEST(Rules, AGameHasTheRoomThatTheHeaderStates) {
  EXPECT_EQ((room_for<float, Scope::state>()), 512 / 4);
  EXPECT_EQ((room_for<float, Scope::state>(true)), 128 / 4);
  EXPECT_EQ((room_for<Vec3, Scope::input>()), 48 / 12);
  EXPECT_EQ((room_for<bool, Scope::tuning>()), 220 / 4);
  EXPECT_EQ((room_for<std::int32_t, Scope::world>()), 244 / 4);
  EXPECT_EQ((room_for<float, Scope::server>()), 128 / 4);
  Rules rules;
  EXPECT_EQ(rules.add_flag("first"), Flag{0x20});
  for (int i = 1; i < 27; ++i) rules.add_flag("b" + std::to_string(i));
  EXPECT_TRUE(rules.status());
  EXPECT_EQ(rules.add_flag("extra"), Flag{0});
  expect_says(rules.status(), "too many buttons");
}

TEST(Rules, MisuseGetsAStatusThatSaysWhatToDo) {
  const auto after = [](auto misuse) {
    Rules rules;
    misuse(rules);
    rules.add_event("a later fault is not reported");
    return rules.status();
  };
  expect_says(after([](Rules& r) { r.add<float, Scope::state>({"position"}); }), "already taken");
  expect_says(after([](Rules& r) { r.add_mode({"Slide"}); }), "choose another");
  expect_says(after([](Rules& r) { r.add_flag("two words"); }), "\"two words\": use a name");
  expect_says(after([](Rules& r) { r.add_request("big", 33, {}); }), "33 bytes is over");
  expect_says(after([](Rules& r) { r.add<bool, Scope::input>({"a", true}); }), "clear `shown`");
  expect_says(after([](Rules& r) { r.add<float, Scope::state>({"a"}, NAN); }), "initial value");
  expect_says(after([](Rules& r) { r.add<int, Scope::world>({"a", false, 2, 1}); }), "min is");
  expect_says(after([](Rules& r) {
                for (int i = 0; i < 60; ++i) r.add_mode({"m" + std::to_string(i)});
              }),
              "\"m59\": too many modes");
}

TEST(Rules, AFailedAdditionGivesAHarmlessHandle) {
  Walker walker;
  Rules rules;
  walker.state.set(rules.add<Vec3, Scope::state>({""}), {1, 2, 3});
  EXPECT_EQ(differences(rules, walker.state, Walker().state), "");
  EXPECT_TRUE(walker.rules.status());
}

TEST(Rules, BadTuningIsRefusedByName) {
  const Rules rules;
  const auto with = [&](TuningField<float> field, float value) {
    Tuning tuning = rules.initial<Scope::tuning>();
    tuning.set(field, value);
    return rules.check(tuning);
  };
  EXPECT_TRUE(with(field::terminal_speed, 0.1F));
  expect_says(with(field::gravity, NAN), "gravity is nan");
  expect_says(with(field::walk_speed, -1), "walk_speed is -1, but must be from 0 to 1000");
  expect_says(with(field::crouch_height, 2), "stand_height is 1.8, but must be at least crouch");
  expect_says(with(field::radius, 0.5F), "twice the radius");
}

TEST(Rules, StatesAreCheckedAndTheirDifferencesNamed) {
  Walker walker;
  const State before = walker.state;
  walker.state.set(field::velocity, {3, 4, -0.5F});
  walker.state.set(field::stance, Stance::crouch);
  walker.state.set(field::mode, ModeId{9});
  EXPECT_EQ(differences(walker.rules, before, walker.state),
            "velocity: (0, 0, 0) and (3, 4, -0.5); mode: walking and 9; stance: stand and crouch");
  expect_says(walker.rules.check(walker.state), "mode is 9");
}

TEST(Quantized, RoundsClampsAndDropsWhatIsUnknown) {
  Rules rules;
  const auto lean = rules.add<float, Scope::input>({"lean", false, -1, 1}, 0.25F);
  const auto slot = rules.add<std::int32_t, Scope::input>({"slot", false, 0, 9});
  Input input;
  input.set(field::forward, 7);
  input.set(field::right, NAN);
  input.set(field::yaw, 3600 + 270);
  input.set(field::pitch, 100);
  input.set(field::buttons, -1);
  input.set(lean, INFINITY);
  input.set(slot, 12);
  const Input wire = quantized(rules, input);
  EXPECT_EQ(wire.get(field::forward), 1);
  EXPECT_EQ(wire.get(field::right), 0);
  EXPECT_EQ(wire.get(field::yaw), -90);
  EXPECT_EQ(wire.get(field::pitch), 90);
  EXPECT_EQ(wire.get(field::buttons), 0x13);
  EXPECT_EQ(wire.get(lean), 0.25F);
  EXPECT_EQ(wire.get(slot), 9);
  EXPECT_TRUE(quantized(rules, wire) == wire);
}

TEST(Math, SineAndCosineAreRightToTheLastBitOrSo) {
  for (int i = -3000; i <= 3000; ++i) {
    const float degrees = 0.37F * static_cast<float>(i);
    EXPECT_NEAR(sin_degrees(degrees), std::sin(degrees * std::numbers::pi / 180), 6e-8);
    EXPECT_NEAR(cos_degrees(degrees), std::cos(degrees * std::numbers::pi / 180), 6e-8);
  }
  EXPECT_EQ(look_direction(90), (Vec3{-1, 0, 0}));
  EXPECT_EQ(look_direction(0, 90), (Vec3{0, 1, 0}));
  EXPECT_TRUE(std::isnan(sin_degrees(INFINITY)));
}

}  // namespace
}  // namespace surefoot::test
