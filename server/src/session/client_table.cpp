#include "server/src/session/client_table.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::detail {
namespace {

/// Connections that have yet to say hello, beyond one for each place in the match.
constexpr std::size_t spare_connections = 256;

}  // namespace

ClientTable::ClientTable(const ServerConfig& config, Outbox& outbox)
    : config_(config), outbox_(outbox) {
  closed_.fill(PeerId{~std::uint64_t{0}});
}

ClientLink* ClientTable::find(PeerId peer) const {
  if (const Shortcut& shortcut = shortcuts_[shortcut_of(peer)];
      shortcut.peer == peer && shortcut.link != nullptr) {
    return shortcut.link;
  }
  const auto found = by_peer_.find(peer);
  return found == by_peer_.end() ? nullptr : found->second;
}

ClientLink* ClientTable::find(ClientId id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

bool ClientTable::closed_lately(PeerId peer) const {
  return std::ranges::find(closed_, peer) != closed_.end();
}

ClientLink* ClientTable::open(PeerId peer, Time now) {
  if (links_.size() >= 2 * static_cast<std::size_t>(config_.max_clients) + spare_connections) {
    note_closed(peer);
    outbox_.add(peer, PacketKind::close, 0);
    return nullptr;
  }
  ClientLink& link = *links_.emplace_back(pool_.make(peer, now, config_, outbox_));
  route(peer, link);
  return &link;
}

void ClientTable::route(PeerId peer, ClientLink& link) {
  if (by_peer_.size() >= shortcuts_.size()) {
    shortcuts_.assign(2 * shortcuts_.size(), {});
    for (const auto& [known, its_link] : by_peer_)
      shortcuts_[shortcut_of(known)] = {known, its_link};
  }
  by_peer_[peer] = &link;
  shortcuts_[shortcut_of(peer)] = {peer, &link};
}

void ClientTable::accept(ClientLink& link, std::uint64_t level_hash) {
  const auto slot =
      static_cast<std::uint32_t>(std::ranges::find(by_slot_, nullptr) - by_slot_.begin());
  if (slot == by_slot_.size()) by_slot_.emplace_back();
  link.start_asking({ClientId{++last_id_}, slot}, level_hash);
  by_slot_[slot] = by_id_[link.id()] = &link;
  outbox_.reserve(2 * links_.size(), links_.size() * max_unreliable_size / 2);
}

void ClientTable::resume(ClientLink& old, ClientLink& fresh, const wire::Hello& hello, Time now) {
  hang_up(old);
  route(fresh.connection().peer(), old);
  old.resume_over(fresh, hello, now);
  any_ended_ = true;
}

void ClientTable::hang_up(ClientLink& link) {
  const PeerId peer = link.connection().peer();
  if (find(peer) != &link) return;
  by_peer_.erase(peer);
  if (Shortcut& shortcut = shortcuts_[shortcut_of(peer)]; shortcut.peer == peer) shortcut = {};
  note_closed(peer);
  link.connection().close();
}

bool ClientTable::end(ClientLink& link) {
  link.end();
  any_ended_ = true;
  if (by_id_.erase(link.id()) == 0) return false;
  by_slot_[link.handle().slot] = nullptr;
  return true;
}

void ClientTable::sweep() {
  if (!std::exchange(any_ended_, false)) return;
  std::erase_if(links_, [](const auto& link) { return link->phase() == ClientLink::Phase::gone; });
}

}  // namespace surefoot::detail
