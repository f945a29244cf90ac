// Checks the shown events that clients are given against those that the server's moves emitted. It
// uses only what a game can see at either end.
#pragma once

#include <limits>
#include <map>
#include <string>
#include <vector>

#include "surefoot/client.hpp"
#include "surefoot/server.hpp"

namespace surefoot::detail {

struct ShownCounts {
  /// Those that were delivered, and the others of characters that were surely in view: from their
  /// `entered` until a second before their `left`, which lost snapshots can delay.
  std::uint64_t due = 0;
  std::uint64_t seen = 0;  ///< Of those, the ones that were delivered exactly once.
};

/// A viewer is any number that stands for one client.
class ShownLedger {
 public:
  /// Call it while handling the event.
  void server_event(const Server& server, const ServerEvent& event);
  /// The game called `Server::hide`.
  void hid(std::size_t viewer, CharacterId character, bool hidden);
  /// Says what is wrong with the event, if it is repeated, out of order, invented or secret.
  std::string client_event(std::size_t viewer, const ClientEvent& event);
  /// Counts a viewer's events, and forgets it.
  ShownCounts finish(std::size_t viewer);

 private:
  struct Emitted {
    Tick tick;
    Tick server_tick;  // later, if the character was trailing
    StepEvent event;
  };
  /// From `begin` up to, but not including, `end`.
  struct Span {
    std::int64_t begin = 0;
    std::int64_t end = std::numeric_limits<std::int64_t>::max();
  };
  /// One character, as one viewer knows it.
  struct Watched {
    std::vector<Span> in_view;            // server ticks
    std::vector<Span> hidden, delivered;  // indices of its events
    std::vector<std::int64_t> repeated;
  };

  static bool holds(const std::vector<Span>& spans, std::int64_t value);
  std::string deliver(Watched& watched, const ClientEvent& event);

  int tick_rate_ = 0;
  std::map<CharacterId, std::vector<Emitted>> emitted_;
  std::map<std::size_t, std::map<CharacterId, Watched>> viewers_;
};

}  // namespace surefoot::detail
