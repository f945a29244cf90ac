// Runs the moves that are due, and says what happened. It sends nothing.
#pragma once

#include <functional>
#include <vector>

#include "server/src/session/character_table.hpp"
#include "server/src/session/jobs.hpp"
#include "server/src/session/move_surroundings.hpp"

namespace surefoot::detail {

class Simulation {
 public:
  /// Gets each move that has something to tell, in the order of slots, on the caller's thread.
  using Report = std::function<void(Character&, const RanMove&)>;

  /// `views` says whom each player could see and touch, and is given each new pose. `poses` says
  /// whom other moves see.
  Simulation(const ServerConfig& config, const MatchClock& clock, const WorldHistory& history,
             CharacterTable& characters, Replicator& views, const LastPoses& poses, Report report);

  /// Runs each character up to the clock's tick, as far as its moves allow, and counts them.
  /// Returns how many queries were made of `poses`.
  std::size_t run(ServerStats& stats);

 private:
  struct Job {
    std::vector<RanMove> ran;  // the first `to_report` await reporting; the next is working space
    std::size_t to_report = 0;
    ServerStats stats;
    std::unique_ptr<MoveSurroundings> surroundings;
  };

  void prefetch_ahead(std::span<const Pooled<Character>> rest) const;
  void prefetch_view(const Character& character) const;
  void run_moves(Character& character, Job& job) const;
  void run_move(Character& character, RanMove& ran, Job& job) const;
  /// Keeps what the report of a move needs.
  void keep(const Character& character, const StepOutputs& outputs, RanMove& ran) const;
  void report(Job& job) const;

  const ServerConfig& config_;
  const MatchClock& clock_;
  const WorldHistory& history_;
  CharacterTable& characters_;
  Replicator& views_;
  Report report_;
  Jobs<Job> jobs_;
};

}  // namespace surefoot::detail
