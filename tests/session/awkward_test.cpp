// Outages, spawns and late changes: the network changes, loses and invents nothing.
#include <array>
#include <cmath>
#include <map>

#include "surefoot/step.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

/// Players spawn on a deck that leaves at 10 m/s on the tick in the world field `start`.
Game on_a_ferry(WorldField<std::int64_t>& start) {
  Game game;
  start = game.rules.add<std::int64_t, Scope::world>({"start"});
  LevelDef def = floor_with({{{0, 2, 0}, 90}, {{-1.5F, 2, 0}, -90}});
  def.platforms.push_back({{4, 1, 4}, {{0, 1.5F, 0}, {600, 1.5F, 0}}, 120, 0, "start"});
  game.level = *make_level(def, game.rules);
  return game;
}

TEST(Awkward, AnOutageInventsNoPressOfAHeldButton) {
  Rig rig(game_on(), lagging);
  Player& player = playing(rig, script("0.5 press crouch"));
  rig.run(2s);
  player.uplink().cut(900ms);
  rig.run(3s);
  EXPECT_GT(rig.server().stats().moves_filled, 15);
  EXPECT_EQ(server_state(rig, player).get(field::stance), Stance::prone);
}

TEST(Awkward, FillersLetGoOnlyOfTheFieldsThatAskForIt) {
  Game game = game_on();
  const auto throttle =
      game.rules.add<float, Scope::input>({.name = "throttle", .release_when_filled = true}, 0.25F);
  const auto weapon = game.rules.add<std::int32_t, Scope::input>({"weapon"});
  Input last;
  game.config.observer = [&](const Change& change) {
    if (change.move != nullptr) last = change.move->input;
  };
  Rig rig(game, lagging);
  Player& player = playing(rig);
  player.client().set_pilot([&](const World&, Tick, const State&, Command& command) {
    command.input.set(throttle, 1);
    command.input.set(weapon, 3);
  });
  rig.run(1s);
  EXPECT_EQ(last.get(throttle), 1);
  player.uplink().cut(5s);
  rig.run(1s);
  EXPECT_EQ(last.get(throttle), 0.25F);
  EXPECT_EQ(last.get(weapon), 3);
}

TEST(Awkward, ACharacterSpawnedInAnOutageIsFilledAfterThreeSeconds) {
  Rig rig(game_on(), lagging);
  Player& player = playing(rig);
  Server& server = rig.server();
  player.uplink().cut(6s);
  ASSERT_TRUE(server.despawn(player.client().character()));
  const CharacterId id =
      *server.spawn(spawn_state(server.world(), {{0, 20, 0}}), player.client().id());
  rig.run(2900ms);
  EXPECT_FALSE(server.last_move(id));
  rig.run(2500ms);
  EXPECT_NEAR(server_state(rig, player).get(field::position).y, 0, 0.02);
  rig.run(2s);
  EXPECT_TRUE(ends_in_agreement(rig, player));
}

TEST(Awkward, ACharacterSpawnedOnAMovingDeckKeepsItsPlaceAtAnyLag) {
  for (const Time rtt : {0ms, 100ms, 600ms}) {
    WorldField<std::int64_t> start;
    Rig rig(on_a_ferry(start), {.rtt = rtt});
    Server& server = rig.server();
    Player& player = playing(rig);
    const Tick left = server.tick() + 60;
    ASSERT_TRUE(server.schedule(left, start, left));
    rig.run(2s);
    const auto deck_at = [&](Tick tick) { return static_cast<float>(tick - left) * 10 / 60; };
    ASSERT_TRUE(server.despawn(player.client().character()));
    const CharacterId id = *server.spawn(
        spawn_state(server.world(), {{deck_at(server.tick()) + 1, 2, 0}}, server.tick()),
        player.client().id());
    rig.run(2s);
    EXPECT_NEAR(server_state(rig, player).get(field::position).x -
                    deck_at(server.last_move(id).value_or(0)),
                1, 0.01);
    EXPECT_EQ(player.stats().corrections, 0);
  }
}

TEST(Awkward, LeavingInAGapJustAfterASpawnLeavesNothingUnexplained) {
  Rig rig(game_on(), lagging);
  Player& player = playing(rig);
  Server& server = rig.server();
  player.uplink().cut(1s);
  ASSERT_TRUE(server.despawn(player.client().character()));
  ASSERT_TRUE(server.spawn(spawn_state(server.world(), {{0, 20, 0}}), player.client().id()));
  rig.run(200ms);
  player.client().leave();
  rig.run(3s);
  EXPECT_EQ(player.stats().corrections, 1);
  EXPECT_EQ(player.stats().unexplained, 0);
}

TEST(Awkward, AHooksCapsuleIsDrawnInAStanceThatWasNotPredicted) {
  Game game = game_on();
  game.rules.add_hook(Phase::before_buttons, {[](Step& step, const void*) noexcept {
                        step.tuning().set(field::crouch_height, 1.5F);
                      }});
  Rig rig(game, lagging);
  Player& player = playing(rig);
  rig.run(1s);
  player.downlink().cut(3s);
  edit(rig, player.client().character(), [](State& state) { state.set(field::crouch_wish, true); });
  std::optional<Pose> drawn;
  player.on_frame([&](Time) {
    if (!drawn && player.stats().corrections > 0)
      drawn = pose_seen(player, player.client().character());
  });
  rig.run(4s);
  EXPECT_EQ(drawn.value_or(Pose{}).capsule.height, 1.5F);
}

TEST(Awkward, NoGapUnderTheWaitLimitFillsAtAnyRateWithTheLargestInput) {
  for (const auto& [tick_rate, wait_limit] : {std::pair{128, 250ms}, {240, 250ms}, {240, 1000ms}}) {
    Game game = game_on();
    game.config = {.tick_rate = tick_rate, .wait_limit = wait_limit};
    std::array<InputField<float>, 12> axes;
    for (std::size_t i = 0; i < axes.size(); ++i)
      axes[i] = game.rules.add<float, Scope::input>({"axis" + std::to_string(i)});
    Rig rig(game, {.rtt = 100ms});
    Player& player = playing(rig);
    player.client().set_pilot([&](const World&, Tick tick, const State&, Command& command) {
      for (const auto axis : axes) command.input.set(axis, std::sin(static_cast<float>(tick++)));
    });
    for (int i = 0; i < 2; ++i) {
      rig.run(500ms);
      player.uplink().cut(wait_limit - 10ms);
      rig.run(wait_limit + 500ms);
    }
    EXPECT_EQ(rig.server().stats().moves_filled, 0) << tick_rate << " Hz";
    EXPECT_EQ(rig.server().stats().over_limit, 0);
  }
}

TEST(Awkward, ContactAndALateChangeCostOneExplainedCorrection) {
  WorldField<std::int64_t> start;
  Game game = on_a_ferry(start);
  game.config.player_contact = true;
  Rig rig(game, lagging);
  Player& first = playing(rig, script("0 look 90; 0 move 0.1 0"));
  Player& second = playing(rig, script("0 look -90; 0 move 0.1 0"));
  rig.run(1500ms);
  const std::uint64_t contacts = rig.server().stats().contacts;
  ASSERT_TRUE(rig.server().schedule(rig.server().tick() + 1, start, rig.server().tick() + 1));
  rig.run(2s);
  EXPECT_GT(rig.server().stats().contacts, contacts);
  for (Player* player : {&first, &second}) {
    EXPECT_EQ(player->stats().corrections, 1);
    EXPECT_EQ(player->stats().unexplained, 0);
  }
}

/// Rewinds every move at both ends.
class BothRewinds {
 public:
  Game watching(Game game) {
    game.rules.add_hook(Phase::after_mode,
                        {[](Step& step, const void*) noexcept { step.emit(EventId{5}); }});
    game.rules.add_event("shot");
    game.on_event = [this](Server& server, const ServerEvent& event) {
      const auto seen = seen_.find(event.tick);
      if (event.kind != ServerEvent::Kind::step || event.client != shooter_ ||
          shooter_ == ClientId{})
        return false;
      std::vector<Pose> poses(4);
      poses.resize(server.rewind(event.view, poses));
      for (const Pose& pose : poses) targets_.push_back(pose.character);
      // A filled move has no view, which its client could not foresee.
      if (seen != seen_.end() && event.view.held != 0) {
        EXPECT_EQ(feet_of(poses), seen->second) << "tick " << event.tick;
      }
      return false;
    };
    return game;
  }
  void follow(Player& player) {
    player.on_event([this, &player](const ClientEvent& event) {
      shooter_ = player.client().id();
      if (event.kind != ClientEvent::Kind::step || event.late) return false;
      std::vector<Pose> poses(4);
      poses.resize(player.client().rewind(event.view, poses));
      if (player.client().can_rewind(event.view)) {
        seen_[event.tick] = feet_of(poses);
      } else {
        ++unknown_;
        EXPECT_TRUE(poses.empty());
      }
      return false;
    });
  }
  std::size_t known() const { return seen_.size(); }
  int unknown() const { return unknown_; }
  const std::vector<CharacterId>& targets() const { return targets_; }

 private:
  static std::vector<Vec3> feet_of(const std::vector<Pose>& poses) {
    std::vector<Vec3> feet;
    feet.reserve(poses.size());
    for (const Pose& pose : poses) feet.push_back(pose.capsule.feet);
    return feet;
  }

  ClientId shooter_{};
  std::map<Tick, std::vector<Vec3>> seen_;
  std::vector<CharacterId> targets_;
  int unknown_ = 0;
};

TEST(Awkward, RewindsAgreeOrTheClientKnowsThatItCannotTell) {
  BothRewinds rewinds;
  Rig rig(rewinds.watching(game_on()), {.rtt = 420ms, .jitter = 10ms, .loss = 0.15});
  add_driven(rig, {{0, 0, -10}}, 0, 1);
  rewinds.follow(playing(rig));
  rig.run(10s);
  EXPECT_GT(rewinds.known(), 100);
  EXPECT_GT(rewinds.unknown(), 10);
}

TEST(Awkward, ARiderIsRewoundWithoutAChangeThatHadNotReachedTheShooter) {
  BothRewinds rewinds;
  WorldField<std::int64_t> start;
  Rig rig(rewinds.watching(on_a_ferry(start)), lagging);
  add_driven(rig, {{1, 2, 1}});
  rewinds.follow(playing(rig));
  rig.run(1s);
  ASSERT_TRUE(rig.server().schedule(rig.server().tick() + 1, start, rig.server().tick() + 1));
  rig.run(1s);
  EXPECT_GT(rewinds.known(), 110);
}

TEST(Awkward, NobodyHiddenIsHitEvenByAFilledMove) {
  BothRewinds rewinds;
  Rig rig(rewinds.watching(game_on()), lagging);
  Player& player = playing(rig);
  const CharacterId hidden = add_driven(rig, {{0, 0, -10}});
  ASSERT_TRUE(rig.server().hide(player.client().id(), hidden));
  const CharacterId plain = add_driven(rig, {{5, 0, -10}});
  rig.run(1s);
  rewinds.follow(player);
  player.uplink().cut(1s);
  rig.run(2s);
  EXPECT_EQ(std::ranges::count(rewinds.targets(), hidden), 0);
  EXPECT_GT(std::ranges::count(rewinds.targets(), plain), 100);
}

TEST(Awkward, AHoldsRequestThatAnOutageDelaysIsRefusedWhileItsButtonIsIgnored) {
  ServerLog log;
  Game game = heard_by(log);
  game.rules.add_hook(Phase::before_buttons, {[](Step& step, const void*) noexcept {
                        if (step.tick() > 100) step.ignore(flag::crouch);
                      }});
  Rig rig(game, lagging);
  Player& player = playing(rig, script("0 tap crouch; 2 press crouch; 2.25 release crouch"));
  run_to_move(rig, player, 125);
  player.uplink().cut(700ms);
  rig.run(3s);
  ASSERT_EQ(log.count(ServerEvent::Kind::request), 1);
  EXPECT_EQ(log.of(ServerEvent::Kind::request)[0].outcome, Outcome::refused);
  EXPECT_EQ(server_state(rig, player).get(field::stance), Stance::crouch);
}

TEST(Awkward, AJoinThatRacesAMapChangeIsToldToLoadTheNewLevel) {
  Rig rig(game_on(), lagging);
  Player& player = rig.join();
  rig.run(20ms);
  ASSERT_TRUE(rig.server().set_level(*make_level(builtin_course())));
  EXPECT_EQ(refusal(rig, player), "");
  EXPECT_EQ(player.client().world().level->name, "course");
}

}  // namespace
}  // namespace surefoot::test
