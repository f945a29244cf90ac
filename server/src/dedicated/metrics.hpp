// The match's counters, served to Prometheus.
#pragma once

#include <memory>

#include "surefoot/enet.hpp"
#include "surefoot/server.hpp"

namespace prometheus {
class Exposer;
}

namespace surefoot::cli {

/// Other threads answer requests, from a copy of the counters. The tick never waits for them.
class Metrics {
 public:
  /// Port 0 picks a free one.
  static Result<std::unique_ptr<Metrics>> serve(const std::string& address, int port,
                                                const Rules& rules);
  ~Metrics();

  int port() const;
  void count_tick(Time cost);
  void publish(const ServerStats& server, const EnetStats& transport);

 private:
  class Board;
  struct Figures;
  explicit Metrics(const Rules& rules);

  std::unique_ptr<Figures> latest_;
  std::shared_ptr<Board> board_;
  std::unique_ptr<prometheus::Exposer> exposer_;
};

}  // namespace surefoot::cli
