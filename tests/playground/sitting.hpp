// The playground with no window: a hosted match, and hands on the controls.
#pragma once

#include <gtest/gtest.h>

#include "tools/playground/play.hpp"

namespace surefoot::playground {

using namespace std::chrono_literals;

struct Sitting {
  static constexpr Time frame = 7ms;

  explicit Sitting(const Options& options = {.link = {.rtt = 150}, .bots = 0},
                   const Game& game = {}, const PlaygroundConfig& config = {})
      : setup(*load_setup(options, game, config)),
        settings(initial_settings(setup)),
        play(std::move(*start_play(setup, settings))) {
    for (int i = 0; i < 1000 && play->take().moves() == 0; ++i) run(frame);
  }

  void run(Time duration) {
    for (; duration > Time{}; duration -= frame) play->advance(frame, {&input, 1}, settings);
  }
  Cast cast() const { return play->cast(settings); }
  State state() const {
    State now;
    EXPECT_TRUE(play->client().state(now));
    return now;
  }

  Setup setup;
  Settings settings;
  std::unique_ptr<Play> play;
  Input input;
};

}  // namespace surefoot::playground
