// The client's own character: saved moves, and replaying them when the server disagrees.
//
// Guarantee: once the server's state for a tick is adopted, every later saved state is what the
// server will get from the same moves, so one surprise costs one correction.
// Cost: a step for each move made, and a step for each unconfirmed move at a correction.
#pragma once

#include <memory>
#include <vector>

#include "client/src/session/event_log.hpp"
#include "proto/wire.pb.h"
#include "shared/src/protocol/move_codec.hpp"
#include "shared/src/sim/self_check.hpp"
#include "shared/src/sim/world_history.hpp"

namespace surefoot::detail {

struct SavedMove {
  SentMove sent;
  Tick filled_in_a_row = 0;  // over 0 if we expect the server to fill this tick
  std::uint64_t requests_run = 0;
  State state;  // afterwards
};

/// What a prediction reads and reports to.
struct PredictionHost {
  const WorldHistory& history;
  const ClientConfig& config;
  EventQueue<ClientEvent>& events;
  ClientStats& stats;
  ClientId client;
  bool contact;
};

class Prediction {
 public:
  enum class Verdict { malformed, kept, corrected };

  Prediction(const PredictionHost& host, CharacterId id, const State& state);

  /// The first move will be on this tick.
  void start(Tick first_tick);
  /// Makes a request for the next move, and gives it as it is to be sent.
  const RequestLog::Entry& ask(const Request& request);
  /// Makes the next move. The caller gives `move` its input and contacts.
  void make(const OwnedMove& move, const View& view);
  /// Predicts the next tick as the server will fill it, since a move could not get there in time.
  void make_filler();

  void confirm(Tick tick);
  /// Compares the server's state with ours, and corrects ours if it differs.
  Verdict reconcile(const wire::Authority& authority);
  /// True for a state from a run of filled ticks that has only just corrected us. While our moves
  /// keep coming too late every snapshot differs, and each correction would be a jolt and a replay.
  bool can_wait(const wire::Authority& authority) const;
  /// A tuning or world change has arrived, for this tick on.
  void changed_from(Tick tick);
  void notify(Change::Kind kind, Tick tick, const Move* move = nullptr) const;

  CharacterId id() const { return id_; }
  bool started() const { return started_; }
  Tick first_tick() const { return first_tick_; }
  Tick newest() const { return newest_; }
  Tick confirmed() const { return confirmed_; }
  /// The most unconfirmed moves that can be kept.
  Tick capacity() const { return static_cast<Tick>(saved_.size()) - 2; }
  const SavedMove& saved(Tick tick) const { return saved_[index_of(tick)]; }
  const State& state() const { return saved(newest_).state; }
  const RequestLog& requests() const { return requests_; }
  std::uint64_t requests_made() const { return requests_made_; }
  std::uint64_t open_requests() const { return requests_made_ - saved(confirmed_).requests_run; }

 private:
  struct Contacts {
    std::size_t count = 0;
    std::array<Contact, max_contacts> list;
  };

  std::size_t index_of(Tick tick) const {
    return static_cast<std::size_t>(tick) & (saved_.size() - 1);
  }
  SavedMove& slot(Tick tick) { return saved_[index_of(tick)]; }
  void run(Tick tick, Change::Kind kind);
  void adopt(const wire::Authority& authority, const State& state);
  void show_events(const wire::Authority& authority, const State& state, Tick after);
  Causes causes_of(const wire::Authority& authority) const;

  PredictionHost host_;
  CharacterId id_;
  bool started_ = false;
  Tick first_tick_ = 0;
  Tick newest_ = 0;
  Tick confirmed_ = 0;
  Tick mispredicted_until_ = -1;  // by a change that came late
  std::uint64_t requests_made_ = 0;
  std::uint32_t teleport_edits_ = 0;
  std::vector<SavedMove> saved_;
  std::vector<Contacts> contacts_;  // beside saved_, if player contact is on
  RequestLog requests_;
  EventLog log_;
  OwnedMove move_;
  StepResult result_;
  std::unique_ptr<SelfCheck> self_check_;
};

}  // namespace surefoot::detail
