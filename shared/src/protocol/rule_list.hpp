// A rule set as lines of text, which the handshake compares.
#pragma once

#include <string>
#include <vector>

#include "surefoot/rules.hpp"

namespace surefoot::detail {

std::vector<std::string> rule_list(const Rules& rules);
std::uint64_t rule_hash(const std::vector<std::string>& lines);
/// Says where two lists first part.
std::string first_difference(const std::vector<std::string>& server,
                             const std::vector<std::string>& client);

}  // namespace surefoot::detail
