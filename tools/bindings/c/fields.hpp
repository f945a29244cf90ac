// Field handles, and which of them a rule set has.
#pragma once

#include <array>
#include <vector>

#include "shared/src/core/rule_tables.hpp"
#include "tools/bindings/c/structs.hpp"

namespace surefoot::c {

/// What an `sf_field` says.
struct FieldRef {
  Scope scope = Scope::state;
  FieldType type = FieldType::int32;
  std::uint16_t slot = 0;
  KindId kind{};  // for an entity's field
  friend bool operator==(const FieldRef&, const FieldRef&) = default;
};

sf_field to_c(const FieldRef& field);

inline constexpr std::size_t scope_count = detail::block_room.size();

Scope scope_of(std::int32_t scope);
const char* scope_name(Scope scope);

/// Calls `use` with a zero of the field's C++ type.
template <class Use>
auto with_type(FieldType type, const Use& use) {
  if (type == FieldType::boolean) return use(false);
  if (type == FieldType::int32) return use(std::int32_t{});
  if (type == FieldType::int64) return use(std::int64_t{});
  return type == FieldType::real ? use(0.0F) : use(Vec3{});
}

/// Calls `use` with the scope as a constant.
template <class Use>
auto with_scope(Scope scope, const Use& use) {
  using enum Scope;
  if (scope == state) return use(std::integral_constant<Scope, state>());
  if (scope == input) return use(std::integral_constant<Scope, input>());
  if (scope == tuning) return use(std::integral_constant<Scope, tuning>());
  if (scope == world) return use(std::integral_constant<Scope, world>());
  if (scope == server) return use(std::integral_constant<Scope, server>());
  return use(std::integral_constant<Scope, entity>());
}

/// The fields of some rules, for checking handles quickly.
class FieldTable {
 public:
  explicit FieldTable(const Rules& rules);

  /// Throws unless the handle names one of these fields.
  FieldRef find(sf_field field) const;
  /// Throws unless it has this type, too.
  FieldRef find(sf_field field, FieldType type) const;
  /// The same for all rules whose fields have the same names, types and places.
  std::size_t layout() const { return layout_; }

 private:
  struct Entry {
    FieldType type = FieldType::int32;
    std::string name;  // empty where no field starts
  };
  using Entries = std::vector<Entry>;  // by slot
  void add(Scope scope, KindId kind, std::span<const FieldInfo> fields);
  /// Null if no field starts there.
  const Entry* entry(const FieldRef& field) const;

  std::vector<Entries> blocks_;  // each scope's, and in place of the entities' one for each kind
  std::size_t layout_ = 0;
};

}  // namespace surefoot::c
