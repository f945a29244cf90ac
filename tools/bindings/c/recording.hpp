// The observer that a session's definition asks for.
#pragma once

#include "surefoot/session.hpp"
#include "tools/bindings/c/rule_set.hpp"

namespace surefoot::c {

/// Records each change if there is a recorder, and then passes it to `next`, which may be empty.
Observer with_recorder(const RuleSet& rules, sf_recorder recorder, std::uint32_t source,
                       Observer next);

}  // namespace surefoot::c
