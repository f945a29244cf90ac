// A hook's query takes short cuts through a view. They must change no answer.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "server/src/session/pose_ring.hpp"
#include "shared/src/core/random.hpp"
#include "shared/src/sim/viewed_others.hpp"
#include "surefoot/mesh_level.hpp"

namespace surefoot::detail {
namespace {

/// Snapshots of characters who leap about, are often left out, and give way to others.
class RandomSnapshots final : public ViewedOthers {
 public:
  static constexpr std::int64_t newest = 100;
  static constexpr std::size_t slots = 150;

  RandomSnapshots(const WorldHistory& history, std::int32_t centre_cm, double left_out,
                  bool outlined, Random& random)
      : ViewedOthers(history), ring_(Tick{3} * view_window, 0, outlined) {
    ring_.reserve(slots);
    std::vector<PackedPose> poses(slots);
    std::uint32_t last_id = 0;
    for (std::int64_t number = newest - view_window + 1; number <= newest; ++number) {
      ring_.begin(Timeline().tick_of_snapshot(number), slots, 0);
      std::vector<std::uint16_t>& sent = sent_[number];
      for (std::size_t slot = 0; slot < slots; ++slot) {
        const auto place = [&](std::size_t cell) {
          return centre_cm + 200 * static_cast<std::int32_t>(cell) + random.below(300);
        };
        const auto speed = [&] { return static_cast<std::int16_t>(random.below(81) - 40); };
        PackedPose& pose = poses[slot];
        if (pose.id == CharacterId{} || random.chance(0.05)) pose.id = CharacterId{++last_id};
        if (random.chance(0.05)) ++pose.look.teleports;
        if (pose.look.size[0] == 0 || random.chance(0.05))
          pose.look.size = {1800, 1200, 800, static_cast<std::uint16_t>(200 + random.below(200))};
        pose.position = {place(slot % 12), 0, place(slot / 12)};
        pose.velocity = {speed(), 0, speed()};
        pose.trail = static_cast<std::uint8_t>(random.chance(0.2) ? random.below(15) : 0);
        ring_.put(slot, pose, {});
        const auto index = random.chance(0.02) ? nobody : static_cast<std::uint16_t>(slot);
        sent.push_back(random.chance(left_out) ? not_sent : index);
      }
      if (random.chance(0.5)) sent.pop_back();
    }
  }

  bool frame(std::int64_t number, Frame& frame) const override {
    const Tick tick = Timeline().tick_of_snapshot(number);
    frame = {.tick = tick,
             .slots = sent_.at(number),
             .poses = ring_.row(tick),
             .outlines = ring_.outlines(tick)};
    return true;
  }

 private:
  PoseRing ring_;
  std::map<std::int64_t, std::vector<std::uint16_t>> sent_;
};

TEST(Queries, FindExactlyThoseWhomTheViewDraws) {
  const Rules rules;
  const WorldHistory history(rules, *make_level(builtin_course()), rules.initial<Scope::tuning>(),
                             60);
  const Timeline timeline;
  Random random(1);
  std::vector<Pose> poses(RandomSnapshots::slots);
  std::size_t reached = 0;
  for (std::size_t round = 0; round < 120; ++round) {
    // The last two lie across the edge of what outlines can tell apart, and far beyond it.
    const std::int32_t centre_cm = std::array{-1200, 203'600, -900'000}[round % 3];
    RandomSnapshots others(history, centre_cm, round % 5 < 2 ? 0.3 : 0, round % 4 != 0, random);
    const View view{.tick = timeline.tick_of_snapshot(RandomSnapshots::newest) + 6,
                    .snapshot = RandomSnapshots::newest,
                    .held = static_cast<std::uint32_t>(random.below(1 << (1 + round % 23)) | 1),
                    .drawn = random.below(20 * subticks)};
    const auto find = [&](std::int64_t number, Frame& frame) {
      return others.frame(number, frame);
    };
    const std::size_t count =
        draw(history, ShownFields(rules), gather(timeline, view, find), poses);

    Gaze gaze;
    others.begin(timeline, view, gaze);
    for (int i = 0; i < 30; ++i) {
      const float corner = static_cast<float>(centre_cm) * position_unit;
      const Query query({corner + random.between(-3, 30), 1, corner + random.between(-3, 30)}, {},
                        random.between(0, 2));
      std::set<CharacterId> drawn;
      for (const Pose& pose : std::span(poses).first(count)) {
        if (query.reaches(pose.capsule)) drawn.insert(pose.character);
      }
      std::set<CharacterId> found;
      const std::span<const Seen> answer = others.ask(query);
      for (const Seen& seen : answer) found.insert(seen.character);
      ASSERT_EQ(found, drawn) << "round " << round;
      ASSERT_EQ(answer.size(), drawn.size());
      reached += drawn.size();
    }
  }
  EXPECT_GT(reached, 1000);
}

}  // namespace
}  // namespace surefoot::detail
