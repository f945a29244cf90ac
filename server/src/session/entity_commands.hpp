// What the game asks of entities, and its say in the hits that hooks make. `Server` documents them.
#pragma once

#include <optional>

#include "server/src/session/effect_sender.hpp"
#include "server/src/session/entity_table.hpp"
#include "server/src/session/reporter.hpp"

namespace surefoot::detail {

class EntityCommands {
 public:
  /// If `status` is a failure, every command fails with it.
  EntityCommands(const Status& status, const Rules& rules, const MatchClock& clock,
                 CharacterTable& characters, EntityTable& entities, Reporter& reporter,
                 EffectSender& effects)
      : status_(status),
        rules_(rules),
        clock_(clock),
        characters_(characters),
        entities_(entities),
        reporter_(reporter),
        effects_(effects) {}

  Result<EntityId> spawn(KindId kind, Vec3 position, Vec3 velocity);
  Status edit(const Entity& entity);
  Status remove(EntityId id);
  bool get(EntityId id, Entity& entity) const;
  std::size_t list(std::span<Entity> entities) const;

  /// The game has been given this `hit` event, and may veto it.
  void offer(const ServerEvent& hit);
  Status veto();
  /// Makes the hit on offer, if there is one, an effect.
  void grant() {
    if (offered_) grant_offered();
  }

 private:
  struct Offer {
    CharacterId victim{};
    Effect effect;
    Tick made_on = 0;  // the world tick
  };

  Result<const Entity*> find(EntityId id) const;
  void replace(const Entity& live, const Entity* edited);
  void grant_offered();

  const Status& status_;
  const Rules& rules_;
  const MatchClock& clock_;
  CharacterTable& characters_;
  EntityTable& entities_;
  Reporter& reporter_;
  EffectSender& effects_;
  std::optional<Offer> offered_;
};

}  // namespace surefoot::detail
