// A character's entities on the wire: exact bits, and a checksum of them.
#pragma once

#include <string>

#include "shared/src/movement/entity_list.hpp"

namespace surefoot::detail {

/// Replaces `bytes` with each live entity's number, kind, position, velocity, age and fields.
void pack(const Rules& rules, const Entities& entities, std::string& bytes);
/// Into an empty list. False if the bytes are malformed, or the entities are out of order.
bool unpack(const Rules& rules, Name bytes, std::uint32_t spawned, Entities& entities);
std::uint32_t checksum(const Rules& rules, const Entities& entities);

}  // namespace surefoot::detail
