// What the HTML report shows, gathered while a soak runs. Its size does not grow with the run.
#pragma once

#include "tools/testing/src/soak/path_sample.hpp"
#include "tools/testing/src/soak/series.hpp"
#include "tools/testing/src/soak/soak.hpp"

namespace surefoot::detail {

struct Timelines {
  double seconds = 0;
  std::vector<Series> mode_ticks;  // by mode
  Series corrections;              // a second, of all clients
  Series round_trip_ms, lead_ms, up_kb, down_kb, tick_ms, effect_delay_ms;
};

class SoakLog {
 public:
  /// Adds itself to the plan's hooks, so it must outlive the run.
  explicit SoakLog(SoakPlan& plan);
  SoakLog(const SoakLog&) = delete;
  SoakLog& operator=(const SoakLog&) = delete;

  const Timelines& timelines() const { return timelines_; }
  /// How many corrections had this as their gravest cause.
  std::uint64_t corrections(std::size_t cause) const { return corrections_[cause]; }
  /// Gives the paths that were kept, once the soak is over.
  std::vector<Stretch> take_paths() { return paths_.finish(); }

 private:
  void observe(std::uint32_t source, const Change& change);
  void sample(const Network& network, std::span<const Client* const> clients);

  PathSample paths_;
  Timelines timelines_;
  std::array<std::uint64_t, cause_count> corrections_ = {};
  std::uint64_t level_hash_;
  Time duration_;
  Network::Traffic traffic_;
  std::array<std::uint64_t, max_modes> mode_ticks_ = {};
  std::uint64_t new_corrections_ = 0;
  bool draining_ = false;
};

}  // namespace surefoot::detail
