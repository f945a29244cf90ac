// The referee, on the server alone: classes, health, death, respawn and the score.
#pragma once

#include <map>

#include "combat.hpp"
#include "notice.hpp"

namespace arena {

class Deathmatch {
 public:
  /// Longer than any projectile flies, so a dead shooter still gets the credit.
  static constexpr float respawn_time = 3;  // s
  static constexpr float healing = 50;

  Deathmatch(Rules& rules, const Combat& combat);

  /// Forgets the last match. Players get the two classes in turn.
  void start(const Overrides& scout_class, const Overrides& heavy_class);
  void handle(Server& server, const ServerEvent& event);
  void spawn_those_due(Server& server);

  ServerField<std::int32_t> score;  ///< Kills.
  ServerField<bool> heavy;          ///< Otherwise a scout.
  EffectId heal{};                  ///< The health pickup's gift.
  RequestId change_class{};

 private:
  /// What outlasts a death.
  struct Fighter {
    bool heavy = false;
    std::int32_t score = 0;
    CharacterId character{};  // the latest, which may be dead
    std::optional<Tick> spawn_at = {};
  };

  const Overrides& class_of(const Fighter& fighter) const;
  Tuning tuning_of(const Server& server, const Fighter& fighter) const;
  void spawn(Server& server, ClientId client, Fighter& fighter);
  void swap_class(Server& server, Fighter& fighter) const;
  /// Returns false if that was the end of the fighter.
  bool add_health(Server& server, const Fighter& fighter, float amount) const;
  void judge(Server& server, const ServerEvent& hit);
  Fighter* playing(CharacterId character);

  const Combat& combat_;
  Overrides scout_class_, heavy_class_;
  std::map<ClientId, Fighter> fighters_;
  std::size_t spawned_ = 0;
};

}  // namespace arena
