#include "shared/src/protocol/move_codec.hpp"
#include "surefoot/step.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

/// A shooter at the origin, and a target 10 m ahead of it.
class Rewind : public testing::Test {
 protected:
  /// What the server made of one shot.
  struct Judged {
    View view;
    std::vector<Pose> poses;
  };

  Game game() {
    Game made = game_on();
    shot = made.rules.add_event("shot");
    fire = made.rules.add_request(
        "fire", 0,
        {[](Step& step, const void* id) noexcept { step.emit(*static_cast<const EventId*>(id)); },
         &shot});
    made.on_event = [this](Server& server, const ServerEvent& event) {
      if (event.kind != ServerEvent::Kind::step || event.id != shot) return false;
      View view = event.view;
      if (tamper) tamper(view);
      std::vector<Pose> poses(8);
      poses.resize(server.rewind(view, poses));
      judged.push_back({view, poses});
      return false;
    };
    return made;
  }

  void SetUp() override {
    shooter.set_frame_rate(200);
    shooter.client().set_pilot({});
    rig.run(2s);
  }

  /// Fires `count` times, and gives the target as it was on screen each time.
  std::vector<Pose> shoot(int count, Time interval) {
    std::vector<Pose> seen;
    for (int i = 0; i < count; ++i, rig.run(interval)) {
      seen.push_back(pose_seen(shooter, target).value_or(Pose{}));
      EXPECT_TRUE(shooter.client().request(fire));
    }
    rig.run(1s);
    EXPECT_EQ(judged.size(), seen.size());
    return seen;
  }

  bool hits(const Judged& verdict, Vec3 through) {
    const Ray ray{.origin = through + Vec3{0, 0, 10}, .direction = {0, 0, -1}};
    const auto hit = raycast(rig.server().world(), verdict.view.tick, ray, verdict.poses);
    return hit && hit->character == target;
  }

  EventId shot{};
  RequestId fire{};
  std::function<void(View&)> tamper;
  std::vector<Judged> judged;
  Rig rig{game(), lossy};
  Player& shooter = playing(rig);
  CharacterId target = add_driven(rig, {{-12, 0, -10}}, 0, 1);
};

TEST_F(Rewind, ShotsJustInsideAStrafingTargetHitAndJustOutsideMiss) {
  const std::vector<Pose> seen = shoot(60, 73ms);
  for (std::size_t i = 0; i < judged.size(); ++i) {
    EXPECT_EQ(judged[i].poses.at(0).capsule.feet, seen[i].capsule.feet) << "to the bit";
    for (const float side : {-1.0F, 1.0F}) {
      EXPECT_TRUE(hits(judged[i], seen[i].capsule.feet + Vec3{side * 0.33F, 1, 0}));
      EXPECT_FALSE(hits(judged[i], seen[i].capsule.feet + Vec3{side * 0.37F, 1, 0}));
    }
  }
}

TEST_F(Rewind, AViewClaimedToBeFiveSecondsOldIsClamped) {
  rig.run(5s);
  for (const int snapshots_back : {0, 100}) {
    judged.clear();
    tamper = [&](View& view) {
      view.drawn = 5 * 60 * detail::subticks;
      view.snapshot -= snapshots_back;
    };
    const Instant drawn = shooter.client().remote_time();
    const Pose seen = shoot(1, 0ms)[0];
    const float ticks_back =
        static_cast<float>(drawn.tick - (judged[0].view.tick - 30)) + drawn.fraction;
    EXPECT_NEAR(judged[0].poses.at(0).capsule.feet.x, seen.capsule.feet.x - ticks_back * 5 / 60,
                0.02);
  }
}

TEST_F(Rewind, ATeleportHasNoPoseInBetweenEvenIfItsSnapshotIsLost) {
  ASSERT_TRUE(rig.server().drive(target, {}));
  for (const float distance : {0.5F, 100.0F}) {
    edit(rig, target, [](State& state) { teleport(state, {{0, 0, -10}}); });
    rig.run(1s);
    judged.clear();
    edit(rig, target, [&](State& state) { teleport(state, {{distance, 0, -10}}); });
    shooter.downlink().cut(50ms);
    const std::vector<Pose> seen = shoot(25, 20ms);
    for (std::size_t i = 0; i < seen.size(); ++i) {
      for (const float x : {seen[i].capsule.feet.x, judged[i].poses.at(0).capsule.feet.x}) {
        EXPECT_TRUE(x == 0 || x == distance) << x;
      }
    }
    EXPECT_EQ(seen.front().capsule.feet.x, 0);
    EXPECT_EQ(seen.back().capsule.feet.x, distance);
  }
}

TEST_F(Rewind, ATargetAtFiftyMetresASecondIsBlendedAndCanBeHit) {
  edit(rig, target, [](State& state) {
    state.set(field::velocity, {50, 15, 0});
    state.set(field::mode, mode::falling);
  });
  rig.run(400ms);
  const std::vector<Pose> seen = shoot(20, 20ms);
  for (std::size_t i = 1; i < seen.size(); ++i) {
    EXPECT_NEAR(seen[i].capsule.feet.x - seen[i - 1].capsule.feet.x, 1, 0.15);
    EXPECT_TRUE(hits(judged[i], seen[i].capsule.feet + Vec3{0, 1, 0}));
  }
}

TEST_F(Rewind, ANewcomerHasNoHistoryOfWhoeverHadItsPlace) {
  ASSERT_TRUE(rig.server().despawn(target));
  const CharacterId old = std::exchange(target, add_driven(rig, {{30, 0, -10}}));
  shoot(20, 20ms);
  for (const Judged& verdict : judged) {
    const Pose& pose = verdict.poses.at(0);
    EXPECT_EQ(pose.capsule.feet.x == 30, pose.character != old);
  }
  EXPECT_EQ(judged.front().poses[0].character, old);
  EXPECT_EQ(judged.back().poses[0].character, target);
}

}  // namespace
}  // namespace surefoot::test
