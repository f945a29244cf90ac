#include "shared/src/recording/entity_parts.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

#include "shared/src/movement/entity_list.hpp"

namespace surefoot::detail {
namespace {

/// An entity's position, velocity, age and fields.
using EntityWords = std::array<std::uint32_t, motion_words + block_words(Scope::entity)>;

constexpr std::size_t first_entity_byte = offsetof(Entity, position);

static_assert(offsetof(Entity, fields) == first_entity_byte + 4 * motion_words &&
              sizeof(Entity) == first_entity_byte + sizeof(EntityWords));

EntityWords words_of_entity(const Entity& entity) {
  return from_bytes<EntityWords>(bytes_of(entity).subspan(first_entity_byte));
}

void set_entity_words(Entity& entity, const EntityWords& words) {
  std::memcpy(reinterpret_cast<char*>(&entity) + first_entity_byte, words.data(), sizeof words);
}

/// What an entity's delta starts from. A correction can give an id to one of another kind, whose
/// fields then start from `blank`.
EntityWords base_words(std::span<const Entity> base, const Entity& entity,
                       const EntityValues& blank) {
  const auto found = std::ranges::find(base, entity.id, &Entity::id);
  Entity start = found != base.end() ? *found : Entity{};
  if (found == base.end() || start.kind != entity.kind) start.fields = blank;
  return words_of_entity(start);
}

}  // namespace

bool KeptEntities::same_as(const Entities& entities) const {
  return !unset_ && owner_ == EntityList::owner(entities) && spawned_ == entities.spawned() &&
         std::ranges::equal(std::as_bytes(all()), std::as_bytes(entities.all()));
}

void KeptEntities::keep(const Entities& entities) {
  unset_ = false;
  owner_ = EntityList::owner(entities);
  spawned_ = entities.spawned();
  live_.assign(entities.all().begin(), entities.all().end());
}

void KeptEntities::load(Entities& entities) const {
  EntityList::reset(entities, owner_, spawned_);
  for (const Entity& entity : live_) EntityList::append(entities, entity);
}

void write_entities(ByteWriter& out, PartTag tag, const RuleTables& rules, const Entities& entities,
                    std::span<const Entity> base) {
  out.part(tag, [&] {
    out.number(static_cast<std::uint32_t>(EntityList::owner(entities)));
    out.number(entities.spawned());
    for (const Entity& entity : entities.all()) {
      const RuleTables::EntityKind* const kind = rules.find(entity.kind);
      if (kind == nullptr) continue;
      out.number(entities.spawned() - number_of(entity.id));
      out.number(static_cast<std::uint32_t>(entity.kind));
      EntityWords last = base_words(base, entity, {});
      out.delta(words_of_entity(entity).data(),
                std::span(last).first(motion_words + kind->initial.size()));
    }
  });
}

void read_entities(ByteReader& in, const RecordedKinds& kinds, std::span<const Entity> base,
                   Entities& entities) {
  const CharacterId owner{in.id()};
  EntityList::reset(entities, owner, in.id());
  while (!in.at_end()) {
    const EntityId id = entity_id(owner, entities.spawned() - in.id());
    const RecordedKinds::Kind* const kind = kinds.find(in.id());
    if (kind == nullptr) return in.fail();
    Entity entity{id, kind->id, owner};
    EntityWords words = base_words(base, entity, kind->blank);
    in.delta(motion_words + kind->slots.size(), [&](std::size_t index, std::uint32_t word) {
      if (index < motion_words) {
        words[index] = word;
      } else if (const auto slot = kind->slots[index - motion_words];
                 slot != RecordedKinds::no_slot) {
        words[motion_words + slot] = word;
      }
    });
    set_entity_words(entity, words);
    if (!EntityList::append(entities, entity)) return in.fail();
  }
}

}  // namespace surefoot::detail
