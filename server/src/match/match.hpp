// A server run by a Game: default admitting and spawning, classes and the test shoves. The
// dedicated server and the rig share it.
#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "server/src/match/effect_tally.hpp"
#include "shared/src/core/random.hpp"
#include "surefoot/game.hpp"

namespace surefoot::detail {

enum class ShoveBy { edit, effect };

class Match {
 public:
  /// Plays game.level, which must be set, with game.config.
  explicit Match(Game game, std::uint64_t seed = 1);
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  Server& server() { return server_; }
  const Server& server() const { return server_; }
  /// Handles waiting events and runs every tick that is due. Returns how many ticks ran.
  /// `send_early` is as for `Server::tick`.
  int run(Time now, const std::function<void()>& send_early = {});
  /// Empty if the match has no threads.
  const ParallelFor& parallel_for() const { return game_.config.parallel_for; }

  /// Gives each player an unannounced knockback this often, from its first move. Zero stops it.
  void shove_every(Time interval, ShoveBy by = ShoveBy::edit);
  /// Knocks one character back in a random direction.
  Status shove(CharacterId character, ShoveBy by = ShoveBy::edit);
  std::uint64_t shoves() const { return shoves_; }
  const EffectTally& effects() const { return effects_; }

  /// Players get these in turn, and each keeps its own for every character, whoever spawns it. Call
  /// it before anyone joins.
  void set_classes(std::vector<Overrides> classes) { classes_ = std::move(classes); }

  /// Sees each event before the game does.
  std::function<void(const ServerEvent&)> on_event;

 private:
  struct Player {
    ClientId client{};
    std::size_t turn = 0;   // among the classes
    CharacterId classed{};  // the last character that was given its class
    std::optional<Tick> next_shove = std::nullopt;
  };

  /// Returns false if there was none.
  bool handle_events();
  void spawn(ClientId client);
  /// Where that client is among the players, or would go.
  std::vector<Player>::iterator place_of(ClientId client);
  const Overrides& class_of(const Player& player) const;
  void give_classes();
  void shove_those_due();

  Game game_;
  Server server_;
  Random random_;
  std::vector<Player> players_;  // sorted by client
  std::size_t players_seen_ = 0;
  std::vector<Overrides> classes_;
  EffectTally effects_;
  ShoveBy shove_by_ = ShoveBy::edit;
  Tick shove_interval_ = 0;
  std::size_t spawned_ = 0;
  std::uint64_t shoves_ = 0;
};

}  // namespace surefoot::detail
