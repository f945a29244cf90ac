// The server's whole tick over real ENet, beside the same packets through ENet alone.
//
// The bots' thread and the server's take turns, and the sessions are told that exactly one tick has
// passed each time. So the session does the same work however slow or busy the machine is. ENet
// still pings by the real clock, so on a busy machine both servers get some more datagrams.
#include <malloc.h>

#include <future>

#include "server/src/match/match.hpp"
#include "shared/src/program/progress.hpp"
#include "tools/bench/bench.hpp"
#include "tools/bench/bot_group.hpp"
#include "tools/bench/timing.hpp"

namespace surefoot::bench {
namespace {

constexpr std::size_t joins_a_tick = 20;
constexpr int seconds_to_spread_out = 5;

struct Cost {
  double cpu = 0;
  double wall = 0;

  template <class Work>
  void add(const Work& work) {
    const auto wall_start = std::chrono::steady_clock::now();
    const double cpu_start = thread_seconds();
    work();
    cpu += thread_seconds() - cpu_start;
    wall += std::chrono::duration<double>(std::chrono::steady_clock::now() - wall_start).count();
  }
};

struct TickCosts {
  Cost game;
  Cost bare;
};

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

class Arena {
 public:
  explicit Arena(const Settings& settings)
      : settings_(settings), players_(static_cast<std::size_t>(settings.players)) {}

  Status open() {
    const World& world = settings_.world;
    Game game{.rules = *world.rules, .level = *world.level};
    game.config = {.tick_rate = world.tick_rate,
                   .snapshot_rate = std::min(ServerConfig().snapshot_rate, world.tick_rate),
                   .tuning = *world.tuning,
                   .max_clients = settings_.players};
    settings_.match.apply(game.rules);
    settings_.match.apply(game.config);
    if (settings_.recorder != nullptr) game.config.observer = settings_.recorder->observer();
    const auto extras = settings_.match.load(game);
    if (!extras) return extras.status();
    match_.emplace(std::move(game), settings_.seed);
    extras->apply(*match_);
    Result<EnetHost> host = EnetHost::listen("127.0.0.1", 0, settings_.players);
    if (!host) return host.status();
    host_ = std::move(*host);
    Result<BareHost> bare = BareHost::open(players_, players_);
    bare_ = std::move(*bare);
    return bare ? match_->server().status() : bare.status();
  }

  Status join_some() {
    for (const std::size_t stop = std::min(players_, joined_ + joins_a_tick); joined_ < stop;) {
      if (joined_ % BotGroup::capacity == 0) {
        Result<BotGroup> group = BotGroup::open(players_);
        if (!group) return group.status();
        groups_.push_back(std::move(*group));
      }
      Status status =
          groups_.back().join(joined_++, settings_.world, settings_.seed, host_.port(), bare_);
      if (!status) return status;
    }
    return {};
  }

  TickCosts tick() {
    const Time now = Time(std::chrono::seconds(++ticks_)) / settings_.world.tick_rate + Time(1);
    Server& server = match_->server();
    TickCosts costs;
    // Where the system allows only a small socket buffer, both servers must read several times.
    const std::size_t at_once = host_.warning().empty() ? groups_.size() : 1;
    for (std::size_t first = 0; first < groups_.size(); first += at_once) {
      std::async(std::launch::async, [&] {
        for (BotGroup& group : std::span(groups_).subspan(first, at_once)) group.advance(now);
      }).get();
      costs.bare.add([&] { bare_.drain(); });
      costs.game.add([&] {
        for (Packet packet; host_.poll(packet);) server.receive(now, packet);
      });
    }

    sent_.clear();
    costs.game.add([&] {
      match_->run(now);
      for (Packet packet; server.poll(packet);) {
        host_.send(packet);
        sent_.push_back({static_cast<std::size_t>(packet.peer), packet.kind, packet.bytes.size()});
      }
      host_.flush();
    });
    for (Traffic& item : sent_) {
      item.player = twins_.try_emplace(item.player, twins_.size() % players_).first->second;
    }
    costs.bare.add([&] { bare_.send(sent_); });
    return costs;
  }

  bool is_full() const {
    return match_->server().stats().characters == players_ && bare_.connections() == players_;
  }

  /// Totals, for subtracting one reading from another.
  Figures counters() const {
    const ServerStats& stats = match_->server().stats();
    std::uint64_t corrections = 0;
    for (const BotGroup& group : groups_) corrections += group.corrections();
    return {{"moves_per_tick", stats.moves_simulated, "run from the bots' input"},
            {"fills_per_tick", stats.moves_filled, "moves that never came"},
            {"corrections_per_tick", corrections, "over all bots"},
            {"datagrams_in_per_tick", host_.stats().datagrams_received, "by the server"},
            {"enet_datagrams_in_per_tick", bare_.datagrams_in(), "by bare ENet"},
            {"datagrams_out_per_tick", host_.stats().datagrams_sent, "by the server"},
            {"enet_datagrams_out_per_tick", bare_.datagrams_out(), "by bare ENet"},
            {"bytes_out_per_tick", host_.stats().bytes_sent, "by the server, with headers"}};
  }

  /// Ends the match, and gives the heap bytes that the session and its transport held.
  double close() {
    const double before = heap_bytes();
    match_.reset();
    host_ = {};
    return before - heap_bytes();
  }

 private:
  const Settings& settings_;
  std::size_t players_;
  std::size_t joined_ = 0;
  Tick ticks_ = 0;
  std::optional<detail::Match> match_;
  EnetHost host_;
  BareHost bare_;
  std::vector<BotGroup> groups_;
  std::vector<Traffic> sent_;
  std::unordered_map<std::size_t, std::size_t> twins_;  // from a peer's id to a bare player
};

}  // namespace

Result<Figures> measure_tick(const Settings& settings) {
  Arena arena(settings);
  if (Status status = arena.open(); !status) return status;

  const int rate = settings.world.tick_rate;
  const int warm_up =
      settings.players / static_cast<int>(joins_a_tick) + seconds_to_spread_out * rate;
  const int ticks = static_cast<int>(settings.duration * rate);
  cli::Progress progress("Serving");
  for (int tick = 0; tick < warm_up; ++tick) {
    if (Status status = arena.join_some(); !status) return status;
    arena.tick();
    progress.update(static_cast<double>(tick) / (warm_up + ticks));
  }
  if (!arena.is_full()) return Status::error("not every bot could join the match");

  const Figures before = arena.counters();
  double game_ms = 0;
  double bare_ms = 0;
  std::vector<double> wall_ms;
  for (int tick = 0; tick < ticks; ++tick) {
    const TickCosts costs = arena.tick();
    game_ms += 1000 * costs.game.cpu / ticks;
    bare_ms += 1000 * costs.bare.cpu / ticks;
    wall_ms.push_back(1000 * costs.game.wall);
    progress.update(static_cast<double>(warm_up + tick) / (warm_up + ticks));
  }
  if (!arena.is_full()) return Status::error("some bots lost their connection");

  Figures counters = arena.counters();
  for (std::size_t i = 0; i < counters.size(); ++i) {
    counters[i].value = (counters[i].value.value_or(0) - before[i].value.value_or(0)) / ticks;
  }
  Figures figures = {
      {"players", settings.players, "roaming bots, each a real client"},
      {"threads", std::max(1, settings.match.threads), "that run steps and snapshots"},
      {"tick_cpu_ms", game_ms, "the server thread's mean CPU time for a tick"},
      {"enet_tick_cpu_ms", bare_ms, "the same packets through ENet with no game"},
      {"tick_ratio", game_ms / bare_ms, "the first over the second"},
      {"tick_ms_p50", percentile(wall_ms, 0.5), "by the clock, which shows what threads gain"},
      {"tick_ms_p99", percentile(wall_ms, 0.99), "by the clock"},
      {"kib_per_player", arena.close() / 1024 / settings.players, "heap of session and transport"}};
  figures.insert(figures.end(), counters.begin(), counters.end());
  return figures;
}

}  // namespace surefoot::bench
