#include "shared/src/files/files.hpp"
#include "tests/pilot/stage.hpp"

namespace surefoot {
namespace {

using Ticks = std::vector<Tick>;

template <class Test>
Ticks ticks_where(const std::vector<PlayedMove>& moves, Test test) {
  Ticks ticks;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (test(moves[i])) ticks.push_back(static_cast<Tick>(i) + 1);
  }
  return ticks;
}

Ticks ticks_held(const std::vector<PlayedMove>& moves, Flag button) {
  return ticks_where(moves, [&](const PlayedMove& move) { return held(move.input, button); });
}

Ticks ticks_asking(const std::vector<PlayedMove>& moves) {
  return ticks_where(moves, [](const PlayedMove& move) { return !move.requests.empty(); });
}

std::vector<Input> inputs_of(Name text) {
  std::vector<Input> inputs;
  for (const PlayedMove& move : Stage().play(text)) inputs.push_back(move.input);
  return inputs;
}

TEST(Script, ALineActsOnTheTickAfterItsTime) {
  const auto moves = Stage().play("0 tap jump\n5t press jump\n7t release jump\n10t end");
  EXPECT_EQ(moves.size(), 10U);
  EXPECT_EQ(ticks_held(moves, flag::jump), (Ticks{1, 6, 7}));
}

TEST(Script, SecondsFollowTheTickRateAndTicksDoNot) {
  const Name script = "0.5 tap jump\n20t tap jump\n740ms tap jump\n2s end";
  Stage stage;
  EXPECT_EQ(ticks_held(stage.play(script), flag::jump), (Ticks{21, 31, 45}));
  stage.tick_rate = 20;
  EXPECT_EQ(ticks_held(stage.play(script), flag::jump), (Ticks{11, 16, 21}));
  EXPECT_EQ(stage.play(script).size(), 40U);
}

TEST(Script, LinesComeInAnyOrder) {
  EXPECT_EQ(inputs_of("1 end\n30t look 5\n0.1 turn 40\n6t look 90\n0 move 1 0"),
            inputs_of("0 move 1 0\n6t look 90\n0.1 turn 40\n30t look 5\n1 end"));
}

TEST(Script, ATurnLastsUntilTheNextLook) {
  const auto moves = Stage().play("0 look 10 20\n0 turn 60\n30t look -5\n1 end");
  EXPECT_NEAR(moves[0].input.get(field::yaw), 11, 0.01);
  EXPECT_NEAR(moves[29].input.get(field::yaw), 40, 0.01);
  EXPECT_NEAR(moves[59].input.get(field::yaw), -5, 0.01);
  EXPECT_NEAR(moves[59].input.get(field::pitch), 20, 0.01);
}

TEST(Script, ALoopStartsOverAndKeepsWhatIsHeld) {
  const Name script = "1t tap jump\n2t press sprint\n4t release sprint\n0 turn 60\n4t loop";
  const auto moves = Stage().play(script, 12);
  EXPECT_EQ(ticks_held(moves, flag::jump), (Ticks{2, 6, 10}));
  EXPECT_EQ(ticks_held(moves, flag::sprint), (Ticks{3, 4, 7, 8, 11, 12}));
  EXPECT_NEAR(moves[11].input.get(field::yaw), 12, 0.01);
  EXPECT_FALSE(Script::parse(script)->ends());
}

TEST(Script, TheDefaultOneStandsStillForEver) {
  const auto moves = Stage().play(Script().play(), 100, {});
  ASSERT_EQ(moves.size(), 100U);
  EXPECT_EQ(moves.back().input, Rules().initial<Scope::input>());
}

TEST(Script, HoldingCrouchAsksForProneOnce) {
  const auto moves = Stage().play("0 press crouch\n1 end");
  EXPECT_EQ(ticks_asking(moves), Ticks{13});
  EXPECT_EQ(moves[12].state.get(field::mode), mode::prone);
}

TEST(Script, AFifthRequestWaitsForTheNextMove) {
  std::string script = "3t end\n";
  for (int i = 0; i < 5; ++i) script += "0 request prone\n";
  const auto moves = Stage().play(script);
  EXPECT_EQ(moves[0].requests.size(), 4U);
  EXPECT_EQ(moves[1].requests.size(), 1U);
  EXPECT_EQ(moves[2].requests.size(), 0U);
}

TEST(Script, NamesAGamesOwnButtonsRequestsAndFields) {
  struct Dash {
    float speed;
    std::int32_t charges;
  };
  Rules rules;
  const Flag fire = rules.add_flag("fire");
  const RequestId dash = rules.add_request("dash", sizeof(Dash), {});
  const auto slot = rules.add<std::int32_t, Scope::input>({.name = "slot"});
  const auto aim = rules.add<Vec3, Scope::input>({.name = "aim"});
  const auto moves = Stage(square_floor(20), rules)
                         .play(
                             "1t tap Fire\n0 request DASH float:1.5 int32:-2\n"
                             "1t set slot 3\n1t set aim 1 2 3\n12t request dash int64:0\n"
                             "0 press crouch\n13t end");
  EXPECT_EQ(ticks_held(moves, fire), Ticks{2});
  ASSERT_EQ(moves[0].requests.size(), 1U);
  EXPECT_EQ(from_bytes<Dash>(moves[0].requests[0].payload.bytes()).speed, 1.5F);
  EXPECT_EQ(from_bytes<Dash>(moves[0].requests[0].payload.bytes()).charges, -2);
  EXPECT_EQ(moves[0].input.get(slot), 0);
  EXPECT_EQ(moves[2].input.get(slot), 3);
  EXPECT_EQ(moves[2].input.get(aim), (Vec3{1, 2, 3}));
  ASSERT_EQ(moves[12].requests.size(), 2U);
  EXPECT_EQ(moves[12].requests[0].kind, dash);
  EXPECT_EQ(moves[12].requests[1].kind, request::prone);
}

TEST(Script, ReadsTheSameHoweverItWasTypedOrSaved) {
  const std::string clean = "0 move 1 -1\n0.5 look 90\n1 end\n";
  std::string utf16 = "\xFF\xFE";
  for (const char c : clean) utf16.append({c, '\0'});
  for (const std::string& text : std::vector<std::string>{
           utf16, "\xEF\xBB\xBF# title\r\n\r\n0s\tMOVE  +1.0 -1 # go\r\n500 MS Look 90\r\n60T END",
           "0 move 1 -1\r.5 look 90\r1 end\r", "0,move,1,-1\n0.5,look,90,\n,,,\n1,end,,",
           "0;\"move\";1;-1\n0.5;look;90\n1;end",
           "0 move 1, \u22121\n0.5\u00A0look 90\u00B0\n1 end"}) {
    EXPECT_EQ(inputs_of(text), inputs_of(clean)) << text;
  }
}

TEST(Script, TheFirstReleasesScriptStillReads) {
  const auto text = detail::read_file(SUREFOOT_TEST_DIR "/pilot/version-1.txt", 1000);
  const auto moves = Stage().play(*text);
  ASSERT_EQ(moves.size(), 180U);
  EXPECT_EQ(moves[0].input.get(field::forward), 1);
  EXPECT_NEAR(moves[0].input.get(field::right), -0.5, 0.005);
  EXPECT_EQ(ticks_held(moves, flag::sprint).size(), 180U);
  EXPECT_EQ(ticks_held(moves, flag::jump), Ticks{61});
  EXPECT_EQ(ticks_held(moves, flag::crouch).front(), 63);
  EXPECT_EQ(ticks_held(moves, flag::crouch).back(), 90);
  EXPECT_EQ(ticks_asking(moves), (Ticks{75, 151}));
  EXPECT_EQ(moves[30].input.get(field::yaw), 90);
  EXPECT_EQ(moves[179].input.get(field::yaw), 45);
  EXPECT_EQ(moves[179].input.get(field::pitch), -45);
}

}  // namespace
}  // namespace surefoot
