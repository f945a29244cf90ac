#include "client/src/program/swarm.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "shared/src/program/clock.hpp"

namespace surefoot::cli {
namespace {

using namespace std::chrono_literals;

// A packet's arrival is timed when it is read, and the clock is steered by those times.
constexpr Time longest_sleep = 2ms;
constexpr Time shortest_sleep = 250us;
// Most outages end by themselves. One that does not may be a router that forgot our port.
constexpr Time first_reconnect = 3s;
constexpr Time next_reconnect = 5s;
constexpr Time farewell_time = 1s;

}  // namespace

Swarm::Swarm(Endpoint server, Level level, int count, Time patience)
    : server_(std::move(server)), level_(std::move(level)), count_(count), patience_(patience) {}

// Clients that lose the link together share their new socket too.
Result<Swarm::Socket*> Swarm::open_socket() {
  if (sockets_.empty() || now_ - sockets_.back().opened > first_reconnect) {
    auto host = EnetHost::client(count_);
    if (!host) return host.status();
    sockets_.push_back({std::move(*host), now_});
  }
  return &sockets_.back();
}

Status Swarm::add(const Rules& rules, ClientConfig config, Pilot pilot) {
  if (players_.empty()) now_ = steady_now();
  const auto socket = open_socket();
  if (!socket) return socket.status();
  const auto peer = (*socket)->host.connect(server_.address, server_.port);
  if (!peer) return Status::error("--connect: " + peer.status().message());
  config.peer = *peer;
  Client client(rules, level_, std::move(config));
  if (Status status = client.status(); !status) return status;
  client.set_pilot(std::move(pilot));
  player_of_[*peer] = players_.size();
  players_.push_back({std::move(client), *socket, *peer});
  ++(*socket)->users;
  ++playing_;
  return {};
}

void Swarm::turn() {
  now_ = steady_now();
  for (Socket& socket : sockets_) {
    for (Packet packet; socket.host.poll(packet);) {
      const auto found = player_of_.find(packet.peer);
      if (found == player_of_.end()) continue;
      players_[found->second].client.receive(now_, packet);
      players_[found->second].has_news = true;
    }
  }
  Time wake = now_ + longest_sleep;
  for (Player& player : players_) {
    if (!player.playing) continue;
    if (now_ >= player.reconnect_at) reconnect(player);
    if (now_ >= player.give_up_at) {
      player.give_up_at = Time::max();
      say(player, Severity::warning, "leaving", "the server gave us no character; leaving");
      player.client.leave();
    }
    if (std::exchange(player.has_news, false) || now_ >= player.client.next_tick()) serve(player);
    if (player.playing) wake = std::min(wake, player.client.next_tick());
  }
  std::erase_if(sockets_, [&](Socket& socket) {
    if (socket.users > 0) return socket.host.flush(), false;
    closed_traffic_.bytes_sent += socket.host.stats().bytes_sent;
    closed_traffic_.bytes_received += socket.host.stats().bytes_received;
    return true;
  });
  sleep_until(std::max(wake, now_ + shortest_sleep));
}

void Swarm::serve(Player& player) {
  player.client.advance(now_);
  for (ClientEvent event; player.client.poll(event);) handle(player, event);
  for (Packet packet; player.client.poll(packet);) {
    // The close of an old connection belongs to an old socket. The others ignore it.
    for (Socket& socket : sockets_) socket.host.send(packet);
  }
  if (!player.playing) player.socket->host.send({player.peer, PacketKind::close});
}

void Swarm::handle(Player& player, const ClientEvent& event) {
  using Kind = ClientEvent::Kind;
  switch (event.kind) {
    case Kind::connected:
      player.connected_at = now_;
      if (count_ == 1) say(player, Severity::info, "connected", "connected");
      [[fallthrough]];
    case Kind::despawned:
      if (patience_ > Time{}) player.give_up_at = now_ + patience_;
      break;
    case Kind::spawned:
      player.give_up_at = Time::max();
      break;
    case Kind::interrupted:
      player.reconnect_at = now_ + first_reconnect;
      say(player, Severity::warning, "interrupted", "the connection is interrupted");
      break;
    case Kind::resumed:
      player.reconnect_at = Time::max();
      say(player, Severity::info, "resumed", "the connection has resumed");
      break;
    case Kind::level:
      if (const Status status = player.client.set_level(level_); !status) {
        end(player, status.message() + "; choose the server's level with --level");
      }
      break;
    case Kind::outcome:
      ++requests_run_;
      if (event.outcome == Outcome::late || event.outcome == Outcome::expired) ++requests_late_;
      break;
    case Kind::disconnected:
      end(player, event.text);
      break;
    default:
      break;
  }
}

void Swarm::reconnect(Player& player) {
  player.reconnect_at = now_ + next_reconnect;
  const auto socket = open_socket();
  const auto peer =
      socket ? (*socket)->host.connect(server_.address, server_.port) : socket.status();
  const Status status = peer ? player.client.reconnect(now_, *peer) : peer.status();
  if (!status) {
    if (peer) (*socket)->host.send({*peer, PacketKind::close});
    return say(player, Severity::warning, "reconnect", "cannot reconnect: " + status.message());
  }
  say(player, Severity::info, "reconnect", "reconnecting from a new port");
  auto entry = player_of_.extract(player.peer);
  entry.key() = player.peer = *peer;
  player_of_.insert(std::move(entry));
  --std::exchange(player.socket, *socket)->users;
  ++player.socket->users;
  player.has_news = true;
  ++reconnects_;
}

void Swarm::end(Player& player, Name reason) {
  if (!std::exchange(player.playing, false)) return;
  --playing_;
  time_connected_ += now_ - player.connected_at.value_or(now_);
  if (reason.empty()) return;
  ++failures_;
  say(player, Severity::error, "disconnected", reason);
}

void Swarm::say(const Player& player, Severity severity, Name event, Name text) {
  std::string line = server_.address + ":" + std::to_string(server_.port) + ": ";
  if (count_ > 1) line += "client " + std::to_string(&player - players_.data() + 1) + ": ";
  (severity == Severity::error ? errors_ : notes_).log(now_, severity, event, line.append(text));
}

void Swarm::leave() {
  for (Player& player : players_) {
    if (player.playing) player.client.leave();
    player.has_news = true;
  }
}

void Swarm::finish() {
  for (Player& player : players_) {
    end(player, "stopped before the server confirmed the last move");
    player.socket->host.send({player.peer, PacketKind::close});
  }
  const auto closing = [](const Socket& socket) { return socket.host.closing(); };
  for (const Time deadline = now_ + farewell_time;
       now_ < deadline && std::ranges::any_of(sockets_, closing);) {
    turn();
  }
  notes_.finish();
  errors_.finish();
}

EnetStats Swarm::traffic() const {
  EnetStats total = closed_traffic_;
  for (const Socket& socket : sockets_) {
    total.bytes_sent += socket.host.stats().bytes_sent;
    total.bytes_received += socket.host.stats().bytes_received;
  }
  return total;
}

ClientStats Swarm::stats() const {
  ClientStats total;
  for (const Player& player : players_) {
    for (const auto count :
         {&ClientStats::moves_made, &ClientStats::moves_replayed, &ClientStats::corrections,
          &ClientStats::unexplained, &ClientStats::requests_sent, &ClientStats::malformed}) {
      total.*count += player.client.stats().*count;
    }
  }
  return total;
}

nlohmann::json Swarm::report() const {
  const ClientStats total = stats();
  const auto per_second = [&](std::uint64_t bytes) {
    return time_connected_ > Time{} ? static_cast<double>(bytes) / to_seconds(time_connected_) : 0;
  };
  return {
      {"clients", players_.size()},
      {"clients_failed", failures_},
      {"moves_made", total.moves_made},
      {"requests_sent", total.requests_sent},
      {"requests_run", requests_run_},
      {"requests_late", requests_late_},
      {"corrections", total.corrections},
      {"unexplained", total.unexplained},
      {"moves_replayed", total.moves_replayed},
      {"reconnects", reconnects_},
      {"bytes_up_per_s", per_second(traffic().bytes_sent)},
      {"bytes_down_per_s", per_second(traffic().bytes_received)},
      {"malformed", total.malformed},
  };
}

}  // namespace surefoot::cli
