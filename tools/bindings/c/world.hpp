// What an `sf_world` names: a session's world, or one that stands alone.
#pragma once

#include <optional>

#include "surefoot/pose.hpp"
#include "tools/bindings/c/permit.hpp"
#include "tools/bindings/c/rule_set.hpp"

namespace surefoot::c {

/// The base of all that has a world, sessions included.
class WorldObject {
 public:
  static constexpr HandleType handle_type = HandleType::world;

  WorldObject(SharedRules rules, Use most) : rules_(std::move(rules)), permit_(most) {}
  virtual ~WorldObject() = default;

  /// What is in force on a tick, as far as that is known; or else now.
  virtual World world(std::optional<Tick> tick) const = 0;

  sf_world world_handle() const { return {world_handle_.id()}; }
  const SharedRules& shared_rules() const { return rules_; }
  const RuleSet& rules() const { return *rules_; }
  Permit& permit() { return permit_; }
  /// Room for the capsules that a ray is cast at.
  std::vector<Pose>& targets() { return targets_; }

 private:
  SharedRules rules_;
  Permit permit_;
  std::vector<Pose> targets_;
  Handle world_handle_{this};
};

/// The body of a function on a session or a world.
template <class Object, class Body>
sf_result use_object(std::uint64_t id, Use use, const Body& body, const char* function) {
  return guarded(
      [&] {
        auto& object = find<Object>(id);
        return object.permit().run(use, [&] { return body(object); });
      },
      function);
}

/// The body of a function that destroys a session.
template <class Object>
sf_result destroy_session(std::uint64_t id, const char* function = __builtin_FUNCTION()) {
  return guarded(
      [&] {
        auto& object = find<Object>(id);
        object.permit().require(Use::own);
        delete &object;
      },
      function);
}

}  // namespace surefoot::c
