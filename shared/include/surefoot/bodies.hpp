// Solid boxes that are added and removed in play: a built wall, a broken crate.
#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "surefoot/places.hpp"
#include "surefoot/status.hpp"

namespace surefoot {

namespace detail {
class BodyTable;
}

/// The most added bodies that a match holds, with those still to come and those just removed.
inline constexpr std::size_t max_bodies = 32'768;
/// Added bodies count up from this id. A level's own moving bodies must stay below it.
inline constexpr BodyId first_added_body{1 << 24};

/// An upright box that does not move.
struct BodyDef {
  Vec3 center;            ///< Its middle, within 100 km of the origin.
  Vec3 size;              ///< Its full extent along each of its axes: above 0, and up to 10 km.
  float yaw = 0;          ///< Degrees about Y, -360 to 360.
  SurfaceId surface{};    ///< One of the level's, or zero.
  std::uint32_t tag = 0;  ///< For the game, such as which model to draw.
  /// True if every member is the same.
  friend bool operator==(const BodyDef&, const BodyDef&) = default;
};

/// A body, and the ticks on which it stands.
struct AddedBody {
  BodyId id{};                                    ///< Never reused in a match.
  BodyDef def = {};                               ///< Its shape.
  Tick from = 0;                                  ///< The first tick on which it stands.
  Tick until = std::numeric_limits<Tick>::max();  ///< The first tick on which it is gone.
  /// True if it is there on this tick.
  bool stands_at(Tick tick) const { return tick >= from && tick < until; }
  /// True if every member is the same.
  friend bool operator==(const AddedBody&, const AddedBody&) = default;
};

/// Added bodies, as a function of the tick. Sessions keep their own; make one to call `step`
/// yourself, and point `World::bodies` at it. Many threads may read it while none changes it.
class Bodies {
 public:
  /// None.
  Bodies();
  /// Copies.
  Bodies(const Bodies& other);
  /// Copies.
  Bodies& operator=(const Bodies& other);
  /// Frees them.
  ~Bodies();

  /// Adds a body that stands from this tick on. It fails on a number that is out of range, or past
  /// `max_bodies`.
  Result<BodyId> add(const BodyDef& def, Tick from);
  /// The body is gone from this tick on. It fails if there is no such body, or it is already
  /// removed.
  Status remove(BodyId id, Tick tick);
  /// Frees the bodies that were gone by this tick.
  void forget_before(Tick tick);

  /// Null if there is no such body. The pointer lasts until the next change.
  const AddedBody* find(BodyId id) const;
  /// All that are held, in no order. Draw those for which `stands_at` is true.
  std::span<const AddedBody> all() const;

 private:
  friend class detail::BodyTable;
  std::unique_ptr<detail::BodyTable> table_;
};

}  // namespace surefoot
