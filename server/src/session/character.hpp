// One character on the server: its state, the moves, requests and effects waiting for it, and the
// rule that a late move is waited for before its tick is filled.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "server/src/session/agreement.hpp"
#include "server/src/session/handles.hpp"
#include "server/src/session/move_queue.hpp"
#include "shared/src/sim/anchor.hpp"
#include "shared/src/sim/effect_log.hpp"
#include "shared/src/sim/entity_values.hpp"
#include "shared/src/sim/held_buttons.hpp"
#include "shared/src/sim/progress.hpp"
#include "shared/src/sim/self_check.hpp"
#include "shared/src/sim/used_capsule.hpp"
#include "shared/src/sim/viewed_others.hpp"

namespace surefoot::detail {

/// How many moves a trailing character may run in one tick.
inline constexpr int max_moves_a_tick = 4;

/// A move that is about to run or has run, and what came of it.
struct RanMove {
  OwnedMove move;
  View view;
  std::uint64_t first_request = 0;  // the id of the move's first
  std::uint64_t effects_run = 0;    // after the move
  std::uint64_t effects_claimed = 0;
  std::optional<std::uint32_t> checksum;
  StepResult result;
  // Only for a move that is reported:
  CharacterHandle character;
  State state;
  std::optional<SelfCheck::Failure> failure;
  std::vector<EntityEvent> entity_events;
  std::vector<AppliedEffect> hits;
  // And only for an observer:
  std::vector<Entities> entities;  // none, or one
  Answers answers;
};

class Character {
 public:
  Character(CharacterHandle handle, ClientHandle owner, const State& first_state,
            const Overrides& overrides, const WorldHistory& history, Tick world_tick,
            bool self_check, MoveQueue::Memory& queues);

  /// Starts an owned character at its first move, or as near as the wait limit allows.
  void start(Tick first_tick, Tick world_tick, const Timeline& timeline);
  /// Call it each tick until it is `placed`. It keeps the character on its base, and starts it if
  /// its owner's first move is overdue. Returns true if it has just been placed somewhere new.
  bool await_first_move(Tick world_tick, const Timeline& timeline, const WorldHistory& history);
  /// Takes a move from the client. Returns false if it claims an effect that was never sent.
  bool queue(SentMove move, std::optional<std::uint32_t> checksum);
  /// Takes a request from the client. Returns true if it is new.
  bool queue(const RequestLog::Entry& request);
  /// The client's last move is on this tick, and it made this many requests in all.
  void end_after(Tick last_tick, std::uint64_t requests_made);

  void drive(const Input& input) { last_input_ = input; }
  /// A request for a driven character's next move. False if too many are waiting.
  bool ask(const Request& request);

  void add_effect(EffectLog::Entry entry) { effects_.add(std::move(entry)); }
  /// Those up to this number have been reported.
  void forget_effects(std::uint64_t number) { effects_.forget(number); }

  /// Chooses what runs next: a real move, a filler, or nothing yet.
  bool prepare(Tick world_tick, const Timeline& timeline, const WorldHistory& history,
               RanMove& ran);
  /// Has `others` show the view of a move that has been prepared.
  void look(ViewedOthers& others, const Timeline& timeline, const RanMove& ran) {
    others.begin(timeline, ran.view, progress_.gaze);
  }
  /// With the self-check on, `others` must log to the move's answers.
  void run(const WorldHistory& history, RanMove& ran, Others& others, StepOutputs& outputs);
  /// A teleport passes over the effects that are waiting, but for a change of class.
  void edit(const State& edited, const WorldHistory& history, Tick world_tick);
  /// Replaces one of its entities, or removes it if `edited` is null.
  void edit_entity(const Entity& live, const Entity* edited);

  /// Fetches what every tick reads, which ends with the state's built-in fields.
  void prefetch_self() const { prefetch_between(this, &Words::of(state_)[32]); }
  /// Fetches what says how far it has run.
  void prefetch_tick() const { prefetch_between(this, &effects_); }
  /// Fetches what taking a move packet reads.
  void prefetch_queueing() const { prefetch_between(this, &last_input_); }
  void prefetch_move() const { moves_.prefetch_next(); }

  CharacterHandle handle() const { return handle_; }
  CharacterId id() const { return handle_.id; }
  /// None if the server drives it.
  ClientHandle owner() const { return owner_; }
  bool started() const { return started_; }
  /// Its state is that of its own `tick`. Until then it is that of the world tick.
  bool placed() const { return placed_; }
  bool has_moved() const { return has_moved_; }
  /// Its owner's last move has run, or been filled.
  bool finished() const {
    return last_tick_ && has_moved_ && tick_ >= *last_tick_ &&
           progress_.requests_run >= requests_made_;
  }

  const State& state() const { return state_; }
  /// Null if the rules have no kinds of entity.
  const Entities* entities() const { return entities_.get(); }
  Tick tick() const { return tick_; }
  /// The world tick after which the game last teleported it, or -1.
  Tick teleported_on() const { return teleported_on_; }
  Capsule capsule(const WorldHistory& history) const {
    return capsule_.around(state_, *world(history).tuning);
  }
  /// With its class, on a tick after which this many effects had run. It lasts until the next call.
  World world(const WorldHistory& history, Tick tick, std::uint64_t effects_run) const {
    return tuning_.at(history, tick, effects_.class_after(effects_run));
  }
  World world(const WorldHistory& history) const {
    return world(history, tick_, progress_.effects_run);
  }
  const EffectLog& effects() const { return effects_; }
  /// The body that other players see this character move with.
  BodyId drawn_base(const WorldHistory& history) const;
  const std::optional<Anchor>& anchor() const { return anchor_; }
  const Progress& progress() const { return progress_; }
  const Input& last_input() const { return last_input_; }
  Tick filled_in_a_row() const { return filled_in_a_row_; }
  const MoveQueue& moves() const { return moves_; }
  std::uint64_t requests_received() const { return requests_received_; }
  const RequestLog& requests() const { return requests_; }
  Agreement& agreement() { return agreement_; }
  const Agreement& agreement() const { return agreement_; }

 private:
  bool take_move(bool overdue, const WorldHistory& history, RanMove& ran);

  CharacterHandle handle_;
  ClientHandle owner_;
  Tick tick_;
  bool started_;
  bool placed_;
  bool has_moved_ = false;
  Tick filled_in_a_row_ = 0;
  std::optional<Tick> last_tick_;
  EffectLog effects_;
  MoveQueue moves_;
  Agreement agreement_;
  Input last_input_;
  std::uint64_t requests_received_ = 0;
  std::uint64_t requests_made_ = 0;
  Progress progress_;
  mutable ClassTuning tuning_;
  UsedCapsule capsule_;
  BodyId last_base_{};
  Tick last_base_tick_ = 0;
  std::unique_ptr<SelfCheck> self_check_;
  std::unique_ptr<Entities> entities_;
  State state_;
  // Seldom read:
  RequestLog requests_;
  HeldButtons held_buttons_;
  std::optional<Anchor> anchor_;
  Tick teleported_on_ = -1;
};

}  // namespace surefoot::detail
