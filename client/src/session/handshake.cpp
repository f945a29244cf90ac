// Joining, resuming, changing level and leaving.
#include <cstring>
#include <utility>

#include "client/src/session/session.hpp"
#include "shared/src/protocol/rule_list.hpp"

namespace surefoot::detail {
namespace {

Status check_client(const Rules& rules, const Level& level, const ClientConfig& config) {
  if (Status status = rules.status(); !status) return status;
  if (config.hello.size() > max_hello_size) {
    return Status::error("ClientConfig::hello is over 1,024 bytes: send the rest as a message");
  }
  if (config.token) {
    if (const auto parts = split_token(*config.token); !parts) return parts.status();
  }
  const bool no_level = level.hash == 0 && level.collision.sweep == nullptr;
  return no_level ? Status() : check_level(level);
}

bool within(std::int64_t value, std::int64_t min, std::int64_t max) {
  return value >= min && value <= max;
}

bool lawful(const wire::Welcome& welcome) {
  const int rate = welcome.tick_rate();
  return welcome.client() != 0 && plausible(welcome.tick()) &&
         within(rate, min_tick_rate, max_tick_rate) && within(welcome.snapshot_rate(), 1, rate) &&
         within(welcome.snapshot_phase(), 0, rate) && within(welcome.wait_ticks(), 0, rate) &&
         within(welcome.rewind_ticks(), 0, rate) && welcome.requests_per_second() > 0 &&
         welcome.messages_per_second() > 0 && welcome.message_bytes_per_second() > 0;
}

}  // namespace

ClientSession::ClientSession(const Rules& rules, const Level& level, ClientConfig settings)
    : config(std::move(settings)),
      history(rules, level, rules.initial<Scope::tuning>(), Timeline{}.tick_rate),
      status(check_client(rules, level, config)),
      connection(config.peer),
      inputs(rules.initial<Scope::input>()),
      shown_(rules) {
  command_.input = rules.initial<Scope::input>();
  outbox.reserve(8, 2 * max_unreliable_size);
  for (std::string* buffer :
       {moves_.mutable_packed(), snapshot_.mutable_poses(), snapshot_.mutable_authority(),
        authority_.mutable_state(), authority_.mutable_events()}) {
    buffer->reserve(max_unreliable_size);
  }
  if (!status) {
    connection.detach();
    finish(status.message(), false);
  } else if (config.token) {
    token_ = *split_token(*config.token);
  }
}

void ClientSession::greet() {
  if (!token_) return send_hello();
  salt_ = random_secret();
  wire::Knock knock;
  knock.set_protocol(protocol_version);
  assign(knock.mutable_ticket(), token_->ticket);
  assign(knock.mutable_salt(), salt_);
  connection.send(outbox, wire::KNOCK, knock);
}

void ClientSession::send_hello() {
  wire::Hello hello;
  hello.set_protocol(protocol_version);
  if (phase == Phase::resuming) {
    hello.set_resume_client(static_cast<std::uint32_t>(id));
    hello.set_resume_secret(resume_secret_);
    connection.write_counts(hello);
  } else {
    hello.set_rules_hash(rule_hash(rule_list(history.rules)));
    hello.set_level_hash(history.level.hash);
    assign(hello.mutable_game(), config.hello);
  }
  connection.send(outbox, wire::HELLO, hello);
}

bool ClientSession::take_challenge(const Envelope& envelope) {
  wire::Challenge challenge;
  Secret server_salt{};
  if (!token_ || connection.sealed() || !envelope.parse(challenge) ||
      challenge.salt().size() != server_salt.size()) {
    return false;
  }
  std::memcpy(server_salt.data(), challenge.salt().data(), server_salt.size());
  connection.seal_with({Seal::End::client, token_->secret, salt_, server_salt});
  send_hello();
  return true;
}

bool ClientSession::take_welcome(const Envelope& envelope) {
  wire::Welcome welcome;
  if (phase != Phase::joining || !envelope.parse(welcome) || !lawful(welcome)) return false;
  phase = Phase::playing;
  id = ClientId{welcome.client()};
  resume_secret_ = welcome.secret();
  timeline = {welcome.tick_rate(), welcome.snapshot_rate(), welcome.snapshot_phase(),
              welcome.wait_ticks(), welcome.rewind_ticks()};
  history.tick_rate = timeline.tick_rate;
  server_tick_ = packet_number_ = welcome.tick();
  contact_ = welcome.player_contact();
  epoch_ = welcome.epoch();
  request_limit = {welcome.requests_per_second(), 2s};
  message_limit = {welcome.messages_per_second(), 2s};
  message_byte_limit = {welcome.message_bytes_per_second(), 2s};
  events.push({.kind = ClientEvent::Kind::connected, .tick = server_tick_});
  deliver_early_messages();
  return true;
}

void ClientSession::deliver_early_messages() {
  for (const std::string& message : std::exchange(early_messages_, {})) {
    events.push({.kind = ClientEvent::Kind::message, .bytes = bytes_in(message)});
  }
}

bool ClientSession::take_resumed(const Envelope& envelope) {
  wire::Resumed resumed;
  if (phase != Phase::resuming || !envelope.parse(resumed)) return false;
  phase = Phase::playing;
  connection.resume(outbox, resumed.control_received(), resumed.messages_received());
  return true;
}

bool ClientSession::take_goodbye(const Envelope& envelope) {
  wire::Goodbye goodbye;
  if (!envelope.parse(goodbye)) return false;
  std::string reason = goodbye.reason().empty() ? "the server ended the session" : goodbye.reason();
  if (!goodbye.rules().empty()) {
    reason += ": " + first_difference({goodbye.rules().begin(), goodbye.rules().end()},
                                      rule_list(history.rules));
  }
  finish(reason, false);
  return true;
}

bool ClientSession::take_load(const Envelope& envelope) {
  wire::Load load;
  if (!envelope.parse(load)) return false;
  release_character();
  others.clear(events);
  epoch_ = load.epoch();
  wanted_level_ = load.hash();
  events.push({.kind = ClientEvent::Kind::level, .text = load.name(), .hash = load.hash()});
  return true;
}

Status ClientSession::set_level(const Level& level) {
  if (!connected() || !wanted_level_) {
    return Status::error("the server has not asked for a level: wait for a `level` event");
  }
  if (Status checked = check_level(level); !checked) return checked;
  if (level.hash != *wanted_level_) {
    return Status::error("level \"" + level.name +
                         "\" differs from the server's: load the same geometry");
  }
  history.level = level;
  wanted_level_.reset();
  wire::Loaded loaded;
  loaded.set_epoch(epoch_);
  loaded.set_hash(level.hash);
  connection.send(outbox, wire::LOADED, loaded);
  return {};
}

void ClientSession::watch_link() {
  const Time silence = now - last_heard;
  if (!answered_ && silence > config.connect_timeout)
    return finish("the server did not answer", false);
  if (silence > config.timeout) return finish("the connection timed out", false);
  // At the slowest snapshot rates, a second with no packet is normal.
  const bool silent =
      silence > std::max<Time>(interruption, 3 * timeline.time_of(timeline.snapshot_ticks()));
  if (connected() && interrupted != silent) {
    interrupted = silent;
    events.push({.kind = silent ? ClientEvent::Kind::interrupted : ClientEvent::Kind::resumed});
  }
}

void ClientSession::finish(Name reason, bool tell_server) {
  if (phase == Phase::over) return;
  if (tell_server) connection.send(outbox, wire::GOODBYE, wire::Goodbye{});
  connection.close(outbox);
  deliver_early_messages();
  release_character();
  others.clear(events);
  phase = Phase::over;
  events.push({.kind = ClientEvent::Kind::disconnected, .text = reason});
}

}  // namespace surefoot::detail
