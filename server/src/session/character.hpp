// One character on the server: its state, the moves and requests waiting for it, and the rule that
// a late move is waited for before its tick is filled.
#pragma once

#include <bitset>
#include <memory>
#include <optional>
#include <vector>

#include "server/src/session/agreement.hpp"
#include "server/src/session/handles.hpp"
#include "server/src/session/prefetch.hpp"
#include "shared/src/protocol/move_codec.hpp"
#include "shared/src/sim/held_buttons.hpp"
#include "shared/src/sim/self_check.hpp"
#include "shared/src/sim/world_history.hpp"

namespace surefoot::detail {

/// How many moves a trailing character may run in one tick.
inline constexpr int max_moves_a_tick = 4;

/// A move that is about to run or has run, and what came of it.
struct RanMove {
  OwnedMove move;
  View view;
  std::uint64_t first_request = 0;  // the id of the move's first
  std::optional<std::uint32_t> checksum;
  StepResult result;
  // Only for a move that is reported:
  CharacterHandle character;
  State state;
  std::optional<SelfCheck::Failure> failure;
};

class Character {
 public:
  Character(CharacterHandle handle, ClientHandle owner, const State& first_state,
            const WorldHistory& history, Tick world_tick, bool self_check);

  /// Starts an owned character at its first move, or as near as the wait limit allows.
  void start(Tick first_tick, Tick world_tick, const Timeline& timeline);
  /// Takes a move from the client, unless its tick is out of reach.
  void queue(const SentMove& move, std::optional<std::uint32_t> checksum);
  /// Takes a request from the client. Returns true if it is new.
  bool queue(const RequestLog::Entry& request);
  /// The client's last move is on this tick, and it made this many requests in all.
  void end_after(Tick last_tick, std::uint64_t requests_made);

  void drive(const Input& input) { last_input_ = input; }
  /// A request for a driven character's next move. False if too many are waiting.
  bool ask(const Request& request);

  /// Chooses what runs next: a real move, a filler, or nothing yet.
  bool prepare(Tick world_tick, const Timeline& timeline, const WorldHistory& history,
               RanMove& ran);
  void run(const WorldHistory& history, RanMove& ran);
  void edit(const State& edited);
  /// The body that other players see this character move with.
  BodyId drawn_base(const WorldHistory& history) const;

  /// Fetches what every tick reads, and then, a little later, the move that is due.
  void prefetch_self() const { prefetch_between(this, &agreement_ + 1); }
  void prefetch_move() const {
    if (owner_) prefetch(&queue_[index_of(tick_ + 1)], sizeof(Queued));
  }

  CharacterHandle handle() const { return handle_; }
  CharacterId id() const { return handle_.id; }
  /// None if the server drives it.
  ClientHandle owner() const { return owner_; }
  bool started() const { return started_; }
  bool has_moved() const { return has_moved_; }
  bool finished() const {
    return last_tick_ && tick_ >= *last_tick_ && requests_run_ >= requests_made_;
  }
  const State& state() const { return state_; }
  Tick tick() const { return tick_; }
  /// Every move up to this tick has been run or is in hand.
  Tick received() const { return received_; }
  Tick filled_in_a_row() const { return filled_in_a_row_; }
  std::uint64_t requests_received() const { return requests_received_; }
  std::uint64_t requests_run() const { return requests_run_; }
  const RequestLog& requests() const { return requests_; }
  Agreement& agreement() { return agreement_; }
  const Agreement& agreement() const { return agreement_; }

 private:
  struct Queued {
    SentMove move;
    std::optional<std::uint32_t> checksum;
  };
  static constexpr std::size_t longest_queue = 512;

  std::size_t index_of(Tick tick) const {
    return static_cast<std::size_t>(tick) & (queue_.size() - 1);
  }
  /// Only for a tick that is still to run, and within the queue's length of the last that did.
  bool in_hand(Tick tick) const { return in_hand_[index_of(tick)]; }
  void count_received();
  bool choose_input(bool overdue, int tick_rate, RanMove& ran);

  CharacterHandle handle_;
  ClientHandle owner_;
  State state_;
  Tick tick_;
  Tick received_;
  Input last_input_;
  bool started_;
  bool has_moved_ = false;
  Tick filled_in_a_row_ = 0;
  std::optional<Tick> last_tick_;
  std::uint64_t requests_received_ = 0;
  std::uint64_t requests_run_ = 0;
  std::uint64_t requests_made_ = 0;
  BodyId last_base_{};
  Tick last_base_tick_ = 0;
  HeldButtons held_buttons_;
  std::vector<Queued> queue_;
  std::bitset<longest_queue> in_hand_;
  std::unique_ptr<SelfCheck> self_check_;
  Agreement agreement_;
  RequestLog requests_;
};

}  // namespace surefoot::detail
