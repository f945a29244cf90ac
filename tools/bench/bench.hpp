// The measurements that surefoot-bench can make.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/src/match/options/match_options.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::bench {

inline constexpr int max_players = 4000;

struct Settings {
  World world;  // its level has a mesh and at least one spawn
  double duration = 0;
  std::uint64_t seed = 1;
  int characters = 64;
  bool peers = true;
  int terrain_triangles = 0;
  bool places = false;
  int players = 0;
  bool sealed = false;
  double loss_percent = 0;
  int send_rate = 0;
  cli::MatchOptions match;
  Recorder* recorder = nullptr;
};

struct Figure {
  std::string key;
  std::optional<double> value;  // none if it could not be measured here
  std::string meaning;
};

using Figures = std::vector<Figure>;

/// A character's step beside Jolt's and Bullet's.
Result<Figures> measure_step(const Settings& settings);
/// Loading and stepping on a large generated terrain, beside a small one of the same density.
Result<Figures> measure_terrain(const Settings& settings);
/// A step among thousands of volumes and bodies that it never touches, beside one without them.
Result<Figures> measure_places(const Settings& settings);
/// The server's tick beside bare ENet's.
Result<Figures> measure_tick(const Settings& settings);
/// The same for the largest match whose ticks keep up with the tick rate. It starts from
/// `settings.players`.
Result<Figures> find_most_players(const Settings& settings);

}  // namespace surefoot::bench
