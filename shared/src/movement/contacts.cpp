// Being pushed by other characters.
#include "shared/src/movement/mover.hpp"
#include "shared/src/movement/stride.hpp"
#include "shared/src/movement/velocity.hpp"

namespace surefoot::detail {
namespace {

// The other character yields as well, from its own view.
constexpr float own_share = 0.5F;
// Closer than this, two characters are on one spot, m.
constexpr float one_spot = 0.01F;
// A shorter push is not made, so that two who have parted come to rest, m.
constexpr float shortest_push = 0.0005F;

/// The horizontal motion that would part the two capsules.
Vec3 way_apart(const Capsule& own, const Contact& contact) {
  const Capsule& other = contact.capsule;
  const Vec3 offset = own.feet - other.feet;
  const float reach = own.radius + other.radius;
  // Most are well apart. The margin leaves every close call to the exact test below.
  if (offset.x * offset.x + offset.z * offset.z > 1.01F * reach * reach + 1e-6F) return {};
  // Between the straight parts of their axes.
  const float above =
      std::max({offset.y - other.height + reach, -offset.y - own.height + reach, 0.0F});
  if (!(above < reach)) return {};
  const float distance = length(horizontal(offset));
  const float depth = std::sqrt(reach * reach - above * above) - distance;
  const Vec3 direction = distance > one_spot ? offset / distance : contact.away;
  const Vec3 apart = normalized(horizontal(direction)) * depth;
  return depth > 0 && within(apart, world_range) ? apart : Vec3{};
}

}  // namespace

void Mover::yield_to_contacts() {
  const Capsule own = capsule();
  Vec3 push;
  for (const Contact& contact : move_.contacts) push += way_apart(own, contact) * own_share;
  if (!(length(push) >= shortest_push)) return;
  push = shortened(push, bounded(tuned(field::contact_speed), 0, speed_range) * tick_time_);

  // One search of the level then serves the mode's motion too, which may speed up a little.
  body_.expect_later(length(velocity()) * tick_time_ + 0.02F);
  begin_motion();
  body_.heading = horizontal(velocity() + stick_);
  const Vec3 start = body_.capsule.feet;
  if (is_grounded() && find_floor()) {
    footing_ = {stride(body_, footing_.floor, push, is_guarded()).floor};
    if (footing_.floor.found()) stand_on(footing_.floor);
  } else {
    body_.expect(0, 0);
    body_.slide(push);
    footing_ = {};
  }
  end_motion();
  body_.expect_later(0);
  result_.pushed = !is_negligible(horizontal(body_.capsule.feet - start));
}

}  // namespace surefoot::detail
