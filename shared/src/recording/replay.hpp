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

/// The fields in which two states differ, and then the entities, if both lists are given.
std::string differences_with_entities(const Rules& rules, const State& a, const Entities* of_a,
                                      const State& b, const Entities* of_b);

}  // namespace surefoot::detail
