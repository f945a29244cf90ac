// The entities of a character that we have lost. We drew them ahead of the server, and their copies
// in snapshots are drawn behind it. So ours run on here at half speed until the copies catch up.
#pragma once

#include <span>
#include <vector>

#include "client/src/session/entity_buffer.hpp"
#include "shared/src/sim/world_history.hpp"

namespace surefoot::detail {

class HandedOver {
 public:
  HandedOver(const WorldHistory& history, EntityBuffer& copies)
      : history_(history), copies_(copies) {}

  /// `predicted` is as it was after `tick`. The server took over those with these numbers.
  void add(const Entities& predicted, Tick tick, std::span<const std::uint32_t> numbers);
  /// Follows the copies' drawn time.
  void advance();
  void clear() { kept_.clear(); }

  /// The copy of this one must not be drawn.
  bool covers(EntityId id) const {
    return std::ranges::any_of(kept_, [&](const Kept& kept) { return kept.now.id == id; });
  }
  /// Returns how many were written.
  std::size_t draw(std::span<Entity> entities) const;

 private:
  struct Kept {
    enum class Phase {
      running,
      stopped,   // its hook removed it here, so it waits in place for the server's word
      vanished,  // the prediction had removed it, and the player has seen that
    };
    Phase phase = Phase::vanished;
    Entity now;
    Entity next = {};        // a tick later, while it is running
    Tick tick = 0;           // of `now`
    std::int64_t since = 0;  // the drawn time at which `now` was reached
    std::int64_t until = 0;  // and at which the copy is drawn, whatever has happened
    bool had_copy = false;
  };

  void look_ahead(Kept& kept) const;
  /// False once the copy has taken its place.
  bool advance(Kept& kept);
  Vec3 drawn_position(const Kept& kept) const;

  const WorldHistory& history_;
  EntityBuffer& copies_;
  std::vector<Kept> kept_;
};

}  // namespace surefoot::detail
