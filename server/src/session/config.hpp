#pragma once

#include "surefoot/server.hpp"

namespace surefoot::detail {

/// The first thing wrong with what a server was given.
Status check_server(const Rules& rules, const Level& level, const ServerConfig& config);

}  // namespace surefoot::detail
