// arena-play: the game in a window, against bots or on an arena-server.
#include <surefoot/playground.hpp>

#include "bot.hpp"

namespace arena {
namespace {

constexpr Vec3 orange{1, 0.45F, 0.1F};
constexpr Vec3 olive{0.25F, 0.35F, 0.1F};
constexpr Vec3 green{0.1F, 0.9F, 0.3F};
constexpr Vec3 cyan{0.1F, 0.8F, 1};
constexpr Vec3 red{1, 0.1F, 0.1F};
constexpr Vec3 white{1, 1, 1};

std::optional<Look> look_of(const Arena& arena, const Entity& entity) {
  const Vec3 at = entity.position;
  if (entity.kind == arena.rocket.kind) return Look{at, 0.14F, orange, entity.velocity * -0.03F};
  if (entity.kind == arena.grenade.kind) return Look{at, 0.16F, olive};
  const bool health = entity.kind == arena.health_pickup.kind;
  const Pickup& pickup = health ? arena.health_pickup : arena.speed_pickup;
  return Look{at, entity.fields.get(pickup.ready) ? 0.4F : 0.08F, health ? green : cyan};
}

std::optional<Look> look_of(const Arena& arena, const ClientEvent& event) {
  if (event.id == arena.combat.exploded) return Look{event.position, 1.8F, orange};
  if (event.id != arena.rifle.fired) return std::nullopt;
  const auto shot = from_bytes<Shot>(event.bytes);
  const Vec3 muzzle = shot.from - up * 0.3F;  // or the shooter would see the tracer end on
  const float width = shot.damage == Rifle::head_damage ? 0.06F : 0.025F;
  return Look{muzzle, width, shot.damage > 0 ? red : white, shot.to - muzzle};
}

std::string label_of(const Arena& arena, const Pose& pose) {
  const ServerValues& values = pose.values;
  return std::string(values.get(arena.deathmatch.heavy) ? "heavy" : "scout") + ", health " +
         std::to_string(std::lround(std::ceil(values.get(arena.combat.health)))) + ", score " +
         std::to_string(values.get(arena.deathmatch.score));
}

PlaygroundConfig window(const Arena& arena) {
  return {.keys = {{"Mouse left", arena.rocket.trigger.button},
                   {"Mouse right", arena.rifle.trigger.button},
                   {"Q", arena.grenade.trigger.button},
                   {"E", arena.walls.trigger.button},
                   {"Tab", Request{arena.deathmatch.change_class}}},
          .client_bots = bots(arena),
          .first_person = true,
          .show_markers = false,
          .entity_look = [&](const Entity& entity) { return look_of(arena, entity); },
          .event_look = [&](const ClientEvent& event) { return look_of(arena, event); },
          .label = [&](const Pose& pose) { return label_of(arena, pose); }};
}

}  // namespace
}  // namespace arena

int main(int argc, char** argv) {
  arena::Arena parts;
  const auto game = parts.load();
  if (!game) return arena::fail(game.status());
  return surefoot::playground_main(argc, argv, *game, arena::window(parts));
}
