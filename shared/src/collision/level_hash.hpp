// The hash that both ends compare.
#pragma once

#include "surefoot/mesh_level.hpp"

namespace surefoot::detail {

/// Never zero. The definition must have passed `check_level_def`.
std::uint64_t hash_of(const LevelDef& def, float kill_height);

}  // namespace surefoot::detail
