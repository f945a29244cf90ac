// A match on a real socket and the real clock.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "server/src/dedicated/event_log.hpp"
#include "server/src/dedicated/metrics.hpp"
#include "server/src/match/pump/pump.hpp"
#include "shared/src/program/histogram.hpp"

namespace surefoot::cli {

class Service {
 public:
  /// `metrics` may be null. All three must outlive the service.
  Service(detail::Match& match, EnetHost& host, Metrics* metrics, int max_players);
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;

  /// Reads what has arrived, runs the ticks that are due, sends, and sleeps until the next.
  void turn();
  /// Tells the clients, and gives that a moment to reach them.
  void shut_down(Name reason);
  nlohmann::json report() const;

 private:
  void count(int ticks, Time cost);

  detail::Match& match_;
  EnetHost& host_;
  detail::Pump pump_{match_, host_};
  Metrics* metrics_;
  EventLog log_;
  bool small_buffer_;
  Time now_{};
  Time uncounted_cost_{};  // of turns that ran no tick
  Histogram tick_ms_;
  std::uint64_t client_ticks_ = 0;
};

}  // namespace surefoot::cli
