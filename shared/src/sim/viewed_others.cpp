#include "shared/src/sim/viewed_others.hpp"

#include <algorithm>

namespace surefoot::detail {

void ViewedOthers::gather_scene(Depth depth) {
  gathered_ = true;
  scene_.frame_count = 0;
  if (view_->held == 0 || !within_rewind(*timeline_, *view_)) return;
  View view = clamped(*timeline_, *view_);
  view.held |= 1;
  // The future of a platform may be yet to be scheduled.
  view.platforms = std::max(view.platforms, 0);
  // If a view could go back, a cheat could try a victim's last half second on each tick of a
  // flight.
  if (view.snapshot < gaze_->snapshot) {
    view.snapshot = gaze_->snapshot;
    view.held = gaze_->held;
  }
  const auto find_frame = [this](std::int64_t number, Frame& found) {
    return frame(number, found);
  };
  gather(*timeline_, view, depth, find_frame, scene_);
  scene_.drawn = std::max(scene_.drawn, gaze_->drawn);
  *gaze_ = {scene_.drawn, view.snapshot, view.held};
}

void ViewedOthers::find(const Query& query, std::vector<Seen>& found) {
  if (!gathered_) gather_scene(Depth::to_drawn_time);
  const std::size_t before = found.size();
  if (find_in(history_, shown_, scene_, query, found)) return;
  found.resize(before);
  gather_scene(Depth::whole);
  find_in(history_, shown_, scene_, query, found);
}

}  // namespace surefoot::detail
