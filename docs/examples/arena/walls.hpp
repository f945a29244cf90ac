// Each player can keep one wall standing. An explosion beside it brings it down.
#pragma once

#include <vector>

#include "combat.hpp"
#include "notice.hpp"

namespace arena {

class Walls {
 public:
  static constexpr Vec3 size{4, 2.6F, 0.4F};
  static constexpr float distance = 3;        // in front of the builder, m
  static constexpr float blast_reach = 2.8F;  // from the wall's centre, m

  Walls(Rules& rules, const Combat& combat) : trigger(rules, "wall", 3), combat_(combat) {
    built_ = rules.add_event("built");
    rules.add_hook(Phase::after_mode, hook<&Walls::ask>(this));
  }

  void handle(Server& server, const ServerEvent& event) const {
    if (event.kind == ServerEvent::Kind::step && event.id == built_) {
      const auto builder = static_cast<std::uint32_t>(event.client);
      const float yaw = event.state.get(field::facing_yaw);
      const auto foot = from_bytes<Vec3>(event.bytes);
      demolish(server, [&](const BodyDef& wall) { return wall.tag == builder; });
      (void)server.add_body(
          after(server, notice),
          {.center = foot + up * (size.y / 2), .size = size, .yaw = yaw, .tag = builder});
    } else if (event.kind == ServerEvent::Kind::entity && event.id == combat_.exploded) {
      demolish(server, [&](const BodyDef& wall) {
        return length(wall.center - event.position) < blast_reach;
      });
    }
  }

  Trigger trigger;

 private:
  // A wall is everyone's, so a hook only asks for one, and the server builds it.
  void ask(Step& step) const {
    const Vec3 ahead = look_direction(step.state().get(field::facing_yaw)) * distance;
    const Vec3 foot = step.capsule().feet + ahead;
    if (Hit ground; step.held(trigger.button) && !step.raycast(foot + up / 4, up / -2, ground)) {
      step.ignore(trigger.button);  // there is nothing to stand it on
    }
    if (trigger.fires(step)) step.emit(built_, bytes_of(foot));
  }

  static void demolish(Server& server, const std::function<bool(const BodyDef&)>& doomed) {
    std::vector<BodyId> ids;
    for (const AddedBody& wall : server.world().bodies->all()) {
      if (doomed(wall.def)) ids.push_back(wall.id);
    }
    // This fails for a wall that is already coming down, which is as good.
    for (const BodyId id : ids) (void)server.remove_body(after(server, notice), id);
  }

  const Combat& combat_;
  EventId built_{};
};

}  // namespace arena
