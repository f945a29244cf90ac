#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

/// A player whose input comes from frames, and the moves that the server ran for it.
class Frames : public testing::Test {
 protected:
  void start(double frames_per_second, const Link& link = lagging) {
    Game game = game_on();
    game.config.observer = [this](const Change& change) {
      if (change.kind == Change::Kind::moved) inputs.push_back(change.move->input);
    };
    rig.emplace(game, link);
    player = &rig->join();
    player->set_frame_rate(frames_per_second);
    player->on_frame([this](Time now) {
      Input input;
      if (!frames.empty()) {
        input = frames.front();
        frames.erase(frames.begin());
      }
      player->client().input(now, input);
    });
    rig->run(2s);
  }

  static Input frame(std::optional<Flag> button, float yaw = 0) {
    Input input;
    if (button) hold(input, *button);
    input.set(field::yaw, yaw);
    return input;
  }

  /// The inputs in which the button went down.
  std::vector<Input> presses(Flag button) {
    rig->run(2s);
    std::vector<Input> found;
    for (std::size_t i = 1; i < inputs.size(); ++i) {
      if (held(inputs[i], button) && !held(inputs[i - 1], button)) found.push_back(inputs[i]);
    }
    return found;
  }

  std::vector<Input> inputs, frames;
  std::optional<Rig> rig;
  Player* player = nullptr;
};

TEST_F(Frames, ATapBetweenTwoTicksIsOnePress) {
  start(240);
  for (int phase = 0; phase < 4; ++phase) {
    frames.push_back(frame(flag::jump));
    frames.resize(frames.size() + 40);
  }
  EXPECT_EQ(presses(flag::jump).size(), 4);
}

TEST_F(Frames, ThreeTapsWithinOneTickAreThreePresses) {
  start(1000);
  frames = {frame(flag::crouch), {}, frame(flag::crouch), {}, frame(flag::crouch)};
  EXPECT_EQ(presses(flag::crouch).size(), 3);
}

TEST_F(Frames, APressInASlowFrameIsOnePress) {
  start(20);
  frames = {frame(flag::crouch)};
  EXPECT_EQ(presses(flag::crouch).size(), 1);
  EXPECT_EQ(server_state(*rig, *player).get(field::stance), Stance::crouch);
}

TEST_F(Frames, DoubledDatagramsDoubleNothing) {
  start(60, {.rtt = 150ms, .jitter = 20ms, .duplicate = 1});
  frames.assign(20, frame(flag::crouch));
  EXPECT_EQ(presses(flag::crouch).size(), 1);
  EXPECT_EQ(rig->server().stats().requests_run, 1);
  EXPECT_EQ(rig->server().stats().moves_simulated, inputs.size());
  EXPECT_EQ(player->stats().corrections, 0);
}

TEST_F(Frames, EachPressKeepsTheAimOfItsOwnFrame) {
  start(1000);
  frames = {frame(flag::jump, 45), frame({}, 10), frame(flag::sprint, 90), frame({}, 20)};
  EXPECT_EQ(presses(flag::jump).at(0).get(field::yaw), 45);
  EXPECT_EQ(presses(flag::sprint).at(0).get(field::yaw), 90);
}

TEST(FrameRate, ChangesNeitherTheStatesNorTheUpload) {
  const Script played = script(
      "0 move 1 0; 0 turn 50; 0 press sprint; 1 tap jump; 2 tap crouch; 122t press crouch; 5 end");
  std::uint64_t at_one_frame_a_tick = 0;
  for (const double frames_per_second : {0, 10, 60, 144, 1000}) {
    Rig rig{game_on(), lagging};
    Player& player = rig.join();
    player.set_frame_rate(frames_per_second);
    player.play(played);
    rig.run(7s);
    EXPECT_TRUE(same_trace(player.server_trace(), offline_trace(game_on(), played)))
        << frames_per_second;
    if (at_one_frame_a_tick == 0) at_one_frame_a_tick = player.uplink().bytes();
    EXPECT_LE(player.uplink().bytes(), at_one_frame_a_tick * 105 / 100) << frames_per_second;
  }
}

TEST(FrameRate, TheOwnPoseMovesEvenlyBetweenTicks) {
  Rig rig{game_on(), lagging};
  Player& player = playing(rig, script("0 move 1 0"));
  player.set_frame_rate(250);
  rig.run(3s);
  for (int frame = 0; frame < 100; ++frame) {
    const float before = pose_seen(player, player.client().character())->capsule.feet.z;
    rig.run(4ms);
    EXPECT_NEAR(before - pose_seen(player, player.client().character())->capsule.feet.z, 0.02,
                0.003);
  }
}

}  // namespace
}  // namespace surefoot::test
