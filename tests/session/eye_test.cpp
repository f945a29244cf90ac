// The eye that a camera follows, at 144 frames a second.
#include <cmath>

#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

constexpr float rest_height = 1.8F - 0.35F / 2;

/// A player's eye and drawn feet in every frame.
class Film {
 public:
  Film(const LevelDef& def, const std::string& lines)
      : rig(game_on(def), lagging), player(playing(rig, script(lines))) {
    player.set_frame_rate(144);
    rig.run(300ms);
    player.on_frame([this](Time now) {
      std::array<Pose, 1> own;
      Eye eye;
      if (player.client().poses(own) == 0 || !player.client().eye(eye)) return;
      frames.push_back({std::chrono::duration<float>(now).count(), eye, own[0].capsule.feet});
    });
  }

  struct Frame {
    float time;
    Eye eye;
    Vec3 feet;
    float height() const { return eye.position.y - feet.y; }
  };

  /// The greatest change in a second of what `value` reads from a frame.
  template <class Value>
  float fastest(const Value& value) const {
    float most = 0;
    for (std::size_t i = 1; i < frames.size(); ++i) {
      const float change = std::abs(value(frames[i]) - value(frames[i - 1]));
      most = std::max(most, change / (frames[i].time - frames[i - 1].time));
    }
    return most;
  }
  float fastest_eye() const {
    return fastest([](const Frame& frame) { return frame.eye.position.y; });
  }
  float most_lag() const {
    float most = 0;
    for (const Frame& frame : frames) most = std::max(most, std::abs(frame.height() - rest_height));
    return most;
  }

  Rig rig;
  Player& player;
  std::vector<Frame> frames;
};

LevelDef stairs(float run) {
  LevelDef def = floor_with();
  for (int i = 0; i < 12; ++i) {
    const auto n = static_cast<float>(i);
    add_box(def, {{0, 0.3F * n + 0.15F, -53 - run * n}, {20, 0.3F, 100}});
  }
  return def;
}

LevelDef on_platform(const Platform& platform) {
  LevelDef def = floor_with({{{2, 1.25F, 0}}});
  def.platforms = {platform};
  return def;
}

TEST(Eye, RisesOnStairsLittleFasterThanOnARampAsSteep) {
  for (const float run : {0.3F, 0.5F}) {
    Film film(stairs(run), "0 move 1 0; 9 end");
    film.rig.run(3s);
    const float feet = film.fastest([](const Film::Frame& frame) { return frame.feet.y; });
    const float ramp = 5 * 0.3F / run;
    RecordProperty("run " + std::to_string(run), "feet " + std::to_string(feet) + ", eye " +
                                                     std::to_string(film.fastest_eye()) + ", lag " +
                                                     std::to_string(film.most_lag()));
    EXPECT_GT(feet, 1.6 * ramp);
    EXPECT_LT(film.fastest_eye(), 1.4 * ramp);
    EXPECT_NEAR(film.frames.back().eye.position.y, 3.615 + rest_height, 0.005);
  }
}

TEST(Eye, GlidesThroughAChangeOfStance) {
  Film film(floor_with(), "0.5 tap crouch; 9 end");
  film.rig.run(1s);
  EXPECT_LT(film.fastest_eye(), 6);
  EXPECT_NEAR(film.frames.front().height(), rest_height, 1e-3);
  EXPECT_NEAR(film.frames.back().height(), rest_height - 0.6, 1e-3);
}

TEST(Eye, DoesNotLagOnARampInAJumpOrOnALift) {
  LevelDef ramp = floor_with();
  ramp.triangles.push_back({{-50, 0, -3}, {50, 0, -3}, {0, 60, -103}});
  Film uphill(ramp, "0 move 1 0; 2 tap jump; 3 move -1 0; 4 tap jump; 9 end");
  uphill.rig.run(6s);
  EXPECT_GT(uphill.fastest_eye(), 6);
  EXPECT_LT(uphill.most_lag(), 0.01);

  LevelDef hoist = on_platform({{9, 0.5F, 9}, {{0, 1, 0}, {0, 13, 0}}, 6});
  hoist.spawns = {{{0, 8, 0}}};
  Film lift(hoist, "1.2 tap jump; 4 tap jump; 9 end");
  lift.rig.run(6s);
  EXPECT_GT(lift.fastest_eye(), 10);
  EXPECT_LT(lift.most_lag(), 0.01);
}

TEST(Eye, TurnsEvenlyWithATurntable) {
  Film film(on_platform({.size = {9, 0.5F, 9}, .path = {{0, 1, 0}}, .spin = 90}), "9 end");
  film.rig.run(5s);
  const auto bearing = [](Vec3 feet) { return std::atan2(-feet.z, feet.x) * 57.29578F; };
  const Film::Frame& first = film.frames.front();
  for (const Film::Frame& frame : film.frames) {
    const float turned = frame.eye.base_yaw - first.eye.base_yaw;
    ASSERT_NEAR(std::remainder(turned - (bearing(frame.feet) - bearing(first.feet)), 360), 0, 0.05);
  }
  EXPECT_NEAR(std::remainder(film.frames.back().eye.base_yaw - first.eye.base_yaw, 360), 90, 3);
}

TEST(Eye, FollowsATeleportAtOnceAndEasesACorrection) {
  Film film(stairs(0.3F), "0 move 1 0; 9 end");
  const CharacterId self = film.player.client().character();
  film.rig.run(700ms);
  edit(film.rig, self, [](State& state) { teleport(state, {{50, 0.015F, 0}}); });
  film.rig.run(1s);
  const auto arrival =
      std::ranges::find_if(film.frames, [](const Film::Frame& frame) { return frame.feet.x > 40; });
  ASSERT_NE(arrival, film.frames.end());
  EXPECT_LT(std::prev(arrival)->height(), rest_height - 0.2);
  EXPECT_NEAR(arrival->height(), rest_height, 1e-3);

  film.frames.clear();
  edit(film.rig, self, [](State& state) {
    state.set(field::position, state.get(field::position) + Vec3{0, 1, 0});
    state.set(field::crouch_wish, true);
  });
  film.rig.run(1500ms);
  EXPECT_EQ(film.player.stats().corrections, 2U);
  // The metre is eased over 0.1 s, and the crouch adds a little.
  EXPECT_LT(film.fastest_eye(), 12);
  EXPECT_NEAR(film.frames.back().height(), rest_height - 0.6, 1e-3);
}

TEST(Eye, ThereIsNoneWithoutACharacter) {
  Eye eye;
  EXPECT_FALSE(Client(Rules(), Level{}).eye(eye));
}

}  // namespace
}  // namespace surefoot::test
