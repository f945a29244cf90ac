#include "server/src/dedicated/service.hpp"

#include <nlohmann/json.hpp>

#include "shared/src/program/clock.hpp"
#include "shared/src/program/report.hpp"

namespace surefoot::cli {
namespace {

using namespace std::chrono_literals;

constexpr Time shutdown_wait = 2s;
constexpr Time longest_sleep = 100ms;
// A small receive buffer holds a few hundred datagrams, so a crowd must be read between ticks.
constexpr std::uint64_t small_buffer_crowd = 100;
constexpr Time small_buffer_sleep = 2ms;

}  // namespace

Service::Service(detail::Match& match, EnetHost& host, Metrics* metrics, int max_players)
    : match_(match),
      host_(host),
      metrics_(metrics),
      log_(max_players),
      small_buffer_(!host.warning().empty()) {
  match_.on_event = [this](const ServerEvent& event) { log_.add(now_, event); };
}

void Service::turn() {
  Server& server = match_.server();
  now_ = steady_now();
  pump_.read(now_);
  const int ticks = pump_.run(now_);
  count(ticks, steady_now() - now_);

  const bool read_often = small_buffer_ && server.stats().clients >= small_buffer_crowd;
  sleep_until(
      std::min(server.next_tick(), now_ + (read_often ? small_buffer_sleep : longest_sleep)));
}

void Service::count(int ticks, Time cost) {
  uncounted_cost_ += cost;
  if (ticks == 0) return;
  const ServerStats& stats = match_.server().stats();
  const Time each = std::exchange(uncounted_cost_, {}) / ticks;
  for (int tick = 0; tick < ticks; ++tick) {
    tick_ms_.add(1000 * to_seconds(each));
    client_ticks_ += stats.clients;
    if (metrics_ != nullptr) metrics_->count_tick(each);
  }
  const EnetStats transport = host_.stats();
  log_.watch(now_, stats, transport);
  if (metrics_ != nullptr) metrics_->publish(stats, transport);
}

void Service::shut_down(Name reason) {
  match_.server().shut_down(reason);
  const Time deadline = steady_now() + shutdown_wait;
  do {
    turn();
  } while (host_.closing() && steady_now() < deadline);
  log_.finish();
}

nlohmann::json Service::report() const {
  const ServerStats& stats = match_.server().stats();
  const World world = match_.server().world();
  const auto per_client_second = [&](std::uint64_t bytes) {
    if (client_ticks_ == 0) return 0.0;
    return static_cast<double>(bytes) * world.tick_rate / static_cast<double>(client_ticks_);
  };
  return {
      {"ticks", stats.ticks},
      {"moves_simulated", stats.moves_simulated},
      {"moves_filled", stats.moves_filled},
      {"requests_run", stats.requests_run},
      {"requests_late", stats.requests_late},
      {"shoves", match_.shoves()},
      {"effects_sent", stats.effects_sent},
      {"effects_run", stats.effects_run},
      {"effects_forced", stats.effects_forced},
      {"effects_dropped", stats.effects_dropped},
      {"effect_delay_ms_p50", match_.effects().median_delay_ms(world.tick_rate)},
      {"entities_spawned", stats.entities_spawned},
      {"contacts", stats.contacts},
      {"mode_ticks", mode_ticks_json(*world.rules, stats.mode_ticks)},
      {"bytes_up_per_s", per_client_second(host_.stats().bytes_received)},
      {"bytes_down_per_s", per_client_second(host_.stats().bytes_sent)},
      {"tick_ms_p50", tick_ms_.percentile(0.5)},
      {"tick_ms_p99", tick_ms_.percentile(0.99)},
      {"malformed", stats.malformed},
      {"over_limit", stats.over_limit},
  };
}

}  // namespace surefoot::cli
