// The server's half of a shooter: judging shots, damage, death and respawn.
#pragma once

#include <map>
#include <surefoot/assets.hpp>
#include <surefoot/game.hpp>
#include <vector>

#include "combat.hpp"

/// The message that every client gets about a death.
struct Kill {
  surefoot::ClientId killer{};
  surefoot::ClientId victim{};
};

class Deathmatch {
 public:
  explicit Deathmatch(const surefoot::Ability& weapon) : weapon_(weapon) {}

  /// For a server, a rig or a soak. This object must outlive it, and serves one match at a time.
  surefoot::Game game();

  static constexpr int respawn_seconds = 2;
  surefoot::Rules rules;
  Combat combat{rules};
  int hits = 0;
  int kills = 0;

 private:
  bool handle(surefoot::Server& server, const surefoot::ServerEvent& event);
  void judge(surefoot::Server& server, const surefoot::ServerEvent& shot);
  void kill(surefoot::Server& server, surefoot::ClientId killer, surefoot::CharacterId victim);
  void spawn_those_due(surefoot::Server& server);

  surefoot::Ability weapon_;
  // Every player, with a tick for those who wait.
  std::map<surefoot::ClientId, std::optional<surefoot::Tick>> spawn_at_;
  std::size_t spawned_ = 0;
  std::vector<surefoot::Pose> poses_;
};
