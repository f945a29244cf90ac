// Tells each client of the bodies that are added and removed, as fast as its link takes them.
#pragma once

#include <map>
#include <unordered_map>

#include "server/src/session/client_table.hpp"
#include "shared/src/sim/body_history.hpp"

namespace surefoot::detail {

/// One log serves every client, each of which has a place in it. A newcomer starts from the
/// beginning, so joining needs no code of its own, and a slow client's backlog costs no memory.
class BodyFeed {
 public:
  /// Logs the change that the history has just made to this body.
  void log(const BodyHistory& history, BodyId id);
  /// Sends what the link's reliable stream has room for. True if it has now been sent everything.
  bool send(ClientLink& link);
  /// Drops the bodies that were gone by this tick, once every client has been sent their removal.
  void forget_before(Tick tick, ClientTable& clients);
  void clear();

 private:
  struct Removal {
    std::uint64_t added = 0;  // serials
    std::uint64_t removed = 0;
  };

  std::map<std::uint64_t, AddedBody> changes_;  // by serial
  std::unordered_map<BodyId, std::uint64_t> additions_;
  std::multimap<Tick, Removal> removals_;
  std::uint64_t serial_ = 0;
  Tick oldest_ = 0;
  wire::BodyChanges message_;
};

}  // namespace surefoot::detail
