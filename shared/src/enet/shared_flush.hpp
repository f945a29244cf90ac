// A flush on several threads. The system takes about as long over a snapshot's datagram as the
// server does to build it.
#pragma once

#include <functional>

#include "surefoot/enet.hpp"

namespace surefoot::detail {

struct SharedFlush {
  /// As `ParallelFor`.
  using Threads = std::function<void(std::size_t, const std::function<void(std::size_t)>&)>;

  /// As `host.flush()`, which it is if `threads` is empty or there is little to send.
  static void run(EnetHost& host, const Threads& threads);
};

}  // namespace surefoot::detail
