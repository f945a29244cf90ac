// What the options name, loaded.
#pragma once

#include "surefoot/mesh_level.hpp"
#include "surefoot/token.hpp"
#include "tools/playground/options.hpp"

namespace playground {

using namespace surefoot;

struct Setup {
  Options options;
  Rules rules;
  Level level;
  Tuning tuning;
  std::optional<Token> token;
};

Result<Setup> load_setup(const Options& options);

}  // namespace playground
