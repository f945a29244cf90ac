#include "surefoot/recording.hpp"

#include <gtest/gtest.h>

#include "shared/src/recording/frames.hpp"
#include "surefoot/step.hpp"
#include "tests/recording/fixture.hpp"

namespace surefoot {
namespace {

using Kind = Change::Kind;

TEST_F(Recording, MovesRequestsContactsAndEditsRerunToTheSameBits) {
  Recorder recorder = open();
  Actor actor(recorder.observer(), 1);
  Move crouch;
  hold(crouch.input, flag::crouch);
  actor.run(5, crouch);
  const Request expired{request::prone, {}, true};
  const Request prone{request::prone};
  actor.run(1, {.requests = {&expired, 1}});
  actor.run(1, {.requests = {&prone, 1}});
  ASSERT_EQ(actor.state.get(field::mode), mode::prone);
  const Contact other{capsule_of(actor.state, actor.tuning), {1, 0, 0}};
  actor.run(3, {.contacts = {&other, 1}, .filled = true});
  teleport(actor.state, {{3, 4, 5}});
  actor.tell(Kind::edited);
  actor.run(190);
  ASSERT_TRUE(recorder.finish());
  expect_reruns(200);
  EXPECT_EQ(states[0], actor.states);
}

TEST_F(Recording, TuningsInterleaveLevelsChangeAndCharactersComeAndGo) {
  Recorder recorder = open();
  Actor stayer(recorder.observer(0), 1);
  for (std::uint32_t round = 0; round < 40; ++round) {
    Actor visitor(recorder.observer(round % 2), 2 + round, Rules(), yard(1 + round % 20));
    visitor.tuning.set(field::walk_speed, static_cast<float>(1 + round));
    for (int tick = 0; tick < 20; ++tick) {
      stayer.run(1);
      visitor.run(1);
    }
    visitor.tell(Kind::removed);
  }
  ASSERT_TRUE(recorder.finish());
  expect_reruns(1600);
  EXPECT_EQ(states[1].size(), 400U);
}

TEST_F(Recording, EachCorrectionIsExplained) {
  Recorder recorder = open();
  Actor client(recorder.observer(), 7);
  client.correct({0, 4, 0}, {.edit = true, .late_request = true}, 0.25F);
  client.run(10, {}, Kind::replayed);
  client.correct({}, {});
  ASSERT_TRUE(recorder.finish());
  expect_reruns(10);
  EXPECT_EQ(
      explained.at(0),
      "moved 0.250 m: character 7, tick 0: a server edit, a late request. Predicted and true: "
      "velocity: (0, 0, 0) and (0, 4, 0)");
  EXPECT_PRED2(mentions, explained.at(1), "tick 10: unexplained");
  EXPECT_EQ(play()->unexplained, 1U);
}

struct Game {
  explicit Game(float cost) : drain(cost) {
    rules.add_hook(Phase::after_mode, hook<&Game::tire>(this));
  }
  void tire(Step& step) const { step.state().set(fatigue, step.state().get(fatigue) + drain); }

  Rules rules;
  StateField<float> fatigue = rules.add<float, Scope::state>({"fatigue"});
  float drain;
};

TEST_F(Recording, AGamesRulesRerunAndOtherRulesStillGiveTheStates) {
  const Game game(1);
  Recorder recorder = open(game.rules);
  Actor actor(recorder.observer(), 1, game.rules);
  actor.run(30);
  ASSERT_TRUE(recorder.finish());
  expect_reruns(30, game.rules);

  const auto changed = play(Game(2).rules);
  EXPECT_EQ(changed->mismatches, 30U);
  EXPECT_EQ(changed->first_mismatch, "character 1, tick 1, recorded and now: fatigue: 1 and 2");

  const auto plain = play();
  EXPECT_EQ(plain->unchecked, 30U);
  EXPECT_PRED2(mentions, plain->warnings.at(0), "the field fatigue");
  EXPECT_EQ(states[0], actor.states);
}

TEST_F(Recording, EffectsAreMatchedByNameAndRerun) {
  constexpr Hook lift{[](Step& step, const void*) noexcept {
    step.state().set(field::position, {0, from_bytes<float>(step.payload()), 0});
  }};
  constexpr Hook nothing{[](Step&, const void*) noexcept {}};
  Rules then;
  const EffectId raise = then.add_effect("raise", sizeof(float), lift);
  Rules now;
  now.add_effect("added_since", 0, nothing);
  now.add_effect("raise", sizeof(float), lift);

  Recorder recorder = open(then);
  Actor actor(recorder.observer(), 1, then);
  const std::array effects = {Effect{raise, bytes_of(5.0F)},
                              Effect{effect::launch, bytes_of(Vec3{0, 9, 4})}};
  actor.run(1, {.effects = effects});
  ASSERT_GT(actor.state.get(field::position).y, 5);
  actor.run(9);
  ASSERT_TRUE(recorder.finish());
  expect_reruns(10, now);
  EXPECT_PRED2(mentions, play()->warnings.at(0), "it has the effect raise");
  EXPECT_EQ(states[0], actor.states);
}

TEST_F(Recording, ABuiltInThatWasReplacedOrDisabledMarksOtherRules) {
  Rules replaced;
  replaced.replace_mode(mode::falling, {.run = {[](Step&, const void*) noexcept {}}});
  Rules disabled;
  disabled.disable(request::prone);
  for (const auto& [rules, words] :
       {std::pair{replaced, "falling was replaced"}, std::pair{disabled, "prone was disabled"}}) {
    Recorder recorder = open(rules);
    Actor(recorder.observer(), 1, rules).run(1);
    ASSERT_TRUE(recorder.finish());
    expect_reruns(1, rules);
    EXPECT_PRED2(mentions, play()->warnings.at(0), words);
  }
}

TEST_F(Recording, EachSessionRerunsAmongItsOwnBodies) {
  Recorder recorder = open();
  Bodies built;
  Actor server(recorder.observer(0), 1);
  Actor client(recorder.observer(1), 1);  // which never hears of them
  server.bodies = &built;
  const auto run = [&](int ticks) {
    server.run(ticks);
    client.run(ticks);
  };
  const BodyId wall = *built.add({.center = {0, 1, -1}, .size = {20, 2, 0.5F}, .tag = 7}, 3);
  for (int i = 0; i < 5000; ++i) {
    ASSERT_TRUE(built.add({{static_cast<float>(100 + i), 0, 0}, {1, 1, 1}, 30}, 0));
  }
  run(30);
  ASSERT_NE(server.state, client.state);
  ASSERT_TRUE(built.remove(wall, 35));
  run(10);
  built.forget_before(40);
  run(10);
  ASSERT_TRUE(recorder.finish());
  expect_reruns(100);
  EXPECT_LT(std::filesystem::file_size(path), 300'000U);  // so each was written once

  std::map<Tick, std::size_t> counts;
  const auto observer = [&](std::uint32_t source, const Change& change) {
    const Bodies* const bodies = change.world.bodies;
    if (source == 0 && bodies != nullptr) counts[change.tick] = bodies->all().size();
  };
  ASSERT_TRUE(replay(path, Rules(), {.observer = observer}));
  EXPECT_EQ(counts[40], 5001U);
  EXPECT_EQ(counts[41], 5000U);
}

TEST_F(Recording, ServerFieldsAreKeptAndNoMoveNeedsThem) {
  Rules rules;
  const auto score = rules.add<std::int32_t, Scope::server>({"score"});
  Recorder recorder = open(rules);
  ServerValues values;
  Actor server(recorder.observer(0), 1, rules);
  server.values = &values;
  server.run(2);
  values.set(score, 40);
  server.run(2);
  Actor(recorder.observer(1), 1, rules).run(1);
  ASSERT_TRUE(recorder.finish());
  expect_reruns(5, rules);
  expect_reruns(5);

  std::vector<std::int32_t> scores;
  const auto observer = [&](std::uint32_t, const Change& change) {
    if (change.move != nullptr)
      scores.push_back(change.values != nullptr ? change.values->get(score) : -1);
  };
  ASSERT_TRUE(replay(path, rules, {.observer = observer}));
  EXPECT_EQ(scores, (std::vector<std::int32_t>{0, 0, 40, 40, -1}));
}

TEST_F(Recording, AFullStateBlockIsKeptWhole) {
  Rules rules;
  std::vector<StateField<std::int32_t>> fields;
  fields.reserve(128);
  for (int i = 0; i < 128; ++i) {
    fields.push_back(rules.add<std::int32_t, Scope::state>({"f" + std::to_string(i)}));
  }
  Recorder recorder = open(rules);
  Actor actor(recorder.observer(), 1, rules);
  for (const auto handle : fields) {
    actor.state.set(handle, 7);
    actor.tell(Kind::edited);
    actor.run(1);
  }
  ASSERT_TRUE(recorder.finish());
  expect_reruns(128, rules);
  EXPECT_EQ(states[0], actor.states);
}

TEST_F(Recording, AHookOfAnyPhaseMarksOtherRules) {
  for (const Phase phase : {Phase::before_buttons, Phase::before_mode, Phase::after_mode}) {
    Rules rules;
    rules.add_hook(phase, {[](Step&, const void*) noexcept {}});
    Recorder recorder = open(rules);
    Actor(recorder.observer(), 1, rules).run(1);
    ASSERT_TRUE(recorder.finish());
    EXPECT_PRED2(mentions, play()->warnings.at(0), "1 hooks");
  }
}

TEST_F(Recording, FieldsAreMatchedByNameNotByPlace) {
  Rules then;
  then.add<float, Scope::state>({"health"}, 80.0F);
  then.add<Vec3, Scope::state>({"aim"}, Vec3{1, 2, 3});
  Rules now;
  now.add<Vec3, Scope::state>({"aim"});
  const auto health = now.add<float, Scope::state>({"health"});
  Recorder recorder = open(then);
  Actor(recorder.observer(), 1, then).run(3);
  ASSERT_TRUE(recorder.finish());
  expect_reruns(3, now);
  EXPECT_EQ(states[0].at(2).get(health), 80);
}

TEST_F(Recording, AGamesOwnCollisionIsSuppliedByTheCaller) {
  Level own = yard();
  own.mesh = nullptr;
  Recorder recorder = open();
  Actor(recorder.observer(), 1, Rules(), own).run(9);
  ASSERT_TRUE(recorder.finish());
  EXPECT_EQ(play()->unchecked, 9U);
  const auto supplied = play(Rules(), {own});
  EXPECT_EQ(supplied->moves - supplied->unchecked - supplied->mismatches, 9U);
}

TEST_F(Recording, ACrashLosesLessThanASecond) {
  Recorder recorder = open();
  Actor(recorder.observer(), 1).run(200);
  const auto report = play();
  EXPECT_TRUE(report->cut_short);
  EXPECT_GT(report->moves, 140U);
}

TEST_F(Recording, CutAnywhereItGivesWhatItHoldsAndDamagedAnywhereItSaysSo) {
  Recorder recorder = open();
  Actor(recorder.observer(), 1).run(100);
  ASSERT_TRUE(recorder.finish());
  const std::string whole = scratch.read("match.rec");
  std::uint64_t most = 0;
  for (std::size_t at = 8; at < whole.size(); at += 113) {
    scratch.write("match.rec", whole.substr(0, at) + std::string(at % 2 * 9000, '\0'));
    const auto cut = play();
    ASSERT_TRUE(cut->cut_short) << at << cut.status().message();
    ASSERT_GE(cut->moves, most);
    most = cut->moves;

    std::string damaged = whole;
    damaged[at] ^= 0x10;
    scratch.write("match.rec", damaged);
    ASSERT_PRED2(mentions, play().status().message(), "match.rec: the recording is damaged") << at;
  }
  EXPECT_GE(most, 90U);
  scratch.write("match.rec", "some notes");
  EXPECT_PRED2(mentions, play().status().message(), "not a Surefoot recording");
}

TEST_F(Recording, ANewerOneIsRefusedWithBothVersions) {
  ASSERT_TRUE(open().finish());
  std::string bytes = scratch.read("match.rec");
  bytes[bytes.find("Recording\x18") + 10] = 9;
  detail::FramePrefix prefix;
  std::memcpy(&prefix, &bytes[8], sizeof prefix);
  prefix = detail::prefix_for(Name(bytes).substr(8 + sizeof prefix, prefix.size));
  std::memcpy(&bytes[8], &prefix, sizeof prefix);
  scratch.write("match.rec", bytes);
  EXPECT_PRED2(mentions, play().status().message(),
               "Recording version 9, and this program knows only up to version 1");
}

#ifdef __linux__
TEST_F(Recording, AFullDiskStopsTheRecordingAndNotTheMatch) {
  path = "/dev/full";
  const Recorder recorder = open();
  Actor actor(recorder.observer(), 1);
  actor.run(5000);
  EXPECT_EQ(actor.tick, 5000);
  EXPECT_PRED2(mentions, recorder.status().message(), "/dev/full: cannot write: No space");
}
#endif

TEST_F(Recording, ATemporaryOneKeepsTheNewestPart) {
  auto recorder = Recorder::open_temporary(Rules(), 40'000);
  Actor actor(recorder->observer(), 1);
  actor.run(100);
  ASSERT_TRUE(recorder->save(path));
  expect_reruns(100);
  actor.run(5000);
  ASSERT_TRUE(recorder->save(path));
  EXPECT_LT(std::filesystem::file_size(path), 50'000U);
  EXPECT_EQ(play()->mismatches, 0U);
  EXPECT_GT(states[0].size(), 300U);
  EXPECT_EQ(states[0].back(), actor.state);
}

TEST_F(Recording, AnObserverMayOutliveItsRecorder) {
  Actor actor(open().observer(), 1);
  actor.run(5000);
  expect_reruns(0);
}

// Movement may change between releases, so this pins what was recorded and not what reruns.
TEST_F(Recording, FrozenVersion0StillGivesItsTrace) {
  path = SUREFOOT_TEST_DIR "/recording/frozen/v0.rec";
  const auto report = play();
  ASSERT_TRUE(report) << report.status().message();
  EXPECT_FALSE(report->cut_short);
  EXPECT_EQ(states[0].size(), 45U);
  EXPECT_EQ(states[0].at(4).get(field::mode), mode::prone);
  EXPECT_EQ(states[0].back().get(field::position),
            (Vec3{-0.0567828342F, 0.0149999997F, -1.11385751F}));
  EXPECT_PRED2(mentions, explained.at(0), "character 3, tick 40: filled ticks");
}

TEST_F(Recording, FrozenVersion1StillGivesItsMoves) {
  struct Seen {
    bool filled = false;
    std::vector<Effect> effects;
    std::vector<Request> requests;
    std::vector<Contact> contacts;
    float walk_speed = 0;
    bool door = false;
  };
  std::map<std::pair<CharacterId, Tick>, Seen> seen;
  path = SUREFOOT_TEST_DIR "/recording/frozen/v1.rec";
  Rules rules;
  const auto door = rules.add<bool, Scope::world>({"door"});
  const auto observer = [&](std::uint32_t, const Change& change) {
    if (change.move == nullptr) return;
    const Move& move = *change.move;
    seen[{change.character, change.tick}] = {move.filled,
                                             {move.effects.begin(), move.effects.end()},
                                             {move.requests.begin(), move.requests.end()},
                                             {move.contacts.begin(), move.contacts.end()},
                                             change.world.tuning->get(field::walk_speed),
                                             change.world.state->get(door)};
  };
  const auto report = replay(path, rules, {.observer = observer});
  ASSERT_TRUE(report) << report.status().message();
  EXPECT_FALSE(report->cut_short);
  EXPECT_EQ(report->moves, 80U);
  EXPECT_EQ(report->unchecked, 0U);
  const CharacterId heavy{3};
  const CharacterId scout{4};
  EXPECT_EQ(seen.at({heavy, 1}).walk_speed, 2);
  EXPECT_EQ(seen.at({scout, 1}).walk_speed, 7);
  EXPECT_EQ(seen.at({heavy, 5}).requests.at(0).kind, request::prone);
  EXPECT_EQ(seen.at({heavy, 10}).contacts.at(0).away, (Vec3{1, 0, 0}));
  EXPECT_TRUE(seen.at({heavy, 10}).filled);
  EXPECT_EQ(seen.at({scout, 20}).effects.at(0).kind, effect::launch);
  EXPECT_EQ(from_bytes<Vec3>(seen.at({scout, 20}).effects.at(0).payload.bytes()), (Vec3{0, 9, 4}));
  EXPECT_FALSE(seen.at({scout, 29}).door);
  EXPECT_TRUE(seen.at({scout, 30}).door);

  ASSERT_TRUE(play(rules));
  EXPECT_EQ(states[0].back().get(field::position), (Vec3{2.91686749F, 0.464062482F, 4.85892057F}));
  EXPECT_PRED2(mentions, explained.at(0), "moved 0.750 m: character 4, tick 40: an effect");
}

TEST_F(Recording, FrozenVersion1StillGivesItsBodiesAndServerFields) {
  Rules rules;
  const auto score = rules.add<std::int32_t, Scope::server>({"score"});
  std::map<Tick, std::vector<AddedBody>> bodies;
  std::map<Tick, std::int32_t> scores;
  const auto observer = [&](std::uint32_t, const Change& change) {
    if (change.world.bodies == nullptr || change.values == nullptr) return;
    bodies[change.tick].assign(change.world.bodies->all().begin(),
                               change.world.bodies->all().end());
    scores[change.tick] = change.values->get(score);
  };
  ASSERT_TRUE(
      replay(SUREFOOT_TEST_DIR "/recording/frozen/v1-bodies.rec", rules, {.observer = observer}));
  EXPECT_EQ(scores[10], 0);
  EXPECT_EQ(scores[11], 40);
  EXPECT_EQ(bodies[20].size(), 2U);
  ASSERT_EQ(bodies[30].size(), 1U);
  EXPECT_EQ(bodies[30][0].def,
            (BodyDef{.center = {0, 1, -1}, .size = {20, 2, 0.5F}, .yaw = 10, .tag = 7}));
  EXPECT_EQ(bodies[30][0].from, 3);
}

}  // namespace
}  // namespace surefoot
