#include "tools/playground/saving.hpp"

#include <sstream>

#include "surefoot/assets.hpp"
#include "tests/files/scratch.hpp"
#include "tests/playground/sitting.hpp"

namespace surefoot::playground {
namespace {

/// Runs the command that a save gave, as a user would paste it, and gives the trace's last place.
Vec3 end_of_sim(const std::string& message, const Scratch& scratch) {
  const std::string command = "'" SUREFOOT_BIN_DIR "'/" + message.substr(message.rfind('\n') + 1) +
                              " --trace '" + scratch.path("trace.csv") + "'";
  EXPECT_EQ(std::system(command.c_str()), 0) << command;
  const std::string trace = scratch.read("trace.csv");
  std::istringstream row(trace.substr(trace.rfind('\n', trace.size() - 2) + 1));
  Tick tick = 0;
  Vec3 at;
  char comma = 0;
  row >> tick >> comma >> at.x >> comma >> at.y >> comma >> at.z;
  return at;
}

TEST(PlaygroundSaving, SimRepeatsASwervingDiveOverALossyLinkWithOtherTuning) {
  const Scratch scratch;
  scratch.write("Ann's takes/keep", "");
  Sitting sitting({.tuning = scratch.write("fast.tuning.txtpb", "sprint_speed: 9"),
                   .tick_rate = 50,
                   .link = {150, 20, 5},
                   .out = scratch.path("Ann's takes")});
  sitting.input.set(field::forward, 1);
  for (int i = 0; i < 400; ++i) {
    sitting.input.set(field::right, i % 100 < 30 ? -0.37F : 0);
    sitting.input.set(field::yaw, 0.731F * static_cast<float>(i));
    sitting.input.set(field::pitch, -0.1F * static_cast<float>(i));
    hold(sitting.input, flag::sprint);
    hold(sitting.input, flag::jump, i == 10);
    hold(sitting.input, flag::crouch, i > 200);
    sitting.run(Sitting::frame);
  }
  EXPECT_EQ(sitting.state().get(field::mode), mode::prone);
  const auto saved = save_take(sitting.setup, sitting.play->take());
  ASSERT_TRUE(saved) << saved.status().message();
  EXPECT_TRUE(mentions(*saved, "that were played, to the bit")) << *saved;
  EXPECT_EQ(end_of_sim(*saved, scratch), sitting.state().get(field::position));
}

TEST(PlaygroundSaving, SimRepeatsARideOnTheTurntableThoughTheMatchBeganEarlier) {
  const Scratch scratch;
  Sitting sitting({.spawns = {"16,0,9"}, .link = {.rtt = 150}, .out = scratch.path()});
  sitting.input.set(field::forward, 1);
  sitting.run(900ms);
  sitting.input = {};
  sitting.run(1s);
  EXPECT_NE(sitting.state().get(field::base), BodyId{});
  const auto saved = save_take(sitting.setup, sitting.play->take());
  EXPECT_EQ(end_of_sim(*saved, scratch), sitting.state().get(field::position));
}

TEST(PlaygroundSaving, AScriptSaysThatItHoldsOnlyUntilAShove) {
  const Scratch scratch;
  Sitting sitting({.link = {}, .out = scratch.path()});
  sitting.run(950ms);
  EXPECT_TRUE(sitting.play->shove(ShoveBy::edit));
  sitting.run(1s);
  EXPECT_TRUE(save_take(sitting.setup, sitting.play->take()));
  EXPECT_TRUE(mentions(scratch.read("take-1.txt"), "the first 1.0 s of 2.0 s"))
      << scratch.read("take-1.txt");
}

TEST(PlaygroundSaving, EachSavedTuningGetsANewFileThatLoadsBack) {
  const Scratch scratch;
  const auto setup = load_setup({.out = scratch.path()});
  Tuning changed = setup->tuning;
  changed.set(field::gravity, 3.3F);
  EXPECT_TRUE(save_tuning_asset(*setup, changed));
  EXPECT_TRUE(save_tuning_asset(*setup, setup->tuning));
  EXPECT_EQ(*load_tuning(scratch.path("playground-1.tuning.txtpb")), changed);
  EXPECT_EQ(*load_tuning(scratch.path("playground-2.tuning.txtpb")), setup->tuning);
}

TEST(PlaygroundSaving, AFolderThatHasGoneIsNamed) {
  const Scratch scratch;
  const Sitting sitting({.out = scratch.path("gone")});
  const auto saved = save_take(sitting.setup, sitting.play->take());
  EXPECT_TRUE(mentions(saved.status().message(), "gone/take-1.txt: cannot write: No such file"));
}

}  // namespace
}  // namespace surefoot::playground
