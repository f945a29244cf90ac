// The other characters as a move's view shows them. Both ends answer a hook's queries with this,
// from the same snapshots, so they agree to the bit.
#pragma once

#include "shared/src/sim/progress.hpp"
#include "shared/src/sim/scene.hpp"

namespace surefoot::detail {

class ViewedOthers : public Others {
 public:
  explicit ViewedOthers(const WorldHistory& history) : history_(history), shown_(history.rules()) {}

  /// Starts a move. If its hooks ask anything, `gaze` is moved on. All must outlast the step.
  void begin(const Timeline& timeline, const View& view, Gaze& gaze) {
    timeline_ = &timeline;
    view_ = &view;
    gaze_ = &gaze;
    gathered_ = false;
  }

 private:
  /// Gives a snapshot, or false if this end does not have it.
  virtual bool frame(std::int64_t number, Frame& frame) const = 0;
  void find(const Query& query, std::vector<Seen>& found) final;
  void gather_scene(Depth depth);

  const WorldHistory& history_;
  ShownFields shown_;
  const Timeline* timeline_ = nullptr;
  const View* view_ = nullptr;
  Gaze* gaze_ = nullptr;
  bool gathered_ = false;
  Scene scene_;
};

}  // namespace surefoot::detail
