// What `surefoot replay` does, for any program that has a game's own rules.
#pragma once

#include <string>
#include <vector>

#include "surefoot/move.hpp"

namespace surefoot::cli {

struct ReplayArguments {
  std::string file;
  std::string trace;
  bool explain = false;
};

/// Prints the findings and returns the exit status. `levels` are those of `ReplayOptions`.
int run_replay(const ReplayArguments& arguments, const Rules& rules,
               std::vector<Level> levels = {});

}  // namespace surefoot::cli
