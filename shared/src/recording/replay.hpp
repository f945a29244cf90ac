// Replaying from any stream.
#pragma once

#include <iosfwd>
#include <string>

#include "surefoot/recording.hpp"

namespace surefoot::detail {

/// `surefoot::replay`, with failures that do not name a file.
Result<ReplayReport> replay_stream(std::istream& in, const Rules& rules,
                                   const ReplayOptions& options);

/// As in "character 3, tick 40".
std::string who_and_when(const Change& change);

}  // namespace surefoot::detail
