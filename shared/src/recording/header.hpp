// A recording's header, which names the rules and the format.
#pragma once

#include "surefoot/rules.hpp"

namespace surefoot::schema {
class RecordingHeader;
}

namespace surefoot::detail {

/// The header of a recording made now with these rules.
schema::RecordingHeader describe(const Rules& rules);

/// Brings a header up to date, and refuses one whose version is newer than this code.
Status upgrade(schema::RecordingHeader& header);

}  // namespace surefoot::detail
