#include "server/src/session/client_link.hpp"

#include <algorithm>
#include <utility>

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {
namespace {

constexpr int max_bad_packets = 16;
// The first few repeats come quickly, to beat loss. The rest are for a gap in the link.
constexpr int quick_repeats = 6;
constexpr Time quick_interval = 12ms;
constexpr Time slow_interval = 45ms;
// Time for ten repeats, or to outlast a gap as long as the default wait limit.
constexpr Time repeating_time = 300ms;
constexpr std::size_t usual_announcements = 16;
constexpr std::size_t repeat_budget = max_unreliable_size - 16 - Seal::overhead;

}  // namespace

ClientLink::ClientLink(PeerId peer, Time now, const ServerConfig& config, Outbox& outbox)
    : last_heard_(now), allowances_(config), connection_(peer, outbox), phase_began_(now) {
  announced_.reserve(usual_announcements);
}

// The server's salt makes the keys new, so a recorded handshake cannot be played again.
void ClientLink::challenge(Ticket ticket, const Secret& client_salt, Cipher cipher) {
  ticket_ = std::make_unique<Ticket>(std::move(ticket));
  const Secret salt = random_secret();
  wire::Challenge message;
  assign(message.mutable_salt(), salt);
  message.set_aes(cipher == Cipher::aes);
  send(wire::CHALLENGE, message);
  connection_.seal_with({Seal::End::server, cipher, ticket_->secret, client_salt, salt});
}

void ClientLink::start_asking(ClientHandle handle, std::uint64_t level_hash) {
  phase_ = Phase::asking;
  handle_ = handle;
  level_hash_ = level_hash;
  send(wire::WAITING, wire::Waiting{});
}

const Secret& ClientLink::admit(Time now) {
  phase_ = Phase::loading;
  last_heard_ = now;
  resume_secret_ = random_secret();
  return resume_secret_;
}

void ClientLink::start_loading(Time now) {
  phase_ = Phase::loading;
  phase_began_ = now;
  loaded_ = false;
}

void ClientLink::resume_over(ClientLink& fresh, const wire::Hello& hello, Time now) {
  connection_.move_to(std::move(fresh.connection_));
  fresh.end();
  last_heard_ = now;
  wire::Resumed resumed;
  connection_.write_counts(resumed);
  send(wire::RESUMED, resumed);
  connection_.resume(hello.control_received(), hello.messages_received());
}

void ClientLink::release(bool finished) {
  finished_ = finished;
  character_ = {};
}

void ClientLink::send(wire::Type type, const Message& message) {
  // It cannot be dropped here, since the caller may be using its character.
  if (!connection_.send(type, message)) overflowed_ = true;
}

void ClientLink::send_promptly(wire::Type type, const Message& message) {
  send(type, message);
  start_repeats(connection_.control_sent());
}

void ClientLink::send_before(Tick tick, wire::Type type, const Message& message) {
  send(type, message);
  announced_.push_back({connection_.control_sent(), tick});
}

void ClientLink::start_repeats(std::uint64_t number) {
  newest_prompt_ = std::max(newest_prompt_, number);
  repeats_ = 0;
  next_repeat_ = {};
}

// What is sent now reaches a client that is predicting a round trip and its lead ahead.
void ClientLink::hurry_announced(const MatchClock& clock) {
  const LinkQuality link = quality();
  const Time ahead = link.round_trip + std::max(link.lead, Time{}) + repeating_time;
  const bool unmeasured = link.round_trip == Time{};
  const Tick horizon = unmeasured ? max_tick : clock.tick() + clock.timeline().ticks_in(ahead);
  const auto arrived = [this](const Announced& sent) {
    return sent.number <= connection_.control_acknowledged();
  };
  for (const Announced& sent : announced_) {
    if (sent.tick <= horizon && !arrived(sent)) start_repeats(sent.number);
  }
  std::erase_if(announced_,
                [&](const Announced& sent) { return sent.tick <= horizon || arrived(sent); });
}

void ClientLink::repeat_if_due(const MatchClock& clock, wire::Repeat& scratch) {
  if (!announced_.empty()) hurry_announced(clock);
  if (newest_prompt_ > 0 && connection_.control_acknowledged() >= newest_prompt_)
    newest_prompt_ = 0;
  const Time now = clock.now();
  if (newest_prompt_ == 0 || now < next_repeat_ || interrupted_) return;
  connection_.write_repeats(scratch, repeat_budget);
  if (!scratch.messages().empty()) send(wire::REPEAT, scratch);
  next_repeat_ = now + (repeats_ < quick_repeats ? quick_interval : slow_interval);
  repeats_ = std::min(repeats_ + 1, quick_repeats);
}

bool ClientLink::count_bad_packet() { return !admitted() && ++bad_packets_ == max_bad_packets; }

std::optional<Name> ClientLink::expiry(Time now, const ServerConfig& config) const {
  if (!admitted()) {
    if (now - phase_began_ > config.limits.handshake_time) return "the handshake took too long";
  } else if (overflowed_) {
    return "the client fell too far behind with reliable messages";
  } else if (phase_ == Phase::loading) {
    if (now - phase_began_ > config.limits.load_time) return "loading the level took too long";
  } else if (now - last_heard_ > config.grace_period) {
    return finished_ ? "" : "the client timed out";
  }
  return std::nullopt;
}

bool ClientLink::update_interrupted(Time now) {
  const bool silent = now - last_heard_ > interruption;
  return std::exchange(interrupted_, silent) != silent;
}

}  // namespace surefoot::detail
