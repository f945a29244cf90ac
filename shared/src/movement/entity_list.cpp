#include "shared/src/movement/entity_list.hpp"

#include <algorithm>
#include <map>

#include "shared/src/core/field_values.hpp"
#include "shared/src/core/words.hpp"
#include "shared/src/movement/mover.hpp"

namespace surefoot {
namespace {

static_assert(sizeof(Entity) == 44 + sizeof(EntityValues), "entities are compared by their bytes");

bool same_bits(Bytes a, Bytes b) { return std::ranges::equal(a, b); }

/// Adds "NAME: A and B" to a list, if the two differ.
void note_difference(std::string& list, const std::string& name, const std::string& a,
                     const std::string& b) {
  if (a != b) list += (list.empty() ? "" : "; ") + name + ": " + a + " and " + b;
}

void note_differences(std::string& list, const Rules& rules, const std::string& name,
                      const Entity& a, const Entity& b) {
  note_difference(list, name + ": kind", std::string(rules.name(a.kind)),
                  std::string(rules.name(b.kind)));
  const auto text = [](Vec3 value) {
    return detail::to_text({.type = FieldType::vec3},
                           std::bit_cast<std::array<std::uint32_t, 3>>(value).data());
  };
  note_difference(list, name + ": position", text(a.position), text(b.position));
  note_difference(list, name + ": velocity", text(a.velocity), text(b.velocity));
  note_difference(list, name + ": age", std::to_string(a.age), std::to_string(b.age));
  if (a.kind != b.kind) return;
  for (const FieldInfo& info : rules.fields_of(a.kind)) {
    note_difference(list, name + ": " + info.name,
                    detail::to_text(info, &detail::Words::of(a.fields)[info.slot]),
                    detail::to_text(info, &detail::Words::of(b.fields)[info.slot]));
  }
}

}  // namespace

Entities& Entities::operator=(const Entities& other) {
  if (this == &other) return *this;
  owner_ = other.owner_;
  spawned_ = other.spawned_;
  count_ = other.count_;
  std::ranges::copy(other.all(), list_.begin());
  return *this;
}

bool Entities::operator==(const Entities& other) const {
  return spawned_ == other.spawned_ && same_bits(std::as_bytes(all()), std::as_bytes(other.all()));
}

std::string differences(const Rules& rules, const Entities& a, const Entities& b) {
  std::map<std::uint32_t, std::array<const Entity*, 2>> pairs;
  for (const Entity& entity : a.all()) pairs[detail::number_of(entity.id)][0] = &entity;
  for (const Entity& entity : b.all()) pairs[detail::number_of(entity.id)][1] = &entity;
  std::string list;
  for (const auto& [number, pair] : pairs) {
    const auto [first, second] = pair;
    const std::string name = std::string(rules.name((first != nullptr ? first : second)->kind)) +
                             " " + std::to_string(number);
    if (first != nullptr && second != nullptr) {
      note_differences(list, rules, name, *first, *second);
    } else {
      note_difference(list, name, first != nullptr ? "live" : "missing",
                      second != nullptr ? "live" : "missing");
    }
  }
  note_difference(list, "entities spawned", std::to_string(a.spawned()),
                  std::to_string(b.spawned()));
  return list;
}

namespace detail {

std::optional<Entity> new_entity(const RuleTables& rules, KindId kind, Vec3 position,
                                 Vec3 velocity) {
  Entity entity{.kind = kind, .position = position, .velocity = velocity};
  if (!is_sane(rules, entity)) return std::nullopt;
  std::ranges::copy(rules.find(kind)->initial, Words::of(entity.fields).begin());
  return entity;
}

bool is_sane(const RuleTables& rules, const Entity& entity) {
  const RuleTables::EntityKind* kind = rules.find(entity.kind);
  return kind != nullptr && within(entity.position, world_range) &&
         within(entity.velocity, speed_range) && entity.age >= 0 &&
         std::ranges::all_of(kind->fields, [&](const FieldInfo& info) {
           return is_finite(info, &Words::of(entity.fields)[info.slot]);
         });
}

void clear_unused(const RuleTables& rules, Entity& entity) {
  std::ranges::fill(
      std::span(Words::of(entity.fields)).subspan(rules.find(entity.kind)->initial.size()), 0);
}

Entity* EntityList::spawn(Entities& list, const Entity& entity) {
  if (!append(list, entity)) return nullptr;
  Entity& added = list.list_[list.count_ - 1];
  added.id = entity_id(list.owner_, ++list.spawned_);
  added.maker = list.owner_;
  return &added;
}

bool EntityList::append(Entities& list, const Entity& entity) {
  if (list.count_ == list.list_.size()) return false;
  list.list_[list.count_++] = entity;
  return true;
}

void EntityList::remove(Entities& list, std::uint32_t indices) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < list.count_; ++i) {
    if ((indices >> i & 1) == 0) list.list_[kept++] = list.list_[i];
  }
  list.count_ = kept;
}

}  // namespace detail
}  // namespace surefoot
