#include "tests/random_matches/entity_actions.hpp"

#include <optional>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

std::optional<Entity> any_entity(Match& match) {
  const std::span<const Entity> live = match.entities();
  if (live.empty()) return std::nullopt;
  return live[static_cast<std::size_t>(match.dice().below(static_cast<int>(live.size())))];
}

}  // namespace

void release_swarm(Match& match, Guest& guest) {
  match.note("guest ", guest.index(), " is given a swarm");
  match.affect(guest, {match.game().arsenal->swarm}, When::predicted);
}

void place_turret(Match& match, Guest& /*guest*/) {
  const Vec3 place{match.dice().between(-6, 6), 3, match.dice().between(-6, 6)};
  const auto turret = match.server().spawn_entity(match.game().arsenal->turret, place);
  if (turret) return match.note("turret ", *turret, " is placed");
  match.fail_match("the server can spawn an entity", turret.status().message());
}

void edit_entity(Match& match, Guest& /*guest*/) {
  std::optional<Entity> entity = any_entity(match);
  if (!entity) return;
  match.note("entity ", entity->id, " of character ", entity->maker, " is turned round");
  entity->velocity = -entity->velocity;
  if (entity->kind == match.game().arsenal->rocket)
    entity->fields.set(match.game().arsenal->power, match.dice().below(100));
  Entity after;
  if (!match.server().edit_entity(*entity) || !match.server().entity(entity->id, after) ||
      after.velocity != entity->velocity || after.fields != entity->fields) {
    match.fail_match("an entity can be edited", "not ", entity->id);
  }
}

void remove_entity(Match& match, Guest& /*guest*/) {
  std::optional<Entity> entity = any_entity(match);
  if (!entity) return;
  const EntityId id = entity->id;
  match.note("entity ", id, " of character ", entity->maker, " is removed");
  if (!match.remove_entity(id) || match.server().entity(id, *entity))
    match.fail_match("an entity can be removed", "not ", id);
}

}  // namespace surefoot::random_match
