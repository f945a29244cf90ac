#include "server/src/session/entity_commands.hpp"

#include <string>

#include "shared/src/core/field_values.hpp"

namespace surefoot::detail {
namespace {

Status entity_out_of_range() {
  return Status::error(StatusCode::invalid_argument,
                       "an entity must be within 200 km of the origin, at under 100 km/s");
}

}  // namespace

Result<const Entity*> EntityCommands::find(EntityId id) const {
  if (!status_) return status_;
  if (const Entity* const found = entities_.find(id)) return found;
  return Status::error(StatusCode::not_found,
                       "entity " + std::to_string(static_cast<std::uint64_t>(id)) +
                           " is not in the match: it was removed or the level changed");
}

Result<EntityId> EntityCommands::spawn(KindId kind, Vec3 position, Vec3 velocity) {
  if (!status_) return status_;
  if (rules_.name(kind).empty())
    return Status::error(StatusCode::not_found, "there is no such kind: use an id from add_kind");
  const std::optional<Entity> entity = new_entity(RuleTables::of(rules_), kind, position, velocity);
  if (!entity) return entity_out_of_range();
  if (const Entity* const added = entities_.spawn(*entity, clock_.tick())) return added->id;
  return Status::error(StatusCode::limit, "the server has 16,384 entities: remove one first");
}

void EntityCommands::replace(const Entity& live, const Entity* edited) {
  Character* const owner = entities_.owner_of(live);
  entities_.edit(live, edited);
  if (owner != nullptr) reporter_.report_change(Change::Kind::edited, *owner);
}

Status EntityCommands::edit(const Entity& entity) {
  const auto found = find(entity.id);
  if (!found) return found.status();
  const Entity& live = **found;
  Entity edited = live;
  if (entities_.owner_of(live) == nullptr) edited.maker = entity.maker;
  edited.position = entity.position;
  edited.velocity = entity.velocity;
  edited.fields = entity.fields;
  clear_unused(RuleTables::of(rules_), edited);
  for (const FieldInfo& info : rules_.fields_of(live.kind)) {
    const std::uint32_t* const value = &Words::of(edited.fields)[info.slot];
    // A hook may have taken it out of its range, which must not stop an edit of something else.
    if (in_range(info, value) ||
        std::equal(value, value + words_in(info.type), &Words::of(live.fields)[info.slot])) {
      continue;
    }
    return Status::error(StatusCode::invalid_argument,
                         "the entity's field " + info.name + " is not finite, or out of its range");
  }
  if (!is_sane(RuleTables::of(rules_), edited)) return entity_out_of_range();
  replace(live, &edited);
  return {};
}

Status EntityCommands::remove(EntityId id) {
  const auto found = find(id);
  if (found) replace(**found, nullptr);
  return found.status();
}

bool EntityCommands::get(EntityId id, Entity& entity) const {
  const Entity* const found = entities_.find(id);
  if (found != nullptr) entity = *found;
  return found != nullptr;
}

std::size_t EntityCommands::list(std::span<Entity> entities) const {
  std::size_t count = 0;
  entities_.for_each([&](const Entity& entity, Tick, ClientId) {
    if (count < entities.size()) entities[count++] = entity;
  });
  return count;
}

void EntityCommands::offer(const ServerEvent& hit) {
  offered_ = {hit.victim, {hit.effect, hit.bytes}, hit.applied_on};
}

Status EntityCommands::veto() {
  if (!offered_)
    return Status::error(StatusCode::wrong_state,
                         "there is no hit to veto: call it while handling a `hit` event");
  offered_.reset();
  return {};
}

void EntityCommands::grant_offered() {
  const Offer offer = *std::exchange(offered_, std::nullopt);
  Character* const victim = characters_.find(offer.victim);
  // A knockback must not follow the respawn that its own hit caused.
  if (victim == nullptr || victim->teleported_on() >= offer.made_on ||
      !effects_.send(*victim, offer.effect, {}, When::predicted)) {
    reporter_.report_lost_hit(offer.victim, victim, offer.effect, offer.made_on);
  }
}

}  // namespace surefoot::detail
