// The frames of a recording other than its changes, to and from Protocol Buffers.
#pragma once

#include <string>

#include "shared/src/recording/change_reader.hpp"

namespace surefoot::schema {
class RecordedLevel;
}

namespace surefoot::detail {

std::string header_frame(const Rules& rules);
std::string level_frame(const Level& level);
std::string end_frame();

/// Builds a level, unless `given` has one with its hash.
ReplayLevel read_level(schema::RecordedLevel& recorded, const Rules& rules,
                       std::span<const Level> given);

}  // namespace surefoot::detail
