// Everyone as the previous tick left them. Moves that have no view see these, and so do the
// server's entities: other threads are writing the present ones.
#pragma once

#include <vector>

#include "server/src/session/character_table.hpp"
#include "server/src/session/viewer.hpp"

namespace surefoot::detail {

class LastPoses {
 public:
  LastPoses(const Rules& rules, const PoseRing& ring, const CharacterTable& characters)
      : shown_(rules), ring_(ring), characters_(characters) {}

  /// Call it before each tick's moves. Sorting makes many queries quicker, and changes no answer.
  void begin_tick(bool sort);
  /// Adds those whom the query reaches, but for `self` and any hidden from `viewer`, which may be
  /// null. Safe on any thread.
  void find(const Query& query, CharacterId self, const Viewer* viewer,
            std::vector<Seen>& found) const;

 private:
  struct Place {
    float x;
    std::uint32_t slot;
  };

  ShownFields shown_;
  const PoseRing& ring_;
  const CharacterTable& characters_;
  std::vector<Place> by_x_;  // empty unless sorted
};

/// Answers one hook's queries from them.
class LastOthers final : public Others {
 public:
  explicit LastOthers(const LastPoses& poses) : poses_(poses) {}

  void begin(CharacterId self, const Viewer* viewer) {
    self_ = self;
    viewer_ = viewer;
  }
  /// How many queries there have been since the last call.
  std::size_t take_count() { return std::exchange(count_, 0); }

 private:
  void find(const Query& query, std::vector<Seen>& found) override {
    ++count_;
    poses_.find(query, self_, viewer_, found);
  }

  const LastPoses& poses_;
  CharacterId self_{};
  const Viewer* viewer_ = nullptr;
  std::size_t count_ = 0;
};

}  // namespace surefoot::detail
