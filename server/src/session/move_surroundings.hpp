// What one thread lends to the moves that it runs: the other characters, and room for outputs.
#pragma once

#include "server/src/session/last_poses.hpp"
#include "server/src/session/replicator.hpp"

namespace surefoot::detail {

class MoveSurroundings {
 public:
  MoveSurroundings(const WorldHistory& history, const Replicator& views, const LastPoses& poses)
      : views_(views), viewed_(history, views.ring()), last_(poses) {}

  /// Whom a move that has been prepared sees.
  Others& others_for(Character& character, const RanMove& ran) {
    const Viewer* const viewer = character.owner() ? &views_.viewer(character.owner()) : nullptr;
    if (viewer == nullptr || ran.move.filled) {
      last_.begin(character.id(), viewer);
      return last_;
    }
    viewed_.use(*viewer);
    character.look(viewed_, viewer->timeline(), ran);
    return viewed_;
  }
  StepOutputs& outputs() { return outputs_; }
  /// How often the last tick's poses have been searched since the last call.
  std::size_t take_query_count() { return last_.take_count(); }

 private:
  class SentOthers final : public ViewedOthers {
   public:
    SentOthers(const WorldHistory& history, const PoseRing& ring)
        : ViewedOthers(history), ring_(ring) {}
    void use(const Viewer& viewer) { viewer_ = &viewer; }

   private:
    bool frame(std::int64_t number, Frame& frame) const override {
      return viewer_->frame(ring_, number, frame);
    }

    const PoseRing& ring_;
    const Viewer* viewer_ = nullptr;
  };

  const Replicator& views_;
  SentOthers viewed_;
  LastOthers last_;
  StepOutputs outputs_;
};

}  // namespace surefoot::detail
