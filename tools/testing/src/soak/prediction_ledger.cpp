#include "tools/testing/src/soak/prediction_ledger.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/src/core/random.hpp"

namespace surefoot::detail {
namespace {

template <Scope S>
std::uint64_t hash_of(const Values<S>& values) {
  return std::hash<Name>()({reinterpret_cast<const char*>(&values), sizeof values});
}

std::uint64_t circumstances_of(const Change& change) {
  return mix(hash_of(*change.world.tuning)) + hash_of(*change.world.state) +
         change.move->requests.size() + max_move_requests * 2 * change.move->effects.size();
}

}  // namespace

void PredictionLedger::observe_client(const Change& change) {
  if (change.kind == Change::Kind::spawned) {
    character_ = change.character;
    waiting_.clear();
    corrected_at_ = never;
  } else if (change.kind == Change::Kind::moved) {
    waiting_.push_back({change.tick, *change.state, corrected_at_, circumstances_of(change)});
  } else if (change.kind == Change::Kind::corrected) {
    note_correction(change);
  } else if (change.kind == Change::Kind::replayed) {
    note_replay(change);
  }
}

void PredictionLedger::observe_server(const Change& change) {
  if (change.kind == Change::Kind::spawned) {
    surprised_at_.reset();
  } else if (change.kind == Change::Kind::edited) {
    note_surprise(change.tick);
  } else if (change.kind == Change::Kind::moved) {
    judge_move(change);
  }
}

void PredictionLedger::note_surprise(Tick tick) {
  surprised_at_ = std::max(surprised_at_.value_or(tick), tick);
}

void PredictionLedger::note_correction(const Change& change) {
  corrected_at_ = change.tick;
  // Edits and fills show in the server's own changes. These causes do not always.
  if (change.causes.late_request || change.causes.late_change || change.causes.effect) {
    note_surprise(change.tick);
  } else if (divergence_.empty()) {
    divergence_ = suspect_;
  }
  suspect_.clear();
}

void PredictionLedger::note_replay(const Change& change) {
  const auto found = std::ranges::lower_bound(waiting_, change.tick, {}, &Prediction::tick);
  if (found == waiting_.end() || found->tick != change.tick) return;
  found->replayed_otherwise |= found->circumstances != circumstances_of(change);
}

void PredictionLedger::judge_move(const Change& change) {
  while (!waiting_.empty() && waiting_.front().tick < change.tick) waiting_.pop_front();
  if (change.move->filled || change.character != character_ || waiting_.empty() ||
      waiting_.front().tick != change.tick) {
    note_surprise(change.tick);
    return;
  }
  const Prediction& predicted = waiting_.front();
  if (predicted.replayed_otherwise || predicted.circumstances != circumstances_of(change))
    note_surprise(change.tick);
  if (predicted.state == *change.state) {
    ++exact_moves_;
    return;
  }
  const bool excused = surprised_at_ && *surprised_at_ >= predicted.corrected_at;
  if (excused || !divergence().empty()) return;
  suspect_ =
      fmt::format("on tick {} it predicted another state than the server reached: {}", change.tick,
                  differences(*change.world.rules, predicted.state, *change.state));
}

}  // namespace surefoot::detail
