#include "shared/src/sim/viewed_others.hpp"

#include <algorithm>

namespace surefoot::detail {

void ViewedOthers::gather_scene() {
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
  scene_ = gather(*timeline_, view,
                  [this](std::int64_t number, Frame& found) { return frame(number, found); });
  scene_.drawn = std::max(scene_.drawn, gaze_->drawn);
  *gaze_ = {scene_.drawn, view.snapshot, view.held};
}

void ViewedOthers::find(const Query& query, std::vector<Seen>& found) {
  if (!gathered_) gather_scene();
  find_in(history_, shown_, scene_, query, found);
}

}  // namespace surefoot::detail
