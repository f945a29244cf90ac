// Every connection, found by its peer or by its client.
#pragma once

#include <array>
#include <span>
#include <unordered_map>
#include <vector>

#include "server/src/session/client_link.hpp"
#include "server/src/session/pool.hpp"

namespace surefoot::detail {

class ClientTable {
 public:
  ClientTable(const ServerConfig& config, Outbox& outbox);

  /// Each gives null if there is no such link.
  ClientLink* find(PeerId peer) const;
  ClientLink* find(ClientId id) const;
  ClientLink* find(ClientHandle handle) const { return handle ? by_slot_[handle.slot] : nullptr; }
  /// In the order of connecting. Links that have ended stay until `sweep`.
  std::span<const Pooled<ClientLink>> links() const { return links_; }
  /// Those that have said hello and not gone.
  std::size_t client_count() const { return by_id_.size(); }
  bool closed_lately(PeerId peer) const;

  /// A link for a new peer. With too many open it hangs up, and gives null.
  ClientLink* open(PeerId peer, Time now);
  /// Gives a link that has said hello its id.
  void accept(ClientLink& link, std::uint64_t level_hash);
  /// Moves a client's session to a new link's connection.
  void resume(ClientLink& old, ClientLink& fresh, const wire::Hello& hello, Time now);
  /// Closes the transport's connection. The session may still be resumed.
  void hang_up(ClientLink& link);
  /// Ends the session. Returns false if it never had an id.
  bool end(ClientLink& link);
  /// Frees the links that have ended.
  void sweep();

 private:
  struct Shortcut {
    PeerId peer{};
    ClientLink* link = nullptr;
  };

  std::size_t shortcut_of(PeerId peer) const {
    return static_cast<std::size_t>(peer) & (shortcuts_.size() - 1);
  }
  void route(PeerId peer, ClientLink& link);
  void note_closed(PeerId peer) { closed_[closed_count_++ % closed_.size()] = peer; }

  const ServerConfig& config_;
  Outbox& outbox_;
  Pool<ClientLink> pool_;
  std::vector<Pooled<ClientLink>> links_;
  std::unordered_map<PeerId, ClientLink*> by_peer_;
  // Most of `by_peer_`, by the peer's low bits, so that finding a packet's link reads one place.
  std::vector<Shortcut> shortcuts_ = std::vector<Shortcut>(1);
  std::unordered_map<ClientId, ClientLink*> by_id_;
  std::vector<ClientLink*> by_slot_;  // null if free
  std::uint32_t last_id_ = 0;
  bool any_ended_ = false;
  std::array<PeerId, 64> closed_;
  std::size_t closed_count_ = 0;
};

}  // namespace surefoot::detail
