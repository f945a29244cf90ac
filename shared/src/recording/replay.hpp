// Replaying from any stream.
#pragma once

#include <iosfwd>

#include "surefoot/recording.hpp"

namespace surefoot::detail {

/// `surefoot::replay`, with failures that do not name a file.
Result<ReplayReport> replay_stream(std::istream& in, const Rules& rules,
                                   const ReplayOptions& options);

}  // namespace surefoot::detail
