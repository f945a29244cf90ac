#include "shared/src/sim/entity_values.hpp"

#include <cstddef>

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {
namespace {

/// An entity's position, velocity, age and declared fields, which lie together.
template <class ByteSpan>
ByteSpan changing_part(const Rules& rules, KindId kind, ByteSpan entity) {
  constexpr std::size_t start = offsetof(Entity, position);
  return entity.subspan(start, offsetof(Entity, fields) - start +
                                   4 * RuleTables::of(rules).find(kind)->initial.size());
}

/// Its number and its kind.
constexpr std::size_t entity_header_size = 4 + 1;

}  // namespace

void pack(const Rules& rules, const Entities& entities, std::string& bytes) {
  bytes.clear();
  for (const Entity& entity : entities.all()) {
    bytes += text_in(bytes_of(number_of(entity.id)));
    bytes += static_cast<char>(entity.kind);
    bytes += text_in(changing_part(rules, entity.kind, bytes_of(entity)));
  }
}

bool unpack(const Rules& rules, Name bytes, std::uint32_t spawned, Entities& entities) {
  const RuleTables& tables = RuleTables::of(rules);
  const CharacterId owner = EntityList::owner(entities);
  EntityList::go_back(entities, {0, spawned});
  std::uint32_t last = 0;
  for (Bytes in = bytes_in(bytes); !in.empty();) {
    if (in.size() < entity_header_size) return false;
    const auto number = from_bytes<std::uint32_t>(in.first(4));
    Entity entity{entity_id(owner, number), static_cast<KindId>(in[4]), owner};
    in = in.subspan(entity_header_size);
    if (number <= last || number > spawned || tables.find(entity.kind) == nullptr) return false;
    last = number;
    const auto part = changing_part(
        rules, entity.kind, std::span<std::byte>(std::as_writable_bytes(std::span(&entity, 1))));
    if (in.size() < part.size()) return false;
    std::ranges::copy(in.first(part.size()), part.begin());
    in = in.subspan(part.size());
    if (!is_sane(tables, entity) || !EntityList::append(entities, entity)) return false;
  }
  return true;
}

std::uint32_t checksum(const Rules& rules, const Entities& entities) {
  std::uint64_t sum = entities.spawned();
  for (const Entity& entity : entities.all()) {
    sum = checksum_with(checksum_with(sum, number_of(entity.id)),
                        static_cast<std::uint32_t>(entity.kind));
    const Bytes part = changing_part(rules, entity.kind, bytes_of(entity));
    for (std::size_t at = 0; at < part.size(); at += 4)
      sum = checksum_with(sum, from_bytes<std::uint32_t>(part.subspan(at, 4)));
  }
  return static_cast<std::uint32_t>(mix(sum));
}

}  // namespace surefoot::detail
