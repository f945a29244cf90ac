// A one-shot request on the wire.
#pragma once

#include "proto/wire.pb.h"
#include "shared/src/sim/requests.hpp"
#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

inline void write_request(CharacterId character, const RequestLog::Entry& entry,
                          wire::Request& message) {
  message.set_character(static_cast<std::uint32_t>(character));
  message.set_id(entry.id);
  message.set_tick(entry.tick);
  message.set_waited(entry.waited);
  message.set_by_hold(entry.request.by_hold);
  message.set_kind(static_cast<std::int32_t>(entry.request.kind));
  assign(message.mutable_payload(), entry.request.payload.bytes());
}

}  // namespace surefoot::detail
