#include "tools/bindings/c/fields.hpp"

#include "tools/bindings/c/convert.hpp"

namespace surefoot::c {
namespace {

template <class T, Scope S>
constexpr FieldRef ref_to(Field<T, S> field) {
  return {S, detail::field_type<T>(), field.slot};
}

// In the order of the SF_FIELD_ constants, which so stay put when a block is laid out anew.
constexpr std::array numbered_fields = {
    ref_to(field::position),  ref_to(field::velocity),    ref_to(field::mode),
    ref_to(field::stance),    ref_to(field::crouch_wish), ref_to(field::last_buttons),
    ref_to(field::base),      ref_to(field::spawn_point), ref_to(field::spawn_yaw),
    ref_to(field::teleports), ref_to(field::facing_yaw),  ref_to(field::facing_pitch),
    ref_to(field::forward),   ref_to(field::right),       ref_to(field::yaw),
    ref_to(field::pitch),     ref_to(field::buttons)};
static_assert(numbered_fields.size() == SF_FIELD_BUTTONS);

// Any other handle has this in its top 4 bits, then 4 of scope, 4 of type, 10 of kind and 10 of
// slot.
constexpr sf_field encoded_field = 5;

const char* type_name(FieldType type) {
  static constexpr std::array names = {"a bool", "an int32", "an int64", "a float", "a vec3"};
  return names[static_cast<std::size_t>(type)];
}

}  // namespace

sf_field to_c(const FieldRef& field) {
  const auto* numbered = std::ranges::find(numbered_fields, field);
  if (numbered != numbered_fields.end()) {
    return static_cast<sf_field>(numbered - numbered_fields.begin()) + 1;
  }
  return encoded_field << 28 | number(field.scope) << 24 | number(field.type) << 20 |
         number(field.kind) << 10 | field.slot;
}

Scope scope_of(std::int32_t scope) { return enum_of(scope, Scope::entity, "a scope"); }

const char* scope_name(Scope scope) {
  return scope == Scope::entity ? "entity" : detail::scope_names[static_cast<std::size_t>(scope)];
}

FieldTable::FieldTable(const Rules& rules) {
  for (int scope = 0; scope < number(Scope::entity); ++scope) {
    add(Scope{scope}, {}, rules.fields(Scope{scope}));
  }
  for (std::int32_t kind = 0; !rules.name(KindId{kind}).empty(); ++kind) {
    add(Scope::entity, KindId{kind}, rules.fields_of(KindId{kind}));
  }
}

void FieldTable::add(Scope scope, KindId kind, std::span<const FieldInfo> fields) {
  Entries& entries = blocks_.emplace_back();
  for (const FieldInfo& info : fields) {
    entries.resize(std::max<std::size_t>(entries.size(), info.slot + 1));
    entries[info.slot] = {info.type, info.name};
    const sf_field field = to_c(FieldRef{scope, info.type, info.slot, kind});
    layout_ = layout_ * 31 + (std::hash<Name>()(info.name) ^ static_cast<std::size_t>(field));
  }
}

const FieldTable::Entry* FieldTable::entry(const FieldRef& field) const {
  if (field.scope > Scope::entity || (field.scope != Scope::entity && field.kind != KindId{})) {
    return nullptr;
  }
  const std::size_t block = static_cast<std::size_t>(field.scope) + number(field.kind);
  if (block >= blocks_.size() || field.slot >= blocks_[block].size()) return nullptr;
  const Entry& found = blocks_[block][field.slot];
  return found.name.empty() ? nullptr : &found;
}

FieldRef FieldTable::find(sf_field field) const {
  if (field >= 1 && field <= count_of(numbered_fields)) return numbered_fields[field - 1];
  const FieldRef named{Scope{field >> 24 & 0xf}, FieldType{field >> 20 & 0xf},
                       static_cast<std::uint16_t>(field & 0x3ff), KindId{field >> 10 & 0x3ff}};
  const Entry* found = field >> 28 == encoded_field ? entry(named) : nullptr;
  require(found != nullptr && found->type == named.type,
          "the sf_field handle names no field of these rules", SF_INVALID_HANDLE);
  return named;
}

FieldRef FieldTable::find(sf_field field, FieldType type) const {
  const FieldRef found = find(field);
  if (found.type == type) return found;
  fail(SF_WRONG_TYPE,
       entry(found)->name + " is " + type_name(found.type) + ", not " + type_name(type));
}

}  // namespace surefoot::c
