// What a player sees of the others, as a pure function of the snapshots held and the drawn time.
// The client draws with it and the server rewinds with it, so the two agree to the bit.
#pragma once

#include <array>
#include <span>

#include "shared/src/movement/others.hpp"
#include "shared/src/sim/outline.hpp"
#include "shared/src/sim/packed_pose.hpp"
#include "shared/src/sim/requests.hpp"
#include "shared/src/sim/shown_fields.hpp"
#include "shared/src/sim/timeline.hpp"
#include "surefoot/pose.hpp"

namespace surefoot::detail {

inline constexpr std::uint16_t nobody = 0xFFFF;    // the view slot is empty
inline constexpr std::uint16_t not_sent = 0xFFFE;  // its character did not fit in this snapshot

/// The `snapshot` of a real move that names none. Such a move sees nobody.
inline constexpr std::int64_t no_snapshot = -1;

/// One snapshot, as either end remembers it.
struct Frame {
  Tick tick = 0;
  std::span<const std::uint16_t> slots;  // for each view slot, an index into `poses`
  const PackedPose* poses = nullptr;
  std::span<const std::uint16_t> near;   // view slots, each with a pose
  const std::uint32_t* shown = nullptr;  // a run of words for each of `poses`
  const Outline* outlines = nullptr;     // of each of `poses`, if this end keeps them
};

/// The snapshots that a view names, newest first, and its times in subticks.
struct Scene {
  std::array<Frame, view_window> frames;
  std::size_t frame_count = 0;
  std::int64_t drawn = 0;
  std::int64_t bodies = 0;
  bool whole = true;  // false if older frames have been left out
};

/// How far back to gather. A frame older than the drawn time's matters only for a character who did
/// not fit in that one.
enum class Depth { to_drawn_time, whole };

/// `find(number, frame)` gives a snapshot, or false if that end does not have it.
template <class Find>
void gather(const Timeline& timeline, const View& view, Depth depth, const Find& find,
            Scene& scene) {
  scene.frame_count = 0;
  scene.drawn = view.tick * subticks - view.drawn;
  scene.bodies = view.tick * subticks - view.platforms;
  scene.whole = true;
  const Tick oldest = timeline.tick_of_snapshot(view.snapshot) - timeline.pose_lifetime();
  for (int age = 0; age < view_window && scene.whole; ++age) {
    Frame& frame = scene.frames[scene.frame_count];
    if ((view.held >> age & 1) != 0 && find(view.snapshot - age, frame) && frame.tick >= oldest) {
      ++scene.frame_count;
      scene.whole = depth == Depth::whole || frame.tick * subticks > scene.drawn;
    }
  }
}

template <class Find>
Scene gather(const Timeline& timeline, const View& view, const Find& find) {
  Scene scene;
  gather(timeline, view, Depth::whole, find, scene);
  return scene;
}

/// The view, held to the rewind limit.
View clamped(const Timeline& timeline, View view);

/// Returns how many poses were written.
std::size_t draw(const WorldHistory& history, const ShownFields& shown, const Scene& scene,
                 std::span<Pose> poses);

/// All that a pose can be drawn over. Whoever keeps it must make it cover everything once a
/// later pose with the same index has another id, radius or count of teleports.
Outline outline_of(const PackedPose& pose);
/// Adds those whom the query reaches, exactly where `draw` puts them. Returns false, having added
/// only some, if it needs frames that were left out.
bool find_in(const WorldHistory& history, const ShownFields& shown, const Scene& scene,
             const Query& query, std::vector<Seen>& found);
/// Adds one character, with these feet and this run of shown words, if the query reaches it.
void find_one(const ShownFields& shown, const PackedPose& pose, Vec3 feet,
              const std::uint32_t* words, const Query& query, std::vector<Seen>& found);

/// A state's exact pose.
Pose pose_of(CharacterId id, const State& state, const Capsule& capsule);

/// False if the view's newest snapshot is past the rewind limit, when both ends skip contact.
inline bool within_rewind(const Timeline& timeline, const View& view) {
  return view.tick - timeline.tick_of_snapshot(view.snapshot) <= timeline.rewind_ticks;
}

/// The characters near enough to touch, as one snapshot gave them.
class Neighbours {
 public:
  void clear() { count_ = 0; }
  void copy_from(const Frame& frame);
  /// Gives a move these characters, carried forward to its tick.
  void find_contacts(const WorldHistory& history, CharacterId self, OwnedMove& move) const;

 private:
  Tick tick_ = 0;
  std::size_t count_ = 0;
  std::array<PackedPose, max_contacts> poses_;
};

/// The same for those chosen, at most `max_contacts`, among the poses of `tick`.
void set_contacts(const WorldHistory& history, const PackedPose* poses,
                  std::span<const std::uint16_t> chosen, Tick tick, CharacterId self,
                  OwnedMove& move);

}  // namespace surefoot::detail
