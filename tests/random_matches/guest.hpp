// One player of a random match: its connection, and seeded play by frames or by a pilot.
#pragma once

#include <bitset>
#include <functional>
#include <optional>
#include <string>

#include "surefoot/rig.hpp"
#include "tests/random_matches/dice.hpp"
#include "tests/random_matches/test_game.hpp"

namespace surefoot::random_match {

inline constexpr Name kick_reason = "kicked by the test";
inline constexpr Name shut_down_reason = "shut down by the test";

/// What is fixed when a guest joins.
struct GuestSetup {
  Link link;
  double frame_rate = 0;  ///< 0 for a frame at each tick.
  double clock_rate = 1;
  bool piloted = false;
  /// If above zero, its link loses nothing and has no gap longer than this, which is under the wait
  /// limit. The promise then holds for it without exception.
  Time longest_gap{};
};

class Guest {
 public:
  /// Is told of each request that was accepted: its index in `TestGame::shots`, and its number.
  using OnShot = std::function<void(std::size_t kind, std::uint32_t number)>;

  Guest(std::size_t index, GuestSetup setup, const TestGame& game, Dice dice, OnShot on_shot);

  /// Starts to play. Call it first.
  void start(Player& player);
  /// Gives the frame's input and requests, unless it has a pilot.
  void play_frame(Time now);
  void handle(const ClientEvent& event);
  /// Makes a request now, as a game would between frames.
  void shoot();
  /// Makes this many requests as fast as it can.
  void start_burst(int shots) { burst_ = shots; }
  /// Presses a button, and keeps it down for this long.
  void hold_button(std::size_t button, Time duration);
  /// Claims its link for a disturbance, unless the last one has yet to wear off.
  bool claim_link(Time now, Time duration);
  void set_id(ClientId id) { id_ = id; }

  std::size_t index() const { return index_; }
  const GuestSetup& setup() const { return setup_; }
  bool gentle() const { return setup_.longest_gap > Time{}; }
  /// True if its link is gentle, and nothing has disturbed it from this time on.
  bool calm_since(Time time) const { return gentle() && link_claimed_until_ <= time; }
  Player& player() const { return *player_; }
  Client& client() const { return player_->client(); }
  /// Zero until the server has its hello.
  ClientId id() const { return id_; }
  /// How often it has pressed one of `TestGame::buttons`.
  int presses(std::size_t button) const { return presses_[button]; }
  const std::optional<std::string>& disconnect_reason() const { return disconnect_reason_; }
  /// The connection ended without the server's last messages: neither by leaving, nor by a kick or
  /// a shut-down that arrived.
  bool lost_contact() const;

 private:
  void change_input(Time elapsed);
  bool wants_to_shoot(Time elapsed);
  /// `make` returns true if the request was accepted.
  void try_shot(const std::function<bool(RequestId, Bytes)>& make);
  void fly(const World& world, Command& command);

  std::size_t index_;
  GuestSetup setup_;
  const TestGame& game_;
  Dice dice_;
  OnShot on_shot_;
  Player* player_ = nullptr;
  ClientId id_{};
  std::optional<std::string> disconnect_reason_;
  Input input_;
  float turn_ = 0;  // degrees a second
  std::array<Time, 3> until_toggle_{};
  std::array<int, 3> presses_{};
  std::optional<Time> last_frame_;
  Time link_claimed_until_{};
  int burst_ = 0;
  std::uint32_t shots_made_ = 0;
  std::bitset<TestGame::shot_kinds> open_shots_;
};

}  // namespace surefoot::random_match
