// A capsule in a level. It moves only by sweeps, so it never passes through anything.
#pragma once

#include "shared/src/collision/body_table.hpp"
#include "shared/src/collision/mesh.hpp"

namespace surefoot::detail {

/// The most surfaces that one motion deals with.
inline constexpr int max_bumps = 8;
/// A shorter motion is no motion, m.
inline constexpr float least_motion = 1e-5F;

inline bool is_negligible(Vec3 motion) { return dot(motion, motion) < least_motion * least_motion; }

/// How far a point that is fixed to a body moves between two of its placements.
Vec3 carried(Vec3 point, const Placement& from, const Placement& to);

/// Where a motion stopped short.
struct Bump {
  Hit hit;          // its point is relative to the feet where they stopped
  float share = 0;  // of the motion, made before stopping
  float lack = 0;   // how far the next motion should lean away from the surface, m
};

class Body {
 public:
  Body(const Collision& collision, const Moment& moment, const Bodies* added)
      : collision_(collision),
        moment_(moment),
        mesh_(mesh_of(collision)),
        added_(BodyTable::if_any(added)) {}

  Capsule capsule;
  float step_height = 0;
  float min_floor_y = 1;  // of a walkable normal
  Vec3 heading;           // the horizontal way that the character is trying to go; of any length
  bool crushed = false;   // it is inside a platform, with no way out
  bool touched = false;   // a sweep began in contact, so the capsule may be inside something

  /// The distance kept from surfaces. It grows with the size of a float's last bit out here.
  float skin() const {
    const Vec3 feet = capsule.feet;
    return 0.002F + 1.2e-7F * std::max({std::abs(feet.x), std::abs(feet.y), std::abs(feet.z)});
  }
  /// A hint that saves searches: later queries will reach about this far beyond the next one.
  void expect(float side, float below, float above = 0) {
    view_.set_margins(side + later_motion_, below + later_motion_, above + later_motion_);
  }
  /// Widens those hints, for a motion of this length that will follow.
  void expect_later(float motion) { later_motion_ = motion; }

  bool sweep(const Sweep& sweep, Hit& hit) {
    return added_ == nullptr ? sweep_level(sweep, hit) : sweep_with_added(sweep, hit);
  }
  bool fits(const Capsule& other);
  bool in_water(Vec3 point, float& surface_y) const {
    return collision_.water != nullptr &&
           collision_.water(collision_.user, moment_, point, surface_y);
  }
  /// Where a moving body was, `ticks_ago`.
  bool place(BodyId body, int ticks_ago, Placement& placement) const;
  /// The velocity over this tick of a point that is fixed to a body; zero for the fixed geometry.
  Vec3 velocity_of(BodyId body, Vec3 point) const;
  /// True if nothing near the capsule can differ from one tick to the next.
  bool among_fixed_things();

  /// Where a sweep that hit should stop: a skin short of the surface.
  Bump stop_at(const Hit& hit, Vec3 delta) const;
  /// Moves until something is in the way. Returns true if nothing was.
  bool advance(Vec3 delta, Bump& bump, BodyId ignore = {});
  /// Moves, sliding along what is in the way. Returns true if nothing was.
  bool slide(Vec3 delta, BodyId ignore = {});
  /// Gets out of whatever the capsule is inside, if it can.
  void push_out();

 private:
  bool sweep_level(const Sweep& sweep, Hit& hit) {
    return mesh_ != nullptr ? view_.sweep(*mesh_, moment_, sweep, hit) : sweep_table(sweep, hit);
  }
  bool sweep_with_added(const Sweep& sweep, Hit& hit);
  /// False only if no added body is within the bounds. One search serves a whole move.
  bool may_meet_added(const Bounds& bounds) {
    return !free_of_added_.holds(bounds) && (near_added_ || look_for_added(bounds));
  }
  bool look_for_added(const Bounds& bounds);
  bool sweep_table(const Sweep& sweep, Hit& hit) const;
  bool intrusion(const Capsule& other, Overlap& overlap);
  bool escape(const Overlap& overlap, bool through_faces);
  bool leave_platform(BodyId platform);

  const Collision& collision_;
  Moment moment_;
  const Mesh* mesh_;
  const BodyTable* added_;  // null if there are none
  Bounds free_of_added_;
  bool near_added_ = false;
  float later_motion_ = 0;
  MeshView view_;
};

}  // namespace surefoot::detail
