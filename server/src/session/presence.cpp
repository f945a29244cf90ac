// Noticing that a client is silent, slow or gone.
#include <utility>

#include "server/src/session/session.hpp"

namespace surefoot::detail {
namespace {

constexpr Tick suspect_trail = 5;
constexpr int trail_seconds = 3;
constexpr std::size_t longest_reason = 1000;

}  // namespace

void ServerSession::send_control(Remote& remote, wire::Type type, const Message& message) {
  // It is dropped on the next tick: here, the caller may be walking over its character.
  if (!remote.connection.send(outbox, type, message)) remote.overflowed = true;
}

void ServerSession::forget_peer(Remote& remote) {
  const auto found = remote_at.find(remote.connection.peer());
  if (found == remote_at.end() || found->second != &remote) return;
  remote_at.erase(found);
  closed_peers_[closed_count_++ % closed_peers_.size()] = remote.connection.peer();
  remote.connection.close(outbox);
}

void ServerSession::drop(Remote& remote, Name reason, bool list_rules) {
  if (remote.phase == Remote::Phase::gone) return;
  reason = reason.substr(0, longest_reason);
  if (!reason.empty()) {
    wire::Goodbye goodbye;
    goodbye.mutable_reason()->assign(reason);
    if (list_rules) goodbye.mutable_rules()->Add(rule_lines.begin(), rule_lines.end());
    remote.connection.send(outbox, wire::GOODBYE, goodbye);
  }
  forget_peer(remote);
  if (remote.character != nullptr) remove(*remote.character);
  if (remote.admitted()) --stats.clients;
  const bool known = remote_of.erase(remote.id) > 0;
  remote.phase = Remote::Phase::gone;
  any_gone_ = true;
  if (known || !reason.empty()) {
    events.push({.kind = known ? ServerEvent::Kind::left : ServerEvent::Kind::refused,
                 .client = remote.id,
                 .text = reason});
  }
}

void ServerSession::watch_clients() {
  if (std::exchange(any_gone_, false)) {
    std::erase_if(remotes, [](const auto& remote) { return remote->phase == Remote::Phase::gone; });
  }
  due_.clear();
  due_.reserve(remotes.capacity());
  for (const auto& owned : remotes) {
    Remote& remote = *owned;
    const Time silence = now - remote.last_heard;
    if (!remote.admitted()) {
      if (now - remote.phase_began > config.limits.handshake_time)
        drop(remote, "the handshake took too long");
    } else if (remote.overflowed) {
      drop(remote, "the client fell too far behind with reliable messages");
    } else if (remote.phase == Remote::Phase::loading) {
      if (now - remote.phase_began > config.limits.load_time)
        drop(remote, "loading the level took too long");
    } else if (silence > config.grace_period) {
      drop(remote, remote.finished ? "" : "the client timed out");
    } else if (remote.interrupted != (silence > interruption)) {
      remote.interrupted = !remote.interrupted;
      events.push(
          {.kind = remote.interrupted ? ServerEvent::Kind::interrupted : ServerEvent::Kind::resumed,
           .client = remote.id});
    } else if (remote.character != nullptr) {
      watch_trail(remote);
    }
    if (remote.admitted() && remote.viewer->timeline().snapshot_due(tick)) due_.push_back(&remote);
  }
}

void ServerSession::watch_trail(Remote& remote) {
  const Character& character = *remote.character;
  // Filled ticks are an outage, from which nobody profits.
  if (!character.has_moved() || character.filled_in_a_row() > 0) return;
  remote.trail_sum += tick - 1 - character.tick();
  if (++remote.trail_ticks < trail_seconds * timeline.tick_rate) return;
  const bool trailing = remote.trail_sum > suspect_trail * remote.trail_ticks;
  if (trailing && !remote.trailing) {
    events.push({.kind = ServerEvent::Kind::trailing,
                 .client = remote.id,
                 .character = character.id,
                 .tick = tick});
  }
  remote.trailing = trailing;
  remote.trail_sum = remote.trail_ticks = 0;
}

}  // namespace surefoot::detail
