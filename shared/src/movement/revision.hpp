// Which movement results this code gives.
#pragma once

#include <cstdint>

namespace surefoot::detail {

/// Raise it in any release whose `step` gives other bits for the same arguments than the release
/// before. Recordings store it, so that `replay` can tell a corrected rule from a fault.
inline constexpr std::uint32_t movement_revision = 1;

}  // namespace surefoot::detail
