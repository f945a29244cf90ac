#include "client/src/session/server_link.hpp"

#include <cstring>
#include <utility>

#include "shared/src/protocol/rule_list.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t max_early_messages = 32768;

bool between(std::int64_t value, std::int64_t min, std::int64_t max) {
  return value >= min && value <= max;
}

bool in_range(const wire::Welcome& welcome) {
  const int rate = welcome.tick_rate();
  return welcome.client() != 0 && plausible(welcome.tick()) &&
         between(rate, min_tick_rate, max_tick_rate) && between(welcome.snapshot_rate(), 1, rate) &&
         between(welcome.snapshot_phase(), 0, rate) && between(welcome.wait_ticks(), 0, rate) &&
         between(welcome.rewind_ticks(), 0, rate) && welcome.requests_per_second() > 0 &&
         welcome.messages_per_second() > 0 && welcome.message_bytes_per_second() > 0 &&
         welcome.packets_per_tick() > 0 && welcome.bytes_per_tick() > 0;
}

Status not_connected() {
  return Status::error(StatusCode::wrong_state,
                       "the client is not connected: wait for a `connected` event");
}

}  // namespace

ServerLink::ServerLink(const ClientConfig& config, const WorldHistory& history, Outbox& outbox,
                       EventQueue<ClientEvent>& events, ClientStats& stats)
    : config_(config),
      history_(history),
      outbox_(outbox),
      events_(events),
      stats_(stats),
      connection_(config.peer, outbox) {
  if (!config.token) return;
  if (const auto parts = split_token(*config.token)) token_ = *parts;
}

void ServerLink::update(Time now) {
  if (phase_ == Phase::over) return;
  if (phase_ == Phase::unstarted) {
    phase_ = Phase::joining;
    last_heard_ = now;
    knock();
  }
  const Time silence = now - last_heard_;
  if (!answered_ && silence > config_.connect_timeout)
    return end("the server did not answer", false);
  if (silence > config_.timeout) return end("the connection timed out", false);
  // At the slowest snapshot rates, a second with no packet is normal.
  const bool silent =
      silence > std::max<Time>(interruption, 3 * timeline_.time_of(timeline_.snapshot_ticks()));
  if (connected() && interrupted_ != silent) {
    interrupted_ = silent;
    events_.push({.kind = silent ? ClientEvent::Kind::interrupted : ClientEvent::Kind::resumed});
  }
}

Status ServerLink::reconnect(PeerId peer) {
  if (!connected()) return not_connected();
  if (peer == connection_.peer())
    return Status::error(StatusCode::invalid_argument,
                         "that is the old connection: open a new one on the transport");
  connection_.close();
  connection_.move_to(Connection(peer, outbox_));
  phase_ = Phase::resuming;
  knock();
  return {};
}

void ServerLink::end(Name reason, bool tell_server) {
  if (phase_ == Phase::over) return;
  if (phase_ == Phase::unstarted) connection_.detach();
  if (tell_server) connection_.send(wire::GOODBYE, wire::Goodbye{});
  connection_.close();
  deliver_early_messages();
  phase_ = Phase::over;
  ending_ = reason;
}

std::optional<std::string> ServerLink::take_ending() {
  return std::exchange(ending_, std::nullopt);
}

void ServerLink::knock() {
  if (!token_) return send_hello();
  salt_ = random_secret();
  wire::Knock message;
  message.set_protocol(protocol_version);
  message.set_aes(best_cipher() == Cipher::aes);
  assign(message.mutable_ticket(), token_->ticket);
  assign(message.mutable_salt(), salt_);
  connection_.send(wire::KNOCK, message);
}

void ServerLink::send_hello() {
  wire::Hello hello;
  hello.set_protocol(protocol_version);
  if (phase_ == Phase::resuming) {
    hello.set_resume_client(static_cast<std::uint32_t>(id_));
    hello.set_resume_secret(resume_secret_);
    connection_.write_counts(hello);
  } else {
    hello.set_rules_hash(rule_hash(rule_list(history_.rules())));
    hello.set_level_hash(history_.level().hash);
    assign(hello.mutable_game(), config_.hello);
  }
  connection_.send(wire::HELLO, hello);
}

std::optional<Envelope> ServerLink::open(const Packet& packet) {
  if (phase_ == Phase::unstarted || phase_ == Phase::over || packet.peer != connection_.peer())
    return std::nullopt;
  if (packet.kind == PacketKind::close) {
    // Once in, the session outlives the connection: the game may `reconnect`.
    connection_.detach();
    if (!connected()) end(answered_ ? "the connection closed" : "the server did not answer", false);
    return std::nullopt;
  }
  ++stats_.packets_received;
  stats_.bytes_received += packet.bytes.size();
  // With a token, nothing in the clear is believed, or counted, but the challenge and a refusal.
  if (!trusted()) {
    const wire::Type type = unframe(packet.kind, packet.bytes).type;
    if (type != wire::CHALLENGE && type != wire::GOODBYE) return Envelope{};
  }
  return connection_.open(packet, unsealed_);
}

void ServerLink::heard(Time now) {
  last_heard_ = now;
  answered_ = true;
}

bool ServerLink::take_challenge(const Envelope& envelope) {
  wire::Challenge challenge;
  Secret server_salt{};
  if (!token_ || connection_.sealed() || !envelope.parse(challenge) ||
      challenge.salt().size() != server_salt.size()) {
    return false;
  }
  std::memcpy(server_salt.data(), challenge.salt().data(), server_salt.size());
  connection_.seal_with(
      {Seal::End::client, best_cipher(challenge.aes()), token_->secret, salt_, server_salt});
  send_hello();
  return true;
}

bool ServerLink::take_welcome(const wire::Welcome& welcome) {
  if (phase_ != Phase::joining || !in_range(welcome)) return false;
  phase_ = Phase::playing;
  id_ = ClientId{welcome.client()};
  resume_secret_ = welcome.secret();
  timeline_ = {welcome.tick_rate(), welcome.snapshot_rate(), welcome.snapshot_phase(),
               welcome.wait_ticks(), welcome.rewind_ticks()};
  player_contact_ = welcome.player_contact();
  request_limit_ = {welcome.requests_per_second(), 2s};
  message_limit_ = {welcome.messages_per_second(), 2s};
  message_byte_limit_ = {welcome.message_bytes_per_second(), 2s};
  events_.push({.kind = ClientEvent::Kind::connected, .tick = welcome.tick()});
  deliver_early_messages();
  return true;
}

bool ServerLink::take_resumed(const Envelope& envelope) {
  wire::Resumed resumed;
  if (phase_ != Phase::resuming || !envelope.parse(resumed)) return false;
  phase_ = Phase::playing;
  connection_.resume(resumed.control_received(), resumed.messages_received());
  return true;
}

bool ServerLink::take_goodbye(const wire::Goodbye& goodbye) {
  std::string reason = goodbye.reason().empty() ? "the server ended the session" : goodbye.reason();
  if (!goodbye.rules().empty()) {
    reason += ": " + first_difference({goodbye.rules().begin(), goodbye.rules().end()},
                                      rule_list(history_.rules()));
  }
  end(reason, false);
  return true;
}

bool ServerLink::take_game_message(const Envelope& envelope) {
  if (!envelope.parse(message_) || message_.data().size() > max_message_size) return false;
  if (connected()) {
    events_.push({.kind = ClientEvent::Kind::message, .bytes = bytes_in(message_.data())});
    return true;
  }
  if (early_messages_.size() == max_early_messages) return false;
  early_messages_.push_back(message_.data());
  return true;
}

void ServerLink::deliver_early_messages() {
  for (const std::string& message : std::exchange(early_messages_, {})) {
    events_.push({.kind = ClientEvent::Kind::message, .bytes = bytes_in(message)});
  }
}

Status ServerLink::send_game_message(Time now, Bytes message) {
  if (!connected()) return not_connected();
  if (message.size() <= max_message_size &&
      !(message_limit_.allows(now) && message_byte_limit_.allows(now, message.size()))) {
    return Status::error(StatusCode::limit,
                         "too many messages: send less, or raise the server's ClientLimits");
  }
  Status status = connection_.send_game_message(message);
  if (status) {
    message_limit_.take(now);
    message_byte_limit_.take(now, message.size());
  }
  return status;
}

}  // namespace surefoot::detail
