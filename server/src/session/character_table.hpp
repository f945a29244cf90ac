// Every character, in a slot that is reused once it is gone.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "server/src/session/character.hpp"
#include "server/src/session/pool.hpp"

namespace surefoot::detail {

inline constexpr std::size_t max_characters = 16384;

class CharacterTable {
 public:
  CharacterTable(const Rules& rules, int tick_rate)
      : queues_(MoveQueue::memory_for(rules, tick_rate)) {}

  /// Each gives null if there is no such character.
  Character* find(CharacterId id) const {
    const auto found = slot_of_.find(id);
    return found == slot_of_.end() ? nullptr : slots_[found->second].get();
  }
  Character* find(CharacterHandle handle) const {
    return handle ? slots_[handle.slot].get() : nullptr;
  }
  /// A free slot is null.
  std::span<const Pooled<Character>> slots() const { return slots_; }
  std::size_t count() const { return slot_of_.size(); }

  /// Takes what `Character`'s constructor does, between the handle and the queues' memory.
  template <class... Arguments>
  Character& add(const Arguments&... arguments) {
    if (free_.empty()) {
      free_.push_back(static_cast<std::uint32_t>(slots_.size()));
      slots_.emplace_back();
    }
    const CharacterHandle handle{CharacterId{++last_id_}, free_.back()};
    free_.pop_back();
    slot_of_[handle.id] = handle.slot;
    return *(slots_[handle.slot] = pool_.make(handle, arguments..., queues_));
  }
  void remove(CharacterHandle handle) {
    slot_of_.erase(handle.id);
    slots_[handle.slot] = {};
    free_.push_back(handle.slot);
  }

 private:
  MoveQueue::Memory queues_;
  Pool<Character> pool_;
  std::vector<Pooled<Character>> slots_;
  std::vector<std::uint32_t> free_;
  std::unordered_map<CharacterId, std::uint32_t> slot_of_;
  std::uint32_t last_id_ = 0;
};

}  // namespace surefoot::detail
