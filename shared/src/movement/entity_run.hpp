// One tick of one entity, in progress. `EntityStep` is its public face.
#pragma once

#include <optional>
#include <vector>

#include "shared/src/core/words.hpp"
#include "shared/src/movement/reach.hpp"
#include "surefoot/step.hpp"

namespace surefoot::detail {

/// Where the entities go that one with no owner spawns.
class Nursery {
 public:
  virtual ~Nursery() = default;
  /// Gives it an id. Null if there is no room. It must stay in place until the tick ends.
  virtual Entity* add(const Entity& entity) = 0;
};

class EntityRun {
 public:
  /// `move` has the tick, the others and the outputs. With an `owner`, it is that character's move.
  EntityRun(const Move& move, const World& world, StepResult& result, State* owner,
            Nursery* nursery = nullptr);

  /// Returns false if the entity is to go.
  bool run(Entity& entity);

 private:
  friend class surefoot::EntityStep;

  /// Undoes what the hook did to its owner, if that left a state that cannot be used.
  void check_owner();

  const Move& move_;
  const World& world_;
  const RuleTables& rules_;
  StepResult& result_;
  State* owner_;
  Nursery* nursery_;
  Reach reach_;
  EntityStep step_{*this};
  Entity* entity_ = nullptr;
  bool removed_ = false;
  std::optional<SavedState> owner_before_;  // once the hook has been lent the owner
};

/// Runs a character's entities after its move.
void run_entities(State& owner, const Move& move, const World& world, StepResult& result);

/// As `Step::spawn`.
EntityValues* spawn_owned(const RuleTables& rules, Entities* entities, KindId kind, Vec3 position,
                          Vec3 velocity);

}  // namespace surefoot::detail
