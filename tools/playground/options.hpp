// The playground's command line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace surefoot::playground {

inline constexpr int max_bots = 64;
inline constexpr float max_rtt = 1000;
inline constexpr float max_jitter = 200;
inline constexpr float max_loss = 90;

/// A link in the units of its sliders: ms and percent.
struct LinkSettings {
  float rtt = 0, jitter = 0, loss = 0;
};

struct Options {
  std::string level;
  double scale = 1;
  std::string up = "y";
  std::vector<std::string> spawns;
  std::string tuning;
  int tick_rate = 60;

  std::string connect;  // empty to host
  std::string token;
  LinkSettings link = {120, 10, 2};
  int bots = 6;
  std::uint64_t seed = 1;

  std::string out = ".";
  int width = 1280, height = 720;
};

/// Gives an exit status if the program should stop: after --help, or a mistake.
std::optional<int> parse_options(const std::string& program, int argc, const char* const* argv,
                                 Options& options);

}  // namespace surefoot::playground
