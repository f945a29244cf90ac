// The figures of a server's tick, and the search for the most players that it holds.
#include "shared/src/program/progress.hpp"
#include "tools/bench/crowd.hpp"

namespace surefoot::bench {
namespace {

constexpr int seconds_to_spread_out = 5;
constexpr int player_step = 100;

/// One value for each tick, or for each frame of a timed client.
class Samples {
 public:
  void add(const Crowd::TickCosts& costs, std::span<const BotGroup> groups) {
    game_ms_.push_back(1e3 * costs.game.cpu);
    wall_ms_.push_back(1e3 * costs.game.wall);
    bare_ms_.push_back(1e3 * costs.bare.cpu);
    for (const BotGroup& group : groups) {
      frame_us_.push_back(1e6 * group.last_frame().cost.cpu);
      poses_.push_back(static_cast<double>(group.last_frame().poses));
    }
  }

  Figures figures() const {
    const char* const slowest = "its 99th percentile";
    return {
        {"tick_cpu_ms", mean(game_ms_), "the server thread's mean CPU time for a tick"},
        {"tick_cpu_ms_p99", percentile(game_ms_, 0.99), slowest},
        {"enet_tick_cpu_ms", mean(bare_ms_), "the same packets through ENet with no game"},
        {"enet_tick_cpu_ms_p99", percentile(bare_ms_, 0.99), slowest},
        {"tick_ratio", mean(game_ms_) / mean(bare_ms_), "the first mean over the second"},
        {"tick_ms", mean(wall_ms_), "the mean by the clock, which shows what threads gain"},
        {"tick_ms_p50", percentile(wall_ms_, 0.5), "its median"},
        {"tick_ms_p99", percentile(wall_ms_, 0.99), slowest},
        {"client_frame_us", mean(frame_us_), "a client's CPU time to receive, advance and pose"},
        {"client_frame_us_p99", percentile(frame_us_, 0.99), slowest},
        {"client_poses", mean(poses_), "in such a frame, with its own"}};
  }

 private:
  std::vector<double> game_ms_, wall_ms_, bare_ms_, frame_us_, poses_;
};

void append(Figures& figures, const Figures& more) {
  figures.insert(figures.end(), more.begin(), more.end());
}

}  // namespace

Result<Figures> measure_tick(const Settings& settings) {
  Crowd crowd(settings);
  if (Status status = crowd.open(); !status) return status;

  const int rate = settings.world.tick_rate;
  const int warm_up = settings.players / Crowd::joins_a_tick + seconds_to_spread_out * rate;
  const int ticks = static_cast<int>(settings.duration * rate);
  cli::Progress progress("Serving");
  for (int tick = 0; tick < warm_up; ++tick) {
    if (Status status = crowd.join_some(); !status) return status;
    crowd.tick();
    progress.update(static_cast<double>(tick) / (warm_up + ticks));
  }
  if (!crowd.is_full()) return Status::error("not every bot could join the match");

  const Figures before = crowd.counters();
  Samples samples;
  for (int tick = 0; tick < ticks; ++tick) {
    const Crowd::TickCosts costs = crowd.tick();
    samples.add(costs, crowd.groups());
    progress.update(static_cast<double>(warm_up + tick) / (warm_up + ticks));
  }
  if (!crowd.is_full()) return Status::error("some bots lost their connection");

  Figures counters = crowd.counters();
  for (std::size_t i = 0; i < counters.size(); ++i) {
    counters[i].value = (counters[i].value.value_or(0) - before[i].value.value_or(0)) / ticks;
  }
  Figures figures = {{"players", settings.players, "roaming bots, each a real client"},
                     {"threads", std::max(1, settings.match.threads), "that share the tick"}};
  append(figures, samples.figures());
  figures.push_back(
      {"kib_per_player", crowd.close() / 1024 / settings.players, "heap of session and transport"});
  append(figures, counters);
  return figures;
}

// Cost grows about in step with the players, so each trial aims at where the last one points.
Result<Figures> find_most_players(const Settings& settings) {
  const double period_ms = 1e3 / settings.world.tick_rate;
  Settings trial = settings;
  Figures best;
  int held = 0;
  int too_many = max_players + player_step;
  for (double aim = settings.players; too_many - held > player_step;) {
    const auto steps = static_cast<int>(std::min<double>(aim, max_players)) / player_step;
    trial.players = std::clamp(steps * player_step, held + player_step, too_many - player_step);
    Result<Figures> figures = measure_tick(trial);
    if (!figures) return figures;
    const double slow_ms =
        std::ranges::find(*figures, "tick_ms_p99", &Figure::key)->value.value_or(0);
    aim = trial.players * period_ms / slow_ms;
    if (slow_ms > period_ms) {
      too_many = trial.players;
    } else {
      held = trial.players;
      best = std::move(*figures);
    }
  }
  best.insert(best.begin(), {"most_players", held, "in hundreds, with 99% of ticks on time"});
  return best;
}

}  // namespace surefoot::bench
