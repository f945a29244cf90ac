// Ids from the caller. Each function throws unless the rules declare the thing, so that a mistake
// is neither dropped by the step nor taken for a client or a character that has gone.
#pragma once

#include "surefoot/rules.hpp"

namespace surefoot::c {

/// One button, or several.
Flag known_flags(const Rules& rules, std::int32_t flags);
ModeId known_mode(const Rules& rules, std::int32_t mode);
EventId known_event(const Rules& rules, std::int32_t event);
KindId known_kind(const Rules& rules, std::int32_t kind);
/// These two also check the size of the payload.
RequestId known_request(const Rules& rules, std::int32_t request, Bytes payload);
EffectId known_effect(const Rules& rules, std::int32_t effect, Bytes payload);

}  // namespace surefoot::c
