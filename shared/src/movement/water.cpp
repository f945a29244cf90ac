// Swimming, and crossing the surface.
#include "shared/src/core/rotation.hpp"
#include "shared/src/movement/mover.hpp"
#include "shared/src/movement/planes.hpp"
#include "shared/src/movement/velocity.hpp"

namespace surefoot::detail {
namespace {

constexpr int surface_halvings = 10;
// One that leaves the water this fast away from the bottom is jumping, not wading out, m/s.
constexpr float least_leap_speed = 1;

/// The stick with its forward part tilted by the pitch.
Vec3 pitched(Vec3 stick, const Input& input) {
  const Vec3 forward = rotation(input.get(field::yaw)).apply({0, 0, -1});
  const Rotation pitch = rotation(input.get(field::pitch));
  const float ahead = dot(stick, forward);
  return stick + (forward * (pitch.cos - 1) + up * pitch.sin) * ahead;
}

}  // namespace

void run_swimming(Step& step) { Mover::of(step).move_in_water(); }

bool Mover::is_swimming_depth(Vec3 feet, float& surface_y) const {
  return body_.in_water(feet + up * (0.5F * tuned(field::stand_height)), surface_y) &&
         is_known(mode::swimming);
}

/// After a straight motion from `start` into or out of the water, goes back to just past the
/// crossing. Returns the share of the motion that it gave back.
float Mover::rewind_to_surface(Vec3 start, bool entering) {
  const Vec3 end = body_.capsule.feet;
  float short_of = 0;
  float past = 1;
  float surface = 0;
  for (int i = 0; i < surface_halvings; ++i) {
    const float share = (short_of + past) / 2;
    const Vec3 feet = start + (end - start) * share;
    const bool crossed = is_swimming_depth(feet, surface) == entering;
    (crossed ? past : short_of) = share;
    if (crossed) body_.capsule.feet = feet;
  }
  return 1 - past;
}

/// A swimmer's jump. It goes on swimming until it has left the water.
void Mover::push_off_bottom() {
  if (floor_normal() == Vec3{}) return;
  set_velocity(horizontal(velocity()) + up * tuned(field::jump_speed));
  emit(event::jumped);
}

bool Mover::can_climb_out(Vec3 bank_normal, float surface_y) {
  const Vec3 inland = -normalized(horizontal(bank_normal));
  if (bank_normal.y >= body_.min_floor_y || dot(stick_, inland) < 0.1F) return false;
  Capsule above = body_.capsule;
  above.feet.y = surface_y + body_.step_height + floor_gap;
  Hit hit;
  if (body_.sweep({body_.capsule, up * (above.feet.y - body_.capsule.feet.y)}, hit)) return false;
  // A sloping bank lies farther off up there.
  const float lean = std::max(bank_normal.y, 0.0F) / length(horizontal(bank_normal));
  const float reach = above.radius + lean * (above.feet.y - body_.capsule.feet.y);
  return !body_.sweep({above, inland * reach}, hit);
}

void Mover::move_in_water() {
  const float h = unused_;
  begin_motion();
  forget_drift();
  const Vec3 start = body_.capsule.feet;
  float surface = 0;
  if (!is_swimming_depth(start, surface)) return set_mode(mode::falling);

  const float submerged = std::min((surface - start.y) / body_.capsule.height, 1.0F);
  const bool head_out = submerged < 1;
  Vec3 stick = pitched(stick_, move_.input);
  if (head_out) stick.y = std::min(stick.y, 0.0F);
  Vec3 swim = driven(velocity(), {stick, tuned(field::acceleration), tuned(field::swim_speed)}, h);
  swim.y -= tuned(field::gravity) * (1 - tuned(field::buoyancy) * submerged) * h;
  swim = swim * std::max(1 - tuned(field::water_friction) * submerged * h, 0.0F);

  Planes planes;
  Vec3 motion = swim * h;
  Vec3 lean;
  bool climbing = false;
  body_.expect(0.5F * length(motion) + 0.01F, 4 * floor_gap);
  for (int i = 0; i < max_bumps && !is_negligible(motion); ++i) {
    Bump bump;
    if (body_.advance(motion + lean, bump)) break;
    const Vec3 normal = bump.hit.normal;
    climbing = climbing || (head_out && can_climb_out(normal, surface));
    lean = planes.meet(normal, bump.lack, body_.skin());
    motion = planes.clip(motion * (1 - bump.share));
    swim = planes.clip(swim);
  }
  if (climbing) swim.y = tuned(field::water_exit_speed);
  set_velocity(swim);
  footing_ = {};
  unused_ = 0;
  if (is_swimming_depth(body_.capsule.feet, surface)) return end_motion();

  if (planes.count() == 0) unused_ = h * rewind_to_surface(start, false);
  const Probe probe = probe_floor(body_, 2 * floor_gap);
  const bool leaping = climbing || dot(swim, probe.floor.normal) > least_leap_speed;
  const bool wading = !leaping && probe.floor.found() && !probe.grazed;
  if (wading) {
    footing_.floor = settle(body_, probe);
    set_velocity(horizontal(swim));
    stand_on(footing_.floor);
  }
  end_motion();
  set_mode(wading ? mode::walking : mode::falling);
}

}  // namespace surefoot::detail
