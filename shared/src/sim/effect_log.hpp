// One character's effects, and which of them a move runs. Both ends must decide this alike.
#pragma once

#include <utility>
#include <vector>

#include "shared/src/sim/character_class.hpp"
#include "shared/src/sim/owned_move.hpp"

namespace surefoot::detail {

/// They are numbered from 1, and run in that order. The class is that of the last retune to run.
class EffectLog {
 public:
  struct Entry {
    Effect effect;
    Tick earliest = 0;         // a filled move runs it from this tick on
    Tick deadline = 0;         // and any move, claimed or not, from this one
    CharacterClass overrides;  // for a retune
    Tick applied_on = 0;       // on the server
  };

  explicit EffectLog(CharacterClass first_class) : class_(std::move(first_class)) {}

  std::uint64_t count() const { return forgotten_ + entries_.size(); }
  std::uint64_t forgotten() const { return forgotten_; }
  const Entry& operator[](std::uint64_t number) const {
    return entries_[static_cast<std::size_t>(number - forgotten_ - 1)];
  }
  const CharacterClass& class_after(std::uint64_t run) const;

  void add(Entry entry) { entries_.push_back(std::move(entry)); }
  /// Gives the move those after `run` that it claims or that cannot wait. Returns the new count
  /// run.
  std::uint64_t hand_over(std::uint64_t run, std::uint64_t claimed, OwnedMove& move) const;
  /// No move will need those up to this number again.
  void forget(std::uint64_t number);

 private:
  std::uint64_t forgotten_ = 0;
  CharacterClass class_;  // after those
  std::vector<Entry> entries_;
};

/// Refuses an effect that the step would skip.
Status check_effect(const Rules& rules, EffectId kind, Bytes payload);

}  // namespace surefoot::detail
