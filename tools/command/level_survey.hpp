// Sends bots all over a level, and gathers their faults into places.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/command/level_judge.hpp"

namespace surefoot::cli {

/// Past this many of one kind, faults are counted but their places are not listed.
inline constexpr std::size_t max_places_of_a_kind = 100;

struct FaultPlace {
  Fault fault;         // the deepest, or else the quickest to reproduce
  int count = 0;       // of faults of this kind near it
  Vec3 spawn;          // where the script starts
  std::string script;  // its last move shows the fault
};

struct Survey {
  std::vector<FaultPlace> places;  // by kind, the most often met first
  std::array<int, fault_names.size()> faults = {};
  Tick ticks = 0;
  std::array<Tick, max_modes> mode_ticks = {};
  std::size_t cells_visited = 0;  // cubes of 2 m in which a bot stood
  std::size_t climbs_tried = 0;   // their ticks are not counted above
};

/// Plays about `ticks` of bot time. The level needs a spawn and its `mesh`. A seed repeats exactly.
Survey survey_level(const World& world, Tick ticks, std::uint64_t seed,
                    const std::function<void(double share)>& progress = {});

/// The shortest text that reads back as the same float.
std::string exact_text(float value);

}  // namespace surefoot::cli
