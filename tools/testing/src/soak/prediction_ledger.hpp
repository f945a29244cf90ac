// Compares the server's state after each move with what the client first predicted for it, before
// any correction could make the two agree.
#pragma once

#include <deque>
#include <limits>
#include <optional>
#include <string>

#include "surefoot/session.hpp"

namespace surefoot::detail {

class PredictionLedger {
 public:
  void observe_client(const Change& change);
  /// Takes the server's changes to this client's characters.
  void observe_server(const Change& change);

  std::uint64_t exact_moves() const { return exact_moves_; }
  /// The first misprediction that had no cause, with its tick and fields; empty if there was none.
  const std::string& divergence() const { return divergence_.empty() ? suspect_ : divergence_; }

 private:
  static constexpr Tick never = std::numeric_limits<Tick>::min();

  struct Prediction {
    Tick tick = 0;
    State state;
    Tick corrected_at = never;        // the last correction that it was predicted from
    std::uint64_t circumstances = 0;  // a hash of what the move read besides its state and input
    bool replayed_otherwise = false;  // a replay ran it in other circumstances
  };

  void note_correction(const Change& change);
  void note_replay(const Change& change);
  void judge_move(const Change& change);
  void note_surprise(Tick tick);

  CharacterId character_{};
  std::deque<Prediction> waiting_;  // by tick, until the server has run it
  Tick corrected_at_ = never;
  /// The last tick on which the server did something that the client could not know. A prediction
  /// may be wrong unless it was made from a correction for a later tick.
  std::optional<Tick> surprised_at_;
  std::uint64_t exact_moves_ = 0;
  std::string suspect_;  // a misprediction for which the next correction may yet give a cause
  std::string divergence_;
};

}  // namespace surefoot::detail
