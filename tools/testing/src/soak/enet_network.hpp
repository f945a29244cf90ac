// A match over real ENet on loopback, through a relay that spoils the link. All in one thread.
#pragma once

#include <memory>

#include "surefoot/link.hpp"
#include "tools/testing/src/rig/network.hpp"

namespace surefoot::detail {

/// Fails if the sockets cannot be opened. `clients` is the most at one time.
Result<std::unique_ptr<Network>> enet_network(Game game, const Link& link, std::uint64_t seed,
                                              int clients);

}  // namespace surefoot::detail
