// The client's own character: saved moves, and replaying them when the server disagrees.
//
// Guarantee: once the server's state for a tick is adopted, every later saved state is what the
// server will get from the same moves, so one surprise costs one correction. A saved move keeps
// only what was sent and received; a replay works out all else again.
// Cost: a step for each move made, and a step for each unconfirmed move at a correction.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "client/src/session/event_log.hpp"
#include "client/src/session/held_others.hpp"
#include "client/src/session/saved_moves.hpp"
#include "proto/wire.pb.h"
#include "shared/src/sim/anchor.hpp"
#include "shared/src/sim/effect_log.hpp"
#include "shared/src/sim/self_check.hpp"

namespace surefoot::detail {

/// What a prediction reads and reports to.
struct PredictionHost {
  const WorldHistory& history;
  const ClientConfig& config;
  EventQueue<ClientEvent>& events;
  ClientStats& stats;
  ClientId client;
  bool contact;
  const Timeline& timeline;
  const SnapshotBuffer& snapshots;
};

/// A character as the server hands it over.
struct NewCharacter {
  CharacterId id{};
  State state;
  std::optional<Anchor> anchor;
  Overrides overrides;
};

class Prediction {
 public:
  enum class Verdict { malformed, kept, corrected };

  Prediction(const PredictionHost& host, const NewCharacter& character, const RequestLog& requests);

  /// The first move will be on this tick.
  void start(Tick first_tick);
  /// Makes the next move. `near` is the snapshot whose characters it may touch, or null.
  void make(const SentMove& move, const Frame* near);
  /// Predicts the next tick as the server will fill it, since a move could not get there in time.
  void make_filler();

  void add_effect(EffectLog::Entry entry) { effects_.add(std::move(entry)); }
  void confirm(Tick tick);
  /// Compares the server's state with ours, and corrects ours if it differs.
  Verdict reconcile(const wire::Authority& authority);
  /// True for a state from a run of filled ticks that has only just corrected us. While our moves
  /// keep coming too late every snapshot differs, and each correction would be a jolt and a replay.
  bool can_wait(const wire::Authority& authority) const;
  /// A tuning or world change has arrived, for this tick on.
  void changed_from(Tick tick);
  /// Tells the observer of a change that is not a correction.
  void notify(Change::Kind kind, Tick tick, const Move* move = nullptr) const;

  CharacterId id() const { return id_; }
  bool started() const { return started_; }
  Tick first_tick() const { return first_tick_; }
  Tick newest() const { return newest_; }
  Tick confirmed() const { return confirmed_; }
  const SavedMoves& saved() const { return saved_; }
  /// After the newest move.
  const State& state() const { return state_; }
  /// After the newest move. Null if the rules have no kinds of entity.
  const Entities* entities() const { return entities_.get(); }
  /// As it is after this tick's move, or the newest.
  const CharacterClass& class_on(Tick tick) const {
    return effects_.class_after(saved_[std::min(tick, newest_)].progress.effects_run);
  }
  /// With our class. It lasts until the next call, step or correction.
  World world(Tick tick) const { return tuning_.at(host_.history, tick, class_on(tick)); }
  const EffectLog& effects() const { return effects_; }
  EventLog& events() { return log_; }

 private:
  /// A character at one tick, for a correction.
  struct Version {
    State state;
    Entities* entities = nullptr;
  };

  /// Steps a state and its entities through a saved move, and saves the result.
  World simulate(Tick tick, State& state, Entities* entities);
  void run(Tick tick, Change::Kind kind);
  /// Of the move that was simulated last.
  std::span<const EntityEvent> entity_events() const {
    return outputs_ ? events_of(*outputs_) : std::span<const EntityEvent>();
  }
  void adopt(const wire::Authority& authority, const Version& server, const Input& filler);
  void correct(Tick tick, const Version& predicted, const Version& server, const Causes& causes);
  void show_teleport(const wire::Authority& authority, const State& state);
  Causes causes_of(const wire::Authority& authority) const;

  PredictionHost host_;
  const RequestLog& requests_;
  CharacterId id_;
  State state_;
  std::unique_ptr<Entities> entities_;
  std::vector<Entities> compared_;  // with those: the predicted, the server's, and working space
  std::optional<Anchor> anchor_;
  bool started_ = false;
  Tick first_tick_ = 0;
  Tick newest_ = 0;
  Tick confirmed_ = 0;
  bool ever_confirmed_ = false;
  Tick mispredicted_until_ = -1;  // by a change that came late
  std::uint32_t teleport_edits_ = 0;
  SavedMoves saved_;
  EffectLog effects_;
  mutable ClassTuning tuning_;
  EventLog log_;
  OwnedMove move_;
  StepResult result_;
  std::unique_ptr<StepOutputs> outputs_;  // with `entities_` or an observer
  HeldOthers others_;
  Answers answers_;
  std::unique_ptr<SelfCheck> self_check_;
};

}  // namespace surefoot::detail
