// Ladders: taking hold, climbing, and getting off at either end or by a jump.
#include <cmath>

#include "shared/src/movement/mover.hpp"
#include "shared/src/movement/places.hpp"

namespace surefoot::detail {
namespace {

// A stick takes hold if it is pushed this far, and within 45 degrees of straight at the ladder.
constexpr float least_stick = 0.1F;
constexpr float least_alignment = 0.707F;
// One who flies away from a ladder faster than this does not catch it, m/s.
constexpr float leaving_speed = 0.1F;
// Between a climber and the back of the ladder, m.
constexpr float clearance = 0.05F;
// A contact whose normal agrees this well with its face's is on the face, not on an edge.
constexpr float squarely = 0.999F;
// Sideways, as a share of the climbing speed.
constexpr float sideways_share = 0.5F;

/// A ladder, and a capsule that faces it.
class Approach {
 public:
  /// `way` is the ladder's normal or its opposite.
  Approach(Body& body, const Ladder& ladder, Vec3 way) : body_(body), ladder_(ladder), way_(way) {}

  /// How far ahead the ladder's middle is, m.
  float distance() const { return dot(ladder_.foot - body_.capsule.feet, way_); }
  /// How far a climber has to go to be in its place.
  float distance_to_hold() const {
    return distance() - std::max(body_.capsule.radius - ladder_.depth / 2, 0.0F) - clearance;
  }
  bool wall_ahead() const {
    Hit hit;
    return body_.sweep({body_.capsule, way_ * (ladder_.depth + body_.capsule.radius)}, hit) &&
           hit.normal.y < body_.min_floor_y;
  }
  /// True if there is a floor to step off onto, above the ladder's foot and at most `rise` above
  /// the feet.
  bool ledge_ahead(float rise) const {
    const float reach = std::max(distance(), 0.0F) + (ladder_.depth + body_.capsule.radius) / 2;
    Hit hit;
    return look_down(rise, reach, hit) == Found::something && is_walkable(body_, hit) &&
           is_above_foot(body_.capsule.feet.y + rise + hit.point.y);
  }
  /// True if there is no floor just beyond the ladder, which goes on down.
  bool drop_ahead() const {
    const float reach = std::max(distance() + ladder_.depth / 2, 0.0F) + body_.capsule.radius;
    Hit hit;
    return look_down(0, reach + clearance, hit) == Found::nothing;
  }

 private:
  enum class Found { cannot_look, nothing, something };

  bool is_above_foot(float y) const { return y > ladder_.foot.y + step_limit(body_); }
  Found look_down(float rise, float ahead, Hit& hit) const {
    Capsule capsule = body_.capsule;
    if (!is_above_foot(capsule.feet.y)) return Found::cannot_look;
    capsule.feet.y += rise;
    if (body_.sweep({capsule, way_ * ahead}, hit)) return Found::cannot_look;
    capsule.feet += way_ * ahead;
    const Vec3 down = up * -(rise + step_reach(body_));
    return body_.sweep({capsule, down}, hit) ? Found::something : Found::nothing;
  }

  Body& body_;
  const Ladder& ladder_;
  Vec3 way_;
};

const Ladder* ladder_of(const Level& level, VolumeId id) {
  const VolumeInfo* info = volume_info(level, id);
  return info != nullptr && info->ladder ? &*info->ladder : nullptr;
}

}  // namespace

void run_ladder(Step& step) { Mover::of(step).climb(); }

void Mover::look_for_ladder() {
  const ModeId now = state_.get(field::mode);
  if (now != mode::walking && now != mode::falling && now != mode::swimming) return;
  const float push = length(stick_);
  if (!(push > least_stick) || rules_.find(mode::ladder) == nullptr) return;
  // A launch is faster than any jump, and must not be caught.
  if (velocity().y > tuned(field::jump_speed)) return;
  for (const VolumeId id : volumes_of(state_)) {
    const Ladder* ladder = ladder_of(*world_.level, id);
    if (ladder == nullptr) continue;
    const float along = dot(stick_, ladder->normal);
    if (std::abs(along) < least_alignment * push) continue;
    const Vec3 way = along > 0 ? ladder->normal : -ladder->normal;
    if (now == mode::falling && dot(velocity(), way) < -leaving_speed) continue;

    track_capsule();
    const Approach ahead(body_, *ladder, way);
    const bool wall = ahead.wall_ahead();
    // One who walks out over the top turns round, so that the same stick goes on to climb down.
    const bool from_top = !wall && now == mode::walking && ahead.drop_ahead();
    if (!from_top && !wall) {
      const bool leaves_wall = Approach(body_, *ladder, -way).wall_ahead();
      if (ahead.distance() <= 0 || leaves_wall) continue;
    }
    if (!from_top && ahead.ledge_ahead(body_.step_height)) continue;

    const auto number = static_cast<std::int32_t>(id);
    state_.set(place_fields::ladder, (along > 0) != from_top ? number : -number);
    took_ladder_ = true;
    set_mode(mode::ladder);
    return set_velocity({});
  }
}

void Mover::climb() {
  const float h = unused_;
  if (context_ != Context::run || h < least_time) return;
  const std::int64_t held = state_.get(place_fields::ladder);
  const auto id = static_cast<VolumeId>(std::min<std::int64_t>(std::abs(held), max_volumes + 1));
  const Ladder* ladder = ladder_of(*world_.level, id);
  if (ladder == nullptr) return set_mode(mode::falling);
  const Vec3 way = held > 0 ? ladder->normal : -ladder->normal;
  if (!contains(volumes_of(state_), id)) {
    // Off the top, a hop forward clears the edge.
    if (velocity().y > 0) set_velocity((up + way * sideways_share) * velocity().y);
    return set_mode(mode::falling);
  }
  if (pressed(flag::jump) && !took_ladder_) {
    set_velocity(way * -tuned(field::ladder_jump_speed));
    return jump(tuned(field::ladder_jump_speed));
  }

  leave_frame();
  begin_motion();
  const Approach ahead(body_, *ladder, way);
  const float speed = tuned(field::ladder_speed);
  const Vec3 across = cross(way, up);
  const float side = dot(stick_, across);
  // Up and down, or sideways, so that a look a little askew does not steer off the rungs.
  const bool sideways = std::abs(side) > std::abs(dot(stick_, way));
  const float rise = sideways ? 0 : dot(stick_, way) * speed;
  Vec3 wanted = sideways ? across * (side * speed * sideways_share) : up * rise;
  bool steps_off = false;
  if (rise > 0 && ahead.ledge_ahead(0)) {
    wanted = way * rise;
    // Not while only the edge is underfoot, or it would sink round that and take hold again.
    const Probe probe = probe_floor(body_, step_reach(body_));
    steps_off = dot(probe.normal, probe.floor.normal) > squarely;
  } else if (rise >= 0) {
    body_.slide(way * std::clamp(ahead.distance_to_hold(), -speed * h, speed * h));
  } else if (probe_floor(body_, touch_reach(body_) - rise * h).floor.found()) {
    wanted = way * rise;
    steps_off = !Approach(body_, *ladder, -way).drop_ahead();
  }

  const Vec3 start = body_.capsule.feet;
  if (!steps_off) {
    unused_ = 0;
    if (!body_.slide(wanted * h)) wanted = (body_.capsule.feet - start) / h;
  }
  set_velocity(wanted);
  footing_ = {};
  end_motion();
  if (steps_off) set_mode(mode::walking);
}

}  // namespace surefoot::detail
