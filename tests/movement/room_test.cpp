// A game's quotas, ids and names, and how later built-ins leave them alone.
#include <gtest/gtest.h>

#include <string>

#include "shared/src/core/words.hpp"
#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

using detail::Author;

/// The rules of some later release, which has one more built-in of every kind.
Rules later_release() {
  Rules rules;
  detail::declare_builtins(rules, Author::later_builtin, [](Rules& later) {
    later.add<float, Scope::state>({"zipline"});
    later.add<float, Scope::input>({"zipline"});
    later.add<float, Scope::tuning>({"zipline"});
    later.add_flag("zipline");
    later.add_mode({"zipline"});
    later.add_request("zipline", 0, {});
    later.add_effect("zipline", 0, {});
    later.add_event("zipline");
  });
  EXPECT_EQ(rules.status().message(), "");
  return rules;
}

template <class Add>
int room_for(Rules rules, Add add) {
  int count = -1;
  while (rules.status()) add(rules, "n" + std::to_string(++count));
  EXPECT_EQ(rules.status().code(), StatusCode::limit) << rules.status().message();
  return count;
}

template <Scope S>
int bytes_of_room(const Rules& rules, bool shown = false) {
  return 4 * room_for(rules, [&](Rules& r, Name name) { r.add<float, S>({name, shown}); });
}

TEST(Room, AGameHasAtLeastTheQuotasOfTheFirstRelease) {
  for (const Rules& rules : {Rules(), later_release()}) {
    EXPECT_GE(bytes_of_room<Scope::state>(rules), 152);
    EXPECT_GE(bytes_of_room<Scope::state>(rules, true), 128);
    EXPECT_GE(bytes_of_room<Scope::input>(rules), 48);
    EXPECT_GE(bytes_of_room<Scope::tuning>(rules), 220);
    EXPECT_GE(bytes_of_room<Scope::world>(rules), 244);
    EXPECT_GE(room_for(rules, [](Rules& r, Name name) { r.add_flag(name); }), 27);
    EXPECT_GE(room_for(rules, [](Rules& r, Name name) { r.add_mode({name}); }), 59);
    EXPECT_GE(room_for(rules, [](Rules& r, Name name) { r.add_request(name, 0, {}); }), 255);
    EXPECT_GE(room_for(rules, [](Rules& r, Name name) { r.add_event(name); }), 251);
  }
}

TEST(Room, ALaterBuiltInMovesNoneOfAGamesIds) {
  for (Rules rules : {Rules(), later_release()}) {
    EXPECT_EQ(rules.add_flag("own"), Flag{0x20});
    EXPECT_EQ(rules.add_mode({"own"}), ModeId{5});
    EXPECT_EQ(rules.add_request("own", 0, {}), RequestId{1});
    EXPECT_EQ(rules.add_effect("own", 0, {}), EffectId{16});
    EXPECT_EQ(rules.add_event("own"), EventId{5});
  }
}

TEST(Room, AGameKeepsANameThatALaterBuiltInHasToo) {
  Rules rules = later_release();
  const auto builtin = rules.find_request("zipline").value_or(RequestId{});
  const auto field = rules.add<float, Scope::tuning>({"zipline"});
  const Flag button = rules.add_flag("Zipline");
  const ModeId mode = rules.add_mode({"zipline"});
  const RequestId request = rules.add_request("zipline", 4, {});
  const EffectId launch = rules.add_effect("launch", 0, {});
  const EventId event = rules.add_event("zipline");
  ASSERT_EQ(rules.status().message(), "");

  EXPECT_EQ((rules.find<float, Scope::tuning>("zipline").value_or(field::gravity).slot),
            field.slot);
  EXPECT_EQ(rules.find_flag("zipline"), button);
  EXPECT_EQ(rules.find_request("zipline"), request);
  EXPECT_EQ(rules.find_effect("launch"), launch);
  EXPECT_EQ(rules.name(mode), "zipline");
  EXPECT_EQ(rules.name(event), "zipline");
  EXPECT_EQ(rules.name(builtin), "builtin.zipline");
  EXPECT_EQ(rules.name(effect::launch), "builtin.launch");

  rules.add_mode({"zipline"});
  EXPECT_EQ(rules.status().code(), StatusCode::invalid_argument);
}

TEST(Room, ALaterBuiltInsStoredNameIsTheSameInEveryGame) {
  Rules game;
  const EffectId own = game.add_effect("launch", 0, {});
  EXPECT_EQ(detail::with_stored_names(Rules()).name(effect::launch), "builtin.launch");
  EXPECT_EQ(detail::with_stored_names(game).name(effect::launch), "builtin.launch");
  EXPECT_EQ(detail::with_stored_names(game).name(own), "launch");
  EXPECT_EQ(detail::with_stored_names(game).name(mode::prone), "prone");
}

TEST(Room, AnIdThatIsNotInUseIsUnknownToTheStep) {
  Rules rules = later_release();
  const auto stray = [](Step& step) {
    step.set_mode(ModeId{40});
    step.emit(EventId{40});
  };
  rules.add_hook(Phase::before_mode, hook_of(stray));
  Walker walker(flat(), {}, rules);
  walker.requests = {{RequestId{40}}};
  walker.run(1);
  EXPECT_EQ(walker.mode(), mode::walking);
  EXPECT_TRUE(walker.result.refused);
  EXPECT_FALSE(walker.result.granted[0]);
  EXPECT_TRUE(walker.events.empty());
}

TEST(Room, TheLastOfAGamesStateIsCheckedAndUndoneLikeTheFirst) {
  Rules rules;
  StateField<float> last;
  for (int i = 0; i < 128; ++i) last = rules.add<float, Scope::state>({"f" + std::to_string(i)}, 2);
  const auto spoil = [&](Step& step) { step.state().set(last, NAN); };
  rules.add_hook(Phase::after_mode, hook_of(spoil));
  Walker walker(flat(), {}, rules);
  EXPECT_TRUE(walker.run(1).result.refused);
  EXPECT_EQ(walker.state.get(last), 2);

  State copy;
  detail::copy_used(rules, walker.state, copy);
  EXPECT_TRUE(copy == walker.state);
  EXPECT_TRUE(detail::same_used(rules, copy, walker.state));
  copy.set(last, 3);
  EXPECT_FALSE(detail::same_used(rules, copy, walker.state));
}

TEST(Sanity, EachBuiltInNumberIsCheckedUpToItsLimit) {
  const auto refused = [](std::size_t slot, float value) {
    Walker walker;
    walker.state.set(StateField<float>{static_cast<std::uint16_t>(slot)}, value);
    return walker.run(1).result.refused;
  };
  for (const std::size_t slot : {0, 1, 2, 3, 4, 5, 11, 12, 13, 14, 16, 17}) {
    EXPECT_TRUE(refused(slot, NAN) && refused(slot, -INFINITY)) << slot;
    EXPECT_FALSE(refused(slot, -1)) << slot;
  }
  EXPECT_FALSE(refused(field::spawn_point.slot, -200'000));
  EXPECT_TRUE(refused(field::spawn_point.slot, -200'001));
  EXPECT_TRUE(refused(field::velocity.slot, 100'001));
}

TEST(FieldOptions, EachIsKeptWhereItMeansSomethingAndRefusedElsewhere) {
  Rules rules;
  rules.add<float, Scope::input>({.name = "throttle", .release_when_filled = true});
  rules.add<Vec3, Scope::state>({.name = "rope", .shown = true, .blended = true});
  const auto health = rules.add<int, Scope::server>({"health", true, 0, 100}, 100);
  ASSERT_EQ(rules.status().message(), "");
  EXPECT_TRUE(rules.fields(Scope::input).back().release_when_filled);
  EXPECT_TRUE(rules.fields(Scope::state).back().blended);
  ServerValues values = rules.initial<Scope::server>();
  EXPECT_EQ(values.get(health), 100);
  values.set(health, 101);
  EXPECT_EQ(rules.check(values).message(), "health is 101, but must be from 0 to 100");

  Rules hidden, whole, state;
  hidden.add<float, Scope::state>({.name = "a", .blended = true});
  whole.add<int, Scope::state>({.name = "a", .shown = true, .blended = true});
  state.add<float, Scope::state>({.name = "a", .release_when_filled = true});
  EXPECT_TRUE(hidden.status().message().ends_with("clear `blended`"));
  EXPECT_TRUE(whole.status().message().ends_with("clear `blended`"));
  EXPECT_TRUE(state.status().message().ends_with("clear `release_when_filled`"));
}

TEST(Status, HasACodeAsWellAsAMessage) {
  EXPECT_EQ(Status().code(), StatusCode::ok);
  EXPECT_EQ(Status::error("plain").code(), StatusCode::failed);
  EXPECT_FALSE(Status::error(StatusCode::ok, "still a failure"));
  EXPECT_EQ(make_level({}).status().code(), StatusCode::invalid_argument);
}

}  // namespace
}  // namespace surefoot::test
