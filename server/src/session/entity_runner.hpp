// Runs the server's own entities, and passes on what any entity or hook did to the rest of the
// match.
#pragma once

#include <memory>

#include "server/src/session/last_poses.hpp"
#include "server/src/session/replicator.hpp"
#include "server/src/session/reporter.hpp"

namespace surefoot::detail {

class EntityRunner {
 public:
  EntityRunner(const MatchClock& clock, const WorldHistory& history, const ClientTable& clients,
               const Replicator& views, const LastPoses& poses, EntityTable& entities,
               Reporter& reporter)
      : clock_(clock),
        history_(history),
        clients_(clients),
        views_(views),
        entities_(entities),
        reporter_(reporter),
        others_(poses) {}

  /// Passes on the entity events and hits of a character's move.
  void report(const Character& character, const RanMove& ran);
  /// Once a tick, after all moves. Returns how many queries the entities made.
  std::size_t run(ServerStats& stats);

 private:
  bool run_one(EntityTable::Own& own, Nursery& nursery);
  void pass_on(std::span<const EntityEvent> events, std::span<const AppliedEffect> hits,
               CharacterId maker, ClientId predictor, Tick tick);

  const MatchClock& clock_;
  const WorldHistory& history_;
  const ClientTable& clients_;
  const Replicator& views_;
  EntityTable& entities_;
  Reporter& reporter_;
  LastOthers others_;
  StepOutputs outputs_;
  Move move_{.outputs = &outputs_, .others = &others_};
  StepResult result_;
};

}  // namespace surefoot::detail
