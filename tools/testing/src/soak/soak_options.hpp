// The soak's command line, and the plan that it describes.
#pragma once

#include <string>
#include <vector>

#include "server/src/match/options/match_options.hpp"
#include "shared/src/loading/meshes/import_with_hints.hpp"
#include "shared/src/loading/world_options.hpp"
#include "tools/testing/src/soak/soak.hpp"

namespace surefoot::cli {

struct SoakOptions {
  WorldOptions world{.load_mesh = import_with_hints};
  MatchOptions match;
  int clients = 8;
  int send_rate = 0;  // every tick
  double duration = 60, churn = 0;
  double rtt = 0, jitter = 0, loss = 0, burst = 1, duplicate = 0;
  std::uint64_t seed = 1;
  bool enet = false, shoot = false, self_check = false, strict = false;
  std::string script, link_trace, sweep_rtt, sweep_loss;
  std::string report, html, record, replay;

  void add(Command& command);
  bool sweeping() const { return !sweep_rtt.empty() || !sweep_loss.empty(); }
  /// Refuses an output that cannot be written, or that a sweep cannot give.
  Status check_outputs() const;
  /// Loads the files that the options name.
  Result<detail::SoakPlan> plan(Game game, BotMaker bots) const;
  /// The link at each point of the sweep, or just `base`.
  Result<std::vector<Link>> links(const Link& base) const;
};

}  // namespace surefoot::cli
