// Bots that fire at what they see, to count how often the server agrees with them.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "shared/src/core/random.hpp"
#include "surefoot/client.hpp"
#include "surefoot/server.hpp"

namespace surefoot::detail {

struct ShotCounts {
  std::uint64_t fired = 0;
  std::uint64_t hit = 0;        // on the server
  std::uint64_t agreed = 0;     // the server found what the shooter's screen showed
  std::uint64_t disagreed = 0;  // a shot that never ran counts as neither
};

class Shooting {
 public:
  /// Adds a request and an event to the rules, which must not outlive this.
  explicit Shooting(Rules& rules);
  Shooting(const Shooting&) = delete;
  Shooting& operator=(const Shooting&) = delete;

  /// From a pilot: now and then fires, and notes what the shot hits on that client's screen.
  void maybe_fire(const Client& client, const State& state, Random& random, Command& command);
  /// Judges a shot on the server, by rewinding.
  void judge(const Server& server, const ServerEvent& event);

  /// Gives the counts, and starts again for the next soak.
  ShotCounts finish();

 private:
  struct Shot {
    Vec3 origin, direction;
    std::uint32_t number = 0;
  };

  void fire(Step& step) const;
  CharacterId trace(const World& world, Tick tick, const Shot& shot, CharacterId shooter,
                    std::size_t count) const;

  RequestId request_;
  EventId event_;
  ShotCounts counts_;
  std::map<std::uint32_t, CharacterId> seen_;  // by shot: whom the shooter saw it hit
  std::vector<Pose> poses_ = std::vector<Pose>(1025);
};

}  // namespace surefoot::detail
