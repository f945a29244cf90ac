#include "server/src/dedicated/metrics.hpp"

#include <prometheus/collectable.h>
#include <prometheus/exposer.h>
#include <prometheus/metric_family.h>

#include <algorithm>
#include <limits>
#include <mutex>

#include "shared/src/program/clock.hpp"

namespace surefoot::cli {
namespace {

using prometheus::MetricFamily;
using prometheus::MetricType;

template <class Stats>
struct Figure {
  const char* name;
  std::uint64_t Stats::*value;
  const char* help;
};

constexpr Figure<ServerStats> server_figures[] = {
    {"clients", &ServerStats::clients, "Clients in the match."},
    {"characters", &ServerStats::characters, "Characters in the match."},
    {"entities", &ServerStats::entities, "Entities in the match."},
    {"ticks_total", &ServerStats::ticks, "Ticks run."},
    {"moves_simulated_total", &ServerStats::moves_simulated, "Moves run from input."},
    {"moves_filled_total", &ServerStats::moves_filled, "Ticks filled for want of a move."},
    {"moves_refused_total", &ServerStats::moves_refused, "Moves that a faulty hook spoiled."},
    {"requests_run_total", &ServerStats::requests_run, "Requests handed to the step."},
    {"requests_late_total", &ServerStats::requests_late, "Requests run after their tick."},
    {"requests_refused_total", &ServerStats::requests_refused, "Requests not granted."},
    {"effects_sent_total", &ServerStats::effects_sent, "Effects and class changes applied."},
    {"effects_run_total", &ServerStats::effects_run, "Effects that have run."},
    {"effects_forced_total", &ServerStats::effects_forced, "Effects run without a client's claim."},
    {"effects_dropped_total", &ServerStats::effects_dropped, "Effects that will never run."},
    {"entities_spawned_total", &ServerStats::entities_spawned, "Entities spawned."},
    {"contacts_total", &ServerStats::contacts, "Moves in which a player was pushed."},
    {"packets_malformed_total", &ServerStats::malformed, "Damaged, forged or replayed packets."},
    {"packets_over_limit_total", &ServerStats::over_limit, "Packets past a client's limits."},
};

constexpr Figure<EnetStats> transport_figures[] = {
    {"datagrams_sent_total", &EnetStats::datagrams_sent, "UDP datagrams sent."},
    {"datagrams_received_total", &EnetStats::datagrams_received, "UDP datagrams received."},
    {"sent_bytes_total", &EnetStats::bytes_sent, "Bytes sent, with all headers."},
    {"received_bytes_total", &EnetStats::bytes_received, "Bytes received, with all headers."},
    {"socket_errors_total", &EnetStats::socket_errors, "Failed reads and writes."},
    {"peers_dropped_total", &EnetStats::peers_dropped, "Peers that the transport gave up on."},
    {"polls_cut_short_total", &EnetStats::polls_cut_short, "Ticks that left datagrams unread."},
};

constexpr std::array tick_bounds{0.00025,
                                 0.0005,
                                 0.001,
                                 0.002,
                                 0.004,
                                 0.008,
                                 0.016,
                                 0.032,
                                 0.064,
                                 0.25,
                                 std::numeric_limits<double>::infinity()};

MetricFamily family_of(const std::string& name, const char* help, MetricType type) {
  return {"surefoot_" + name, help, type, {}};
}

template <class Stats, std::size_t Count>
void add_figures(std::vector<MetricFamily>& families, const Figure<Stats> (&figures)[Count],
                 const Stats& stats) {
  for (const Figure<Stats>& figure : figures) {
    const auto type =
        Name(figure.name).ends_with("_total") ? MetricType::Counter : MetricType::Gauge;
    auto& metric =
        families.emplace_back(family_of(figure.name, figure.help, type)).metric.emplace_back();
    metric.counter.value = metric.gauge.value = static_cast<double>(stats.*figure.value);
  }
}

}  // namespace

struct Metrics::Figures {
  ServerStats server;
  EnetStats transport;
  std::array<std::uint64_t, tick_bounds.size()> ticks_by_cost{};
  double tick_seconds = 0;
};

class Metrics::Board : public prometheus::Collectable {
 public:
  explicit Board(const Rules& rules) : rules_(rules) {}

  void try_to_show(const Figures& figures) {
    if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) shown_ = figures;
  }

  std::vector<MetricFamily> Collect() const override {
    const Figures figures = copy();
    std::vector<MetricFamily> families;
    add_figures(families, server_figures, figures.server);
    add_figures(families, transport_figures, figures.transport);
    families.push_back(mode_ticks(figures));
    families.push_back(tick_costs(figures));
    return families;
  }

 private:
  Figures copy() const {
    const std::lock_guard lock(mutex_);
    return shown_;
  }

  MetricFamily mode_ticks(const Figures& figures) const {
    auto family =
        family_of("mode_ticks_total", "Moves that ended in each mode.", MetricType::Counter);
    for (std::size_t mode = 0; mode < max_modes; ++mode) {
      const Name name = rules_.name(static_cast<ModeId>(mode));
      if (name.empty()) continue;
      auto& metric = family.metric.emplace_back();
      metric.label.push_back({"mode", std::string(name)});
      metric.counter.value = static_cast<double>(figures.server.mode_ticks[mode]);
    }
    return family;
  }

  static MetricFamily tick_costs(const Figures& figures) {
    auto family =
        family_of("tick_seconds", "A whole tick, network included.", MetricType::Histogram);
    auto& histogram = family.metric.emplace_back().histogram;
    histogram.sample_sum = figures.tick_seconds;
    for (std::size_t bucket = 0; bucket < tick_bounds.size(); ++bucket) {
      histogram.sample_count += figures.ticks_by_cost[bucket];
      histogram.bucket.push_back({histogram.sample_count, tick_bounds[bucket]});
    }
    return family;
  }

  Rules rules_;
  mutable std::mutex mutex_;
  Figures shown_;
};

Metrics::Metrics(const Rules& rules)
    : latest_(std::make_unique<Figures>()), board_(std::make_shared<Board>(rules)) {}

Metrics::~Metrics() = default;

Result<std::unique_ptr<Metrics>> Metrics::serve(const std::string& address, int port,
                                                const Rules& rules) {
  std::unique_ptr<Metrics> metrics(new Metrics(rules));
  const std::string endpoint = address + ":" + std::to_string(port);
  try {
    metrics->exposer_ = std::make_unique<prometheus::Exposer>(std::vector<std::string>{
        "listening_ports", endpoint, "num_threads", "2", "request_timeout_ms", "3000"});
  } catch (const std::exception&) {
    return Status::error("--metrics-port: cannot listen on " + endpoint + "; is it in use?");
  }
  metrics->exposer_->RegisterCollectable(metrics->board_);
  return metrics;
}

int Metrics::port() const { return exposer_->GetListeningPorts().front(); }

void Metrics::count_tick(Time cost) {
  const double seconds = to_seconds(cost);
  ++latest_->ticks_by_cost[std::ranges::lower_bound(tick_bounds, seconds) - tick_bounds.begin()];
  latest_->tick_seconds += seconds;
}

void Metrics::publish(const ServerStats& server, const EnetStats& transport) {
  latest_->server = server;
  latest_->transport = transport;
  board_->try_to_show(*latest_);
}

}  // namespace surefoot::cli
