// Joining a match, and resuming a session over a new connection.
#include <cstring>

#include "server/src/session/session.hpp"

namespace surefoot::detail {
namespace {

std::string other_protocol(std::uint32_t theirs) {
  return "the protocol versions differ: the server has " + std::to_string(protocol_version) +
         " and the client " + std::to_string(theirs);
}

bool same_token(const Remote& a, const Remote& b) {
  return a.ticket && b.ticket && same_secret(a.ticket->secret, b.ticket->secret);
}

}  // namespace

bool ServerSession::handshake(Remote& remote, const Envelope& envelope) {
  if (remote.phase != Remote::Phase::knocking) return false;
  if (wire::Knock knock; envelope.type == wire::KNOCK && !remote.ticket && envelope.parse(knock)) {
    answer_knock(remote, knock);
    return true;
  }
  if (wire::Hello hello; envelope.type == wire::HELLO && envelope.parse(hello)) {
    answer_hello(remote, hello);
    return true;
  }
  return false;
}

// The server's salt makes the keys new, so a recorded handshake cannot be played again.
void ServerSession::answer_knock(Remote& remote, const wire::Knock& knock) {
  if (knock.protocol() != protocol_version) return drop(remote, other_protocol(knock.protocol()));
  if (!config.key) return drop(remote, "this server has no key, so it takes no token");
  Secret client_salt{};
  if (auto ticket = open_ticket(*config.key, bytes_in(knock.ticket())))
    remote.ticket = std::make_unique<Ticket>(std::move(*ticket));
  if (!remote.ticket || knock.salt().size() != client_salt.size()) {
    return drop(remote, "the token is not valid on this server");
  }
  std::memcpy(client_salt.data(), knock.salt().data(), client_salt.size());
  const Secret salt = random_secret();
  wire::Challenge challenge;
  assign(challenge.mutable_salt(), salt);
  remote.connection.send(outbox, wire::CHALLENGE, challenge);
  remote.connection.seal_with({Seal::End::server, remote.ticket->secret, client_salt, salt});
}

std::string ServerSession::token_problem(const Remote& remote) const {
  if (!config.key) return {};
  if (!remote.ticket) return "this server needs a connect token";
  if (config.unix_time() >= remote.ticket->expires) return "the token has expired";
  const bool in_use = std::ranges::any_of(remotes, [&](const auto& other) {
    return find(other->id) != nullptr && same_token(*other, remote);
  });
  return in_use ? "the token is in use by another client" : "";
}

std::string ServerSession::other_level() const {
  return "the level differs from the server's, which is \"" + history.level.name + "\"";
}

void ServerSession::answer_hello(Remote& remote, const wire::Hello& hello) {
  if (hello.protocol() != protocol_version) return drop(remote, other_protocol(hello.protocol()));
  if (closed_because) return drop(remote, *closed_because);
  if (hello.resume_client() != 0) return resume(remote, hello);
  if (const std::string problem = token_problem(remote); !problem.empty())
    return drop(remote, problem);
  if (hello.rules_hash() != rules_hash) return drop(remote, "the rules differ", true);
  if (hello.level_hash() != 0 && hello.level_hash() != history.level.hash)
    return drop(remote, other_level());
  if (hello.game().size() > max_hello_size) return drop(remote, "the hello is too large");
  if (remote_of.size() >= static_cast<std::size_t>(config.max_clients))
    return drop(remote, "the match is full");

  remote.phase = Remote::Phase::asking;
  remote.id = ClientId{++last_client};
  remote.level_hash = hello.level_hash();
  remote_of[remote.id] = &remote;
  remote.connection.send(outbox, wire::WAITING, wire::Waiting{});
  events.push({.kind = ServerEvent::Kind::hello,
               .client = remote.id,
               .bytes = bytes_in(hello.game()),
               .text = remote.ticket ? Name(remote.ticket->player) : Name()});
}

void ServerSession::resume(Remote& fresh, const wire::Hello& hello) {
  Remote* const old = find(ClientId{hello.resume_client()});
  if (old == nullptr || !old->admitted() ||
      !same_secret(old->resume_secret, bytes_in(hello.resume_secret())) ||
      (config.key && !same_token(*old, fresh))) {
    return drop(fresh, "the session is over, so it cannot be resumed");
  }
  forget_peer(*old);
  old->connection.move_to(fresh.connection);
  old->last_heard = now;
  remote_at[old->connection.peer()] = old;
  fresh.phase = Remote::Phase::gone;
  any_gone_ = true;

  wire::Resumed resumed;
  old->connection.write_counts(resumed);
  old->connection.send(outbox, wire::RESUMED, resumed);
  old->connection.resume(outbox, hello.control_received(), hello.messages_received());
}

void ServerSession::welcome(Remote& remote) {
  Timeline own = timeline;
  own.phase = static_cast<int>(static_cast<Tick>(remote.id) % timeline.snapshot_ticks());
  remote.viewer.emplace(own, config);
  remote.resume_secret = random_secret();
  remote.last_heard = now;
  remote.phase = Remote::Phase::loading;
  ++stats.clients;
  outbox.reserve(2 * remotes.size(), remotes.size() * max_unreliable_size / 2);

  wire::Welcome message;
  message.set_client(static_cast<std::uint32_t>(remote.id));
  assign(message.mutable_secret(), remote.resume_secret);
  message.set_tick(tick);
  message.set_tick_rate(own.tick_rate);
  message.set_snapshot_rate(own.snapshot_rate);
  message.set_snapshot_phase(own.phase);
  message.set_wait_ticks(static_cast<std::int32_t>(own.wait_ticks));
  message.set_rewind_ticks(static_cast<std::int32_t>(own.rewind_ticks));
  message.set_player_contact(config.player_contact);
  message.set_requests_per_second(config.limits.requests_per_second);
  message.set_messages_per_second(config.limits.messages_per_second);
  message.set_message_bytes_per_second(config.limits.message_bytes_per_second);
  message.set_epoch(epoch);
  send_control(remote, wire::WELCOME, message);
  for (const auto& entry : history.tuning.entries()) send_change<Scope::tuning>(remote, entry);
  for (const auto& entry : history.world.entries()) send_change<Scope::world>(remote, entry);
  if (remote.level_hash == history.level.hash) {
    make_ready(remote);
  } else {
    announce_level(remote);
  }
}

void ServerSession::announce_level(Remote& remote) {
  remote.phase = Remote::Phase::loading;
  remote.phase_began = now;
  remote.watched = {};
  remote.viewer->clear();
  wire::Load load;
  load.set_epoch(epoch);
  load.set_name(history.level.name);
  load.set_hash(history.level.hash);
  send_control(remote, wire::LOAD, load);
}

void ServerSession::make_ready(Remote& remote) {
  remote.phase = Remote::Phase::ready;
  events.push({.kind = ServerEvent::Kind::ready, .client = remote.id});
}

}  // namespace surefoot::detail
