#include "tools/bench/crowd.hpp"

#include <malloc.h>

#include <future>
#include <thread>
#include <utility>

namespace surefoot::bench {
namespace {

// The server's calendar stands still, a second before its tokens expire.
constexpr std::int64_t unix_now = 1'000'000'000;

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

}  // namespace

Status Crowd::open() {
  const World& world = settings_.world;
  if (settings_.sealed) key_ = generate_key();
  Game game{.rules = *world.rules, .level = *world.level};
  game.config = {.tick_rate = world.tick_rate,
                 .snapshot_rate = std::min(ServerConfig().snapshot_rate, world.tick_rate),
                 .tuning = *world.tuning,
                 .max_clients = settings_.players,
                 .key = key_,
                 .unix_time = [] { return unix_now; }};
  settings_.match.apply(game.config);
  if (settings_.recorder != nullptr) game.config.observer = settings_.recorder->observer();
  const auto extras = settings_.match.load(game);
  if (!extras) return extras.status();
  match_.emplace(std::move(game), settings_.seed);
  extras->apply(*match_);
  Result<EnetHost> host = EnetHost::listen("127.0.0.1", 0, settings_.players);
  if (!host) return host.status();
  host_ = std::move(*host);
  pump_.emplace(*match_, host_).on_send = [this](const Packet& packet) {
    sent_.push_back({static_cast<std::size_t>(packet.peer), packet.kind, packet.bytes.size()});
  };
  Result<BareHost> bare = BareHost::open(players_, players_);
  if (!bare) return bare.status();
  bare_ = std::move(*bare);
  return match_->server().status();
}

Status Crowd::add_group() {
  Result<BotGroup> group = BotGroup::open(players_, {host_.port(), bare_.port()});
  if (!group) return group.status();
  groups_.push_back(std::move(*group));
  return settings_.loss_percent > 0 ? groups_.back().add_relays(settings_.seed + joined_)
                                    : Status();
}

Status Crowd::join_some() {
  for (const std::size_t stop = std::min(players_, joined_ + joins_a_tick); joined_ < stop;) {
    if (joined_ % BotGroup::capacity == 0) {
      if (Status status = add_group(); !status) return status;
    }
    ClientConfig config{.send_rate = settings_.send_rate};
    if (key_) {
      Result<Token> token = issue_token(*key_, "bot " + std::to_string(joined_), unix_now + 1);
      if (!token) return token.status();
      config.token = std::move(*token);
    }
    Status status =
        groups_.back().join(joined_++, settings_.world, settings_.seed, std::move(config));
    if (!status) return status;
  }
  return {};
}

bool Crowd::is_full() const {
  return match_->server().stats().characters == players_ && bare_.connections() == players_;
}

// ENet resends by the real clock, which a small match would leave far behind. Loss starts once
// everyone is in, so that the warm-up need not wait for a lost handshake.
void Crowd::keep_loss_real() {
  if (settings_.loss_percent == 0 || !is_full()) return;
  for (BotGroup& group : groups_) group.set_loss(settings_.loss_percent / 100);
  std::this_thread::sleep_until(next_real_tick_);
  next_real_tick_ =
      std::chrono::steady_clock::now() + Time(std::chrono::seconds(1)) / settings_.world.tick_rate;
}

Crowd::TickCosts Crowd::tick() {
  keep_loss_real();
  const Time now = Time(std::chrono::seconds(++ticks_)) / settings_.world.tick_rate + Time(1);
  TickCosts costs;
  // Where the system allows only a small socket buffer, both servers must read several times.
  const std::size_t at_once = host_.warning().empty() ? groups_.size() : 1;
  for (std::size_t first = 0; first < groups_.size(); first += at_once) {
    std::async(std::launch::async, [&] {
      for (BotGroup& group : std::span(groups_).subspan(first, at_once)) group.advance(now);
    }).get();
    costs.bare.add([&] { bare_.drain(); });
    costs.game.add([&] { pump_->read(now); });
  }

  sent_.clear();
  costs.game.add([&] { pump_->run(now); });
  entity_ticks_ += match_->server().stats().entities;
  for (Traffic& item : sent_) {
    item.player = twins_.try_emplace(item.player, twins_.size() % players_).first->second;
  }
  costs.bare.add([&] { bare_.send(sent_); });
  return costs;
}

Figures Crowd::counters() const {
  const ServerStats& stats = match_->server().stats();
  std::uint64_t corrections = 0;
  for (const BotGroup& group : groups_) corrections += group.corrections();
  return {{"moves_per_tick", stats.moves_simulated, "run from the bots' input"},
          {"fills_per_tick", stats.moves_filled, "moves that never came"},
          {"contacts_per_tick", stats.contacts, "moves in which another player pushed"},
          {"shoves_per_tick", match_->shoves(), "knockbacks"},
          {"entities_per_tick", entity_ticks_, "in flight"},
          {"corrections_per_tick", corrections, "over all bots"},
          {"datagrams_in_per_tick", host_.stats().datagrams_received, "by the server"},
          {"enet_datagrams_in_per_tick", bare_.datagrams_in(), "by bare ENet"},
          {"datagrams_out_per_tick", host_.stats().datagrams_sent, "by the server"},
          {"enet_datagrams_out_per_tick", bare_.datagrams_out(), "by bare ENet"},
          {"bytes_out_per_tick", host_.stats().bytes_sent, "by the server, with headers"},
          {"session_bytes_out_per_tick", stats.bytes_sent, "without ENet's own"}};
}

double Crowd::close() {
  const double before = heap_bytes();
  pump_.reset();
  match_.reset();
  host_ = {};
  return before - heap_bytes();
}

}  // namespace surefoot::bench
