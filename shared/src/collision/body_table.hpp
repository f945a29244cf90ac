// What a Bodies value holds, and the queries that movement makes of it.
#pragma once

#include <unordered_map>
#include <vector>

#include "shared/src/collision/grid.hpp"
#include "surefoot/bodies.hpp"

namespace surefoot::detail {

/// The most that a table holds. A client keeps removed bodies for longer than its server does.
inline constexpr std::size_t max_held_bodies = 2 * max_bodies;

/// Refuses a number that is out of range.
Status check_body(const BodyDef& def);

/// No answer depends on the order in which bodies were put in, or on those that are gone.
class BodyTable {
 public:
  static const BodyTable& of(const Bodies& bodies) { return *bodies.table_; }
  static BodyTable& edit(Bodies& bodies) { return *bodies.table_; }
  /// Null if there are none, so that a step need not look.
  static const BodyTable* if_any(const Bodies* bodies) {
    return bodies == nullptr || of(*bodies).bodies_.empty() ? nullptr : &of(*bodies);
  }

  Result<BodyId> add(const BodyDef& def, Tick from);
  /// Adds a body that has its id already, or replaces the one with that id.
  Status put(const AddedBody& body);
  void erase(BodyId id);
  void forget_before(Tick tick);
  /// Removes them all. Their ids are not used again.
  void clear();

  const AddedBody* find(BodyId id) const;
  std::span<const AddedBody> all() const { return bodies_; }
  /// Changes whenever a body is put in or changed.
  std::uint64_t revision() const { return revision_; }

  /// True if a body that meets the bounds stands on this tick, or stood on the one before.
  bool any_near(const Bounds& bounds, Tick tick) const;
  /// `found` says whether `hit` holds a hit already, which wins a tie. Returns whether it does now.
  bool sweep(Tick tick, const Sweep& sweep, bool found, Hit& hit) const;
  /// The same, for the deepest overlap.
  bool overlap(Tick tick, const Capsule& capsule, bool found, Overlap& overlap) const;

 private:
  std::vector<AddedBody> bodies_;
  std::unordered_map<BodyId, std::uint32_t> index_of_;
  BoundsGrid grid_;
  std::int64_t next_id_ = static_cast<std::int64_t>(first_added_body);
  Tick first_removal_ = AddedBody().until;  // no body is gone before it
  std::uint64_t revision_ = 0;
};

}  // namespace surefoot::detail
