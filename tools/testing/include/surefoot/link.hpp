// A bad network, described.
#pragma once

#include <memory>

#include "surefoot/status.hpp"
#include "surefoot/types.hpp"

namespace surefoot {

/// A recorded link: round trips and losses over time, or the moments at which it can deliver.
struct LinkTrace;

/// Parses CSV (`time_ms,rtt_ms[,loss]`), the output of `ping`, or a Mahimahi delivery trace. A
/// failure names `file`, the line and the cause.
Result<std::shared_ptr<const LinkTrace>> parse_link_trace(Name text, Name file = "trace");

/// What lies between one client and the server. Each direction suffers independently.
struct Link {
  Time rtt{};            ///< The round trip; each direction gets half.
  Time jitter{};         ///< Each datagram's delay varies by up to this much either way.
  double loss = 0;       ///< The share of datagrams lost each way, 0 to 1.
  double burst = 1;      ///< The mean length of a run of losses. With 1 they are independent.
  double duplicate = 0;  ///< The share of datagrams delivered twice, 0 to 1.
  std::shared_ptr<const LinkTrace> trace = {};  ///< If set, it repeats, on top of the rest.
};

}  // namespace surefoot
