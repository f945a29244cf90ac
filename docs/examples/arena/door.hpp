// A door that opens for a while when someone steps on a button. Both are in the level's asset.
#pragma once

#include "notice.hpp"

namespace arena {

class Door {
 public:
  static constexpr float open_time = 4;  // s

  explicit Door(Rules& rules) : open(rules.add<bool, Scope::world>({.name = "door_open"})) {}

  void handle(Server& server, const ServerEvent& event) const {
    if (event.kind != ServerEvent::Kind::step || event.id != event::entered_volume) return;
    const auto volume = from_bytes<VolumeId>(event.bytes);
    if (volume_info(*server.world().level, volume)->name != "button") return;

    const Tick opening = after(server, notice);
    if (server.world(opening).state->get(open)) return;  // someone else was first
    (void)server.schedule(opening, open, true);
    (void)server.schedule(after(server, notice + open_time), open, false);
  }

  WorldField<bool> open;
};

}  // namespace arena
