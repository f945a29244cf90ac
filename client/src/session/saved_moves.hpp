// The moves that a correction may have to replay, each with what it predicted.
#pragma once

#include <bit>
#include <cstring>
#include <vector>

#include "client/src/session/saved_entities.hpp"
#include "shared/src/protocol/move_codec.hpp"
#include "shared/src/sim/entity_values.hpp"
#include "shared/src/sim/progress.hpp"
#include "shared/src/sim/scene.hpp"
#include "shared/src/sim/used_capsule.hpp"

namespace surefoot::detail {

struct SavedMove {
  SentMove sent;
  Tick filled_in_a_row = 0;  // over 0 if we expect the server to fill this tick
  // Afterwards:
  Progress progress;
  std::uint32_t state_checksum = 0;  // with the entities
  UsedCapsule capsule;
};

/// A ring, by tick. Of each state it keeps only the fields that were declared.
class SavedMoves {
 public:
  SavedMoves(const Rules& rules, int tick_rate, bool contact)
      : rules_(rules),
        state_words_(used_words(rules, Scope::state)),
        moves_(std::bit_ceil(static_cast<unsigned>(saved_seconds * tick_rate))),
        states_(moves_.size() * state_words_),
        neighbours_(contact ? moves_.size() : 0),
        entities_(has_entities(rules) ? moves_.size() : 0) {}

  /// The most unconfirmed moves that can be kept.
  Tick capacity() const { return static_cast<Tick>(moves_.size()) - 2; }
  SavedMove& operator[](Tick tick) { return moves_[index_of(tick)]; }
  const SavedMove& operator[](Tick tick) const { return moves_[index_of(tick)]; }
  /// Null without player contact.
  Neighbours* neighbours(Tick tick) {
    return neighbours_.empty() ? nullptr : &neighbours_[index_of(tick)];
  }

  /// `entities` is null if the rules have no kinds.
  void save_state(Tick tick, const State& state, const Entities* entities) {
    std::memcpy(&states_[index_of(tick) * state_words_], Words::of(state).data(), 4 * state_words_);
    (*this)[tick].state_checksum = checksum(rules_, state);
    if (entities == nullptr) return;
    entities_.save(index_of(tick), *entities);
    (*this)[tick].state_checksum += checksum(rules_, *entities);
  }
  /// These two need rules that have kinds.
  std::span<const Entity> entities(Tick tick) const { return entities_.live(index_of(tick)); }
  void load_entities(Tick tick, Entities& entities) const {
    entities_.load(index_of(tick), entities);
  }
  State state(Tick tick) const {
    State saved;
    std::memcpy(Words::of(saved).data(), &states_[index_of(tick) * state_words_], 4 * state_words_);
    return saved;
  }

 private:
  /// One of silence, and up to three of round trip.
  static constexpr int saved_seconds = 4;

  std::size_t index_of(Tick tick) const {
    return static_cast<std::size_t>(tick) & (moves_.size() - 1);
  }

  const Rules& rules_;
  std::size_t state_words_;
  std::vector<SavedMove> moves_;
  std::vector<std::uint32_t> states_;
  std::vector<Neighbours> neighbours_;
  SavedEntities entities_;
};

}  // namespace surefoot::detail
