#include "shared/src/sim/scene.hpp"

#include <numeric>

#include "shared/src/core/random.hpp"

namespace surefoot::detail {
namespace {

/// Seconds for which a pose is carried on at its velocity, for drawing and for contact.
constexpr float longest_guess = 0.1F;
constexpr float longest_contact_guess = 0.3F;
/// Someone who has just come into view has no pose as old as the drawn time, and would stand still.
constexpr float longest_guess_back = 0.25F;

struct Sample {
  const PackedPose* pose = nullptr;
  Tick tick = 0;
  const std::uint32_t* shown = nullptr;
};

template <class T>
Vec3 scaled(const std::array<T, 3>& units, float unit) {
  return Vec3{static_cast<float>(units[0]), static_cast<float>(units[1]),
              static_cast<float>(units[2])} *
         unit;
}

/// A rider's feet in the world, with its base where it is at `bodies` subticks.
[[gnu::noinline]] Vec3 placed_on_base(const WorldHistory& history, const Sample& sample,
                                      std::int64_t bodies) {
  const Vec3 local = scaled(sample.pose->position, position_unit);
  const auto base = static_cast<BodyId>(sample.pose->look.base);
  const Tick tick = floor_divide(bodies, subticks);
  Placement from;
  Placement to;
  // On a whole tick the next is not looked at, since a change for it may be yet to be scheduled.
  const Tick next = bodies == tick * subticks ? tick : tick + 1;
  if (!history.place(base, tick, from) || !history.place(base, next, to)) {
    // The body has since gone, as a door does.
    if (!history.place(base, sample.tick - sample.pose->trail, from)) return local;
    to = from;
  }
  const Vec3 start = from.origin + turned(local, from.yaw);
  const Vec3 end = to.origin + turned(local, to.yaw);
  return start + (end - start) * (static_cast<float>(bodies - tick * subticks) / subticks);
}

/// The feet at `time` subticks, guessed from one pose.
Vec3 carried(const WorldHistory& history, const Sample& sample, std::int64_t time,
             std::int64_t bodies, float limit) {
  const std::int64_t ahead = time - (sample.tick - sample.pose->trail) * subticks;
  const float seconds =
      static_cast<float>(ahead) / static_cast<float>(subticks * history.tick_rate());
  const Vec3 feet = sample.pose->look.base == 0 ? scaled(sample.pose->position, position_unit)
                                                : placed_on_base(history, sample, bodies);
  return feet + scaled(sample.pose->velocity, velocity_unit) *
                    std::clamp(seconds, -longest_guess_back, limit);
}

Capsule capsule_at(Vec3 feet, const PackedPose& pose) {
  return {feet, static_cast<float>(pose.look.size.back()) * size_unit,
          static_cast<float>(pose.look.size[pose.look.stance]) * size_unit};
}

float blend_angle(std::int8_t from, std::int8_t to, float share) {
  const auto shortest = static_cast<std::int8_t>(to - from);
  return (static_cast<float>(from) + static_cast<float>(shortest) * share) * angle_unit;
}

/// A character at the drawn time: `share` of the way from one sample to another.
struct Blend {
  Sample from;
  Sample to;
  float share = 0;
  Capsule capsule;
};

// Poses are blended by their snapshots' ticks, each first carried up to that tick. Blending by
// their own ticks would stall and then pop whenever a character trails and catches up.
Blend blend(const WorldHistory& history, const Scene& scene, const Sample& older,
            const Sample& newer) {
  const bool between =
      newer.pose != nullptr && newer.pose->look.teleports == older.pose->look.teleports;
  const std::int64_t start = older.tick * subticks;
  float share = 0;
  Vec3 feet = carried(history, older, between ? start : scene.drawn, scene.bodies, longest_guess);
  if (between) {
    const std::int64_t end = newer.tick * subticks;
    share = static_cast<float>(scene.drawn - start) / static_cast<float>(end - start);
    feet += (carried(history, newer, end, scene.bodies, longest_guess) - feet) * share;
  }
  return {older, between ? newer : older, share, capsule_at(feet, *older.pose)};
}

/// Writes what a `Pose` and a `Seen` have in common, but for the shown fields.
template <class Out>
void describe(const Blend& blended, Out& out) {
  const PackedPose& from = *blended.from.pose;
  const PackedPose& to = *blended.to.pose;
  const Vec3 velocity = scaled(from.velocity, velocity_unit);
  out.character = from.id;
  out.capsule = blended.capsule;
  out.velocity = velocity + (scaled(to.velocity, velocity_unit) - velocity) * blended.share;
  out.yaw = blend_angle(from.yaw, to.yaw, blended.share);
  out.pitch = blend_angle(from.pitch, to.pitch, blended.share);
  out.mode = static_cast<ModeId>(from.look.mode);
  out.stance = static_cast<Stance>(from.look.stance);
}

void add_if_reached(const ShownFields& shown, const Blend& blended, const Query& query,
                    std::vector<Seen>& found) {
  if (!query.reaches(blended.capsule)) return;
  Seen& seen = found.emplace_back();
  describe(blended, seen);
  shown.unpack_state(blended.from.shown, blended.to.shown, blended.share, seen.shown);
}

/// Which side of the bounds a pose is sure to be drawn on, as a bit for each of -X, +X, -Z and +Z.
/// A blend of two poses that share a side is on that side too.
unsigned sides_of(const Bounds& bounds, const PackedPose& pose) {
  if (pose.look.base != 0) return 0;
  const float radius = static_cast<float>(pose.look.size.back()) * size_unit;
  const auto side = [&](std::size_t axis, float low, float high) {
    const float at = static_cast<float>(pose.position[axis]) * position_unit;
    const float speed = std::abs(static_cast<float>(pose.velocity[axis])) * velocity_unit;
    const float margin = radius + speed * longest_guess_back + 0.25F;
    return (at + margin < low ? 1U : 0U) | (at - margin > high ? 2U : 0U);
  };
  return side(0, bounds.low.x, bounds.high.x) | side(2, bounds.low.z, bounds.high.z) << 2;
}

/// Some of a view's slots, which a query must look at closely.
using Shortlist = std::array<std::uint16_t, 128>;

/// For a slot that has changed over the scene's frames. It picks the poses that `bracket` would.
bool is_missed(const Scene& scene, Outline::Area area, std::size_t slot) {
  std::uint16_t newer = nobody;
  std::uint64_t sides = ~std::uint64_t{0};
  for (const Frame& frame : std::span(scene.frames).first(scene.frame_count)) {
    const std::uint16_t index = slot < frame.slots.size() ? frame.slots[slot] : nobody;
    if (index == not_sent) continue;
    if (index == nobody || (newer != nobody && index != newer)) return sides != 0;
    const std::uint64_t own = area.sides_missed(frame.outlines[index]);
    if (frame.tick * subticks <= scene.drawn) return (sides & own) != 0;
    newer = index;
    sides = own;
  }
  return scene.whole && sides != 0;
}

/// Lists the `count` slots from `first`, less those that outlines show to be out of the area.
std::size_t shortlist(const Scene& scene, Outline::Area area, std::size_t first, std::size_t count,
                      Shortlist& list) {
  const auto frames = std::span(scene.frames).first(scene.frame_count);
  const auto older = std::ranges::find_if(
      frames, [&](const Frame& frame) { return frame.tick * subticks <= scene.drawn; });
  if (older == frames.end() || older->outlines == nullptr) {
    std::iota(list.begin(), list.end(), static_cast<std::uint16_t>(first));
    return count;
  }
  const auto part_of = [&](const Frame& frame) {
    const auto rest = frame.slots.subspan(std::min(first, frame.slots.size()));
    return rest.first(std::min(count, rest.size()));
  };
  Shortlist indices;
  indices.fill(nobody);
  std::ranges::copy(part_of(*older), indices.begin());
  for (const Frame& frame : std::span(frames.begin(), older)) {
    const auto later = part_of(frame);
    std::fill(indices.begin() + std::ssize(later), indices.end(), nobody);
    if (std::equal(later.begin(), later.end(), indices.begin())) continue;
    for (std::size_t i = 0; i < later.size(); ++i)
      indices[i] = indices[i] == later[i] ? later[i] : nobody;
  }
  const Outline* const from = older->outlines;
  const Outline* const to = older == frames.begin() ? from : std::prev(older)->outlines;
  std::size_t listed = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint16_t index = indices[i];
    const bool missed = index < not_sent ? area.is_missed_between(from[index], to[index])
                                         : is_missed(scene, area, first + i);
    if (!missed) [[unlikely]]
      list[listed++] = static_cast<std::uint16_t>(first + i);
  }
  return listed;
}

/// True if the slot's character did not fit in the oldest frame, and that is not the view's oldest.
bool may_need_older(const Scene& scene, std::size_t slot) {
  const std::span<const std::uint16_t> slots = scene.frames[scene.frame_count - 1].slots;
  return !scene.whole && slot < slots.size() && slots[slot] == not_sent;
}

/// The slot's poses on either side of the drawn time. With only later ones, `older` is the first.
bool bracket(const Scene& scene, std::size_t slot, std::size_t shown_words, Sample& older,
             Sample& newer) {
  for (const Frame& frame : std::span(scene.frames).first(scene.frame_count)) {
    const std::uint16_t index = slot < frame.slots.size() ? frame.slots[slot] : nobody;
    if (index == not_sent) continue;
    if (index == nobody || (newer.pose != nullptr && frame.poses[index].id != newer.pose->id))
      break;
    const Sample sample{&frame.poses[index], frame.tick, frame.shown + index * shown_words};
    if (frame.tick * subticks <= scene.drawn) {
      older = sample;
      return true;
    }
    newer = sample;
  }
  std::swap(older, newer);
  return older.pose != nullptr;
}

/// The horizontal unit vector at each whole degree.
const std::array<Vec3, 360>& compass() {
  static const auto table = [] {
    std::array<Vec3, 360> directions;
    for (std::size_t yaw = 0; yaw < directions.size(); ++yaw)
      directions[yaw] = look_direction(static_cast<float>(yaw));
    return directions;
  }();
  return table;
}

}  // namespace

View clamped(const Timeline& timeline, View view) {
  const auto limit = static_cast<std::int32_t>(timeline.rewind_ticks * subticks);
  view.drawn = std::clamp(view.drawn, -limit, limit);
  view.platforms = std::clamp(view.platforms, -limit, limit);
  return view;
}

std::size_t draw(const WorldHistory& history, const ShownFields& shown, const Scene& scene,
                 std::span<Pose> poses) {
  std::size_t count = 0;
  const std::size_t slots = scene.frame_count == 0 ? 0 : scene.frames[0].slots.size();
  for (std::size_t slot = 0; slot < slots && count < poses.size(); ++slot) {
    Sample older;
    Sample newer;
    if (!bracket(scene, slot, shown.words(), older, newer)) continue;
    const Blend blended = blend(history, scene, older, newer);
    Pose& pose = poses[count++];
    describe(blended, pose);
    pose.base = static_cast<BodyId>(older.pose->look.base);
    shown.unpack(blended.from.shown, blended.to.shown, blended.share, pose);
  }
  return count;
}

Outline outline_of(const PackedPose& pose) {
  if (pose.look.base != 0) return {};
  const Vec3 feet = scaled(pose.position, position_unit);
  const Vec3 velocity = scaled(pose.velocity, velocity_unit);
  const Vec3 earliest = feet - velocity * longest_guess_back;
  const Vec3 latest = feet + velocity * longest_guess;
  const float margin = static_cast<float>(pose.look.size.back()) * size_unit + 0.02F;
  return Outline(
      Bounds{least(earliest, latest), greatest(earliest, latest)}.grown({margin, 0, margin}));
}

bool find_in(const WorldHistory& history, const ShownFields& shown, const Scene& scene,
             const Query& query, std::vector<Seen>& found) {
  const std::size_t slots = scene.frame_count == 0 ? 0 : scene.frames[0].slots.size();
  const Outline::Area area(query.bounds());
  Shortlist list;
  for (std::size_t first = 0; first < slots; first += list.size()) {
    const std::size_t count =
        shortlist(scene, area, first, std::min(list.size(), slots - first), list);
    for (const std::uint16_t slot : std::span(list).first(count)) {
      if (may_need_older(scene, slot)) return false;
      Sample older;
      Sample newer;
      if (!bracket(scene, slot, shown.words(), older, newer)) continue;
      unsigned sides = sides_of(query.bounds(), *older.pose);
      if (newer.pose != nullptr) sides &= sides_of(query.bounds(), *newer.pose);
      if (sides == 0) add_if_reached(shown, blend(history, scene, older, newer), query, found);
    }
  }
  return true;
}

void find_one(const ShownFields& shown, const PackedPose& pose, Vec3 feet,
              const std::uint32_t* words, const Query& query, std::vector<Seen>& found) {
  const Sample sample{&pose, 0, words};
  add_if_reached(shown, {sample, sample, 0, capsule_at(feet, pose)}, query, found);
}

Pose pose_of(CharacterId id, const State& state, const Capsule& capsule) {
  return {.character = id,
          .capsule = capsule,
          .velocity = state.get(field::velocity),
          .yaw = state.get(field::facing_yaw),
          .pitch = state.get(field::facing_pitch),
          .mode = state.get(field::mode),
          .stance = state.get(field::stance),
          .base = state.get(field::base),
          .shown = state};
}

void Neighbours::copy_from(const Frame& frame) {
  tick_ = frame.tick;
  count_ = 0;
  for (const std::uint16_t slot : frame.near) poses_[count_++] = frame.poses[frame.slots[slot]];
}

void Neighbours::find_contacts(const WorldHistory& history, CharacterId self,
                               OwnedMove& move) const {
  std::array<std::uint16_t, max_contacts> all;
  std::iota(all.begin(), all.end(), std::uint16_t{0});
  set_contacts(history, poses_.data(), std::span(all).first(count_), tick_, self, move);
}

[[gnu::flatten]] void set_contacts(const WorldHistory& history, const PackedPose* poses,
                                   std::span<const std::uint16_t> chosen, Tick tick,
                                   CharacterId self, OwnedMove& move) {
  static constexpr std::array<float, 2> ways{-1, 1};  // a branch would be a toss-up
  const std::array<Vec3, 360>& directions = compass();
  const std::int64_t time = move.tick * subticks;
  move.contact_count = chosen.size();
  for (Contact* contact = move.contacts.data(); const std::uint16_t index : chosen) {
    const PackedPose& pose = poses[index];
    // Each pair has its own axis, along which the two go opposite ways.
    const std::uint64_t pair =
        mix(static_cast<std::uint64_t>(self) + static_cast<std::uint64_t>(pose.id));
    *contact++ = {
        capsule_at(carried(history, {&pose, tick}, time, time, longest_contact_guess), pose),
        directions[pair % 360] * ways[self < pose.id ? 1 : 0]};
  }
}

}  // namespace surefoot::detail
