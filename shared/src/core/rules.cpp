// Adding to a rule set, and looking things up in it.
#include "surefoot/rules.hpp"

#include <algorithm>
#include <bit>

#include "shared/src/core/declaration.hpp"
#include "shared/src/core/field_values.hpp"
#include "shared/src/core/rule_tables.hpp"
#include "shared/src/core/words.hpp"

namespace surefoot {
namespace {

using detail::Author;
using detail::Declaration;
using detail::index_of_name;
using detail::RuleTables;

template <class List, class Id>
Name name_at(const List& list, Id id) {
  const auto index = static_cast<std::size_t>(id);
  return index < list.size() ? Name(detail::name_of(list[index])) : Name{};
}

template <class Id, class List>
std::optional<Id> id_of(const List& list, Name name) {
  const auto index = index_of_name(list, name);
  return index ? std::optional(static_cast<Id>(*index)) : std::nullopt;
}

template <class Entry>
Entry& entry_at(std::vector<Entry>& list, std::size_t id) {
  list.resize(std::max(list.size(), id + 1));
  return list[id];
}

std::size_t shown_words(const RuleTables& tables) {
  std::size_t words = 0;
  for (const auto& fields : tables.fields) {
    for (const FieldInfo& info : fields) words += info.shown ? detail::words_in(info.type) : 0;
  }
  return words;
}

/// The word at which the present author's room in a scope ends.
std::size_t end_of_room(const RuleTables& tables, std::size_t scope) {
  const detail::BlockRoom room = detail::block_room[scope];
  return tables.author == Author::game ? tables.builtin_fields[scope].words + room.game
                                       : room.builtin;
}

void check_options(Declaration& declaration, const RuleTables& tables, Scope scope,
                   const FieldInfo& info) {
  declaration.require(
      !info.shown || scope == Scope::state || scope == Scope::server || scope == Scope::entity,
      "only a state or server field can be shown; clear `shown`");
  declaration.require(
      !info.shown || scope == Scope::entity ||
          shown_words(tables) + detail::words_in(info.type) <= detail::max_shown_words,
      "too many shown fields: they take at most " + std::to_string(4 * detail::max_shown_words) +
          " bytes; show fewer",
      StatusCode::limit);
  declaration.require(!info.blended || (info.shown && detail::holds_floats(info)),
                      "only a shown float or Vec3 can be blended; clear `blended`");
  declaration.require(!info.release_when_filled || scope == Scope::input,
                      "only an input field can be released; clear `release_when_filled`");
}

FieldInfo info_of(const FieldDef& def, FieldType type, std::size_t slot) {
  return {.name = std::string(def.name),
          .type = type,
          .slot = static_cast<std::uint16_t>(slot),
          .shown = def.shown,
          .min = def.min,
          .max = def.max,
          .release_when_filled = def.release_when_filled,
          .blended = def.blended};
}

void check_range(Declaration& declaration, const FieldInfo& info, const std::uint32_t* initial) {
  declaration.require(info.min <= info.max, "give a range whose min is at most its max");
  declaration.require(detail::in_range(info, initial),
                      "give an initial value that is finite and within its range");
}

void check_payload(Declaration& declaration, std::size_t size) {
  declaration.require(size <= max_payload,
                      "its payload of " + std::to_string(size) +
                          " bytes is over the limit of 32; send less, or use a game message",
                      StatusCode::limit);
}

}  // namespace

Rules::Rules(const Rules& other) : tables_(std::make_unique<RuleTables>(*other.tables_)) {}

Rules& Rules::operator=(const Rules& other) {
  if (this != &other) *tables_ = *other.tables_;
  return *this;
}

Rules::~Rules() = default;

Status Rules::status() const { return tables_->status; }

std::uint16_t Rules::add_field(Scope scope, FieldType type, const FieldDef& def,
                               const void* initial) {
  const auto index = static_cast<std::size_t>(scope);
  auto& fields = tables_->fields[index];
  auto& words = tables_->initial[index];
  const std::size_t size = detail::words_in(type);
  std::array<std::uint32_t, 3> value{};
  std::memcpy(value.data(), initial, size * sizeof value[0]);
  FieldInfo info = info_of(def, type, words.size());

  Declaration declaration(*tables_, std::string("add the ") + detail::scope_names[index] + " field",
                          def.name);
  declaration.claim_name(fields, tables_->builtin_fields[index].later);
  declaration.require(words.size() + size <= end_of_room(*tables_, index),
                      "too many fields: the scope is full; remove one, or pack bools into an int32",
                      StatusCode::limit);
  check_options(declaration, *tables_, scope, info);
  check_range(declaration, info, value.data());
  if (!declaration.ok()) return detail::spare_slot(scope);

  if (scope == Scope::state && detail::holds_floats(info) &&
      tables_->author != Author::first_release) {
    for (std::size_t i = 0; i < size; ++i) {
      tables_->state_floats.push_back(static_cast<std::uint16_t>(info.slot + i));
    }
  }
  words.insert(words.end(), value.begin(), value.begin() + size);
  fields.push_back(std::move(info));
  return fields.back().slot;
}

KindId Rules::add_kind(const KindDef& def) {
  Declaration declaration(*tables_, "add the kind", def.name);
  const std::size_t id = declaration.claim_id(tables_->kinds, detail::kind_ids, "kinds of entity");
  if (!declaration.ok()) return KindId{-1};
  entry_at(tables_->kinds, id) = {std::string(def.name), def.run};
  return static_cast<KindId>(id);
}

std::uint16_t Rules::add_entity_field(KindId kind, FieldType type, const FieldDef& def,
                                      const void* initial) {
  constexpr std::uint16_t no_slot = detail::spare_slot(Scope::entity);
  Declaration declaration(*tables_, "add the entity field", def.name);
  declaration.require(tables_->find(kind) != nullptr, "use a kind from add_kind");
  if (!declaration.ok()) return no_slot;

  RuleTables::EntityKind& entry = tables_->kinds[static_cast<std::size_t>(kind)];
  const std::size_t size = detail::words_in(type);
  std::array<std::uint32_t, 3> value{};
  std::memcpy(value.data(), initial, size * sizeof value[0]);
  FieldInfo info = info_of(def, type, entry.initial.size());
  declaration.claim_name(entry.fields, {});
  declaration.require(
      entry.initial.size() + size <= no_slot,
      "too many fields: a kind has 64 bytes; remove one, or pack bools into an int32",
      StatusCode::limit);
  check_options(declaration, *tables_, Scope::entity, info);
  check_range(declaration, info, value.data());
  if (!declaration.ok()) return no_slot;
  entry.initial.insert(entry.initial.end(), value.begin(), value.begin() + size);
  entry.fields.push_back(std::move(info));
  return entry.fields.back().slot;
}

Flag Rules::add_flag(Name name) {
  Declaration declaration(*tables_, "add the button", name);
  const std::size_t bit = declaration.claim_id(tables_->flags, detail::flag_bits, "buttons",
                                               "use an input field for the rest");
  if (!declaration.ok()) return Flag{0};
  tables_->flags[bit] = name;
  return Flag{1U << bit};
}

ModeId Rules::add_mode(const ModeDef& def) {
  Declaration declaration(*tables_, "add the mode", def.name);
  const std::size_t id = declaration.claim_id(tables_->modes, detail::mode_ids, "modes");
  if (!declaration.ok()) return ModeId{-1};
  entry_at(tables_->modes, id) = {.name = std::string(def.name),
                                  .grounded = def.grounded,
                                  .enabled = true,
                                  .enter = def.enter,
                                  .run = def.run,
                                  .exit = def.exit};
  return static_cast<ModeId>(id);
}

RequestId Rules::add_request(Name name, std::size_t payload_size, Hook on_request) {
  Declaration declaration(*tables_, "add the request", name);
  const std::size_t id = declaration.claim_id(tables_->requests, detail::request_ids, "requests");
  check_payload(declaration, payload_size);
  if (!declaration.ok()) return RequestId{-1};
  entry_at(tables_->requests, id) = {
      .name = std::string(name), .payload_size = payload_size, .enabled = true, .hook = on_request};
  return static_cast<RequestId>(id);
}

EffectId Rules::add_effect(Name name, std::size_t payload_size, Hook on_effect) {
  Declaration declaration(*tables_, "add the effect", name);
  const std::size_t id = declaration.claim_id(tables_->effects, detail::effect_ids, "effects");
  check_payload(declaration, payload_size);
  if (!declaration.ok()) return EffectId{-1};
  entry_at(tables_->effects, id) = {std::string(name), payload_size, on_effect};
  return static_cast<EffectId>(id);
}

EventId Rules::add_event(Name name) {
  Declaration declaration(*tables_, "add the event", name);
  const std::size_t id = declaration.claim_id(tables_->events, detail::event_ids, "events");
  if (!declaration.ok()) return EventId{-1};
  entry_at(tables_->events, id) = std::string(name);
  return static_cast<EventId>(id);
}

void Rules::add_hook(Phase phase, Hook on_move) {
  const auto index = static_cast<std::size_t>(phase);
  if (index < tables_->hooks.size()) {
    tables_->hooks[index].push_back(on_move);
  } else if (tables_->status) {
    tables_->status = Status::error(StatusCode::invalid_argument,
                                    "cannot add the hook: use one of the values of Phase");
  }
}

void Rules::copy_initial(Scope scope, void* values) const {
  if (scope == Scope::entity) return;
  const auto& words = tables_->initial[static_cast<std::size_t>(scope)];
  if (!words.empty()) std::memcpy(values, words.data(), words.size() * sizeof words[0]);
}

std::span<const FieldInfo> Rules::fields(Scope scope) const {
  if (scope == Scope::entity) return {};
  return tables_->fields[static_cast<std::size_t>(scope)];
}

std::span<const FieldInfo> Rules::fields_of(KindId kind) const {
  const RuleTables::EntityKind* entry = tables_->find(kind);
  return entry != nullptr ? std::span(entry->fields) : std::span<const FieldInfo>();
}

std::optional<Flag> Rules::find_flag(Name name) const {
  const auto bit = index_of_name(tables_->flags, name);
  return bit ? std::optional(Flag{1U << *bit}) : std::nullopt;
}

std::optional<RequestId> Rules::find_request(Name name) const {
  return id_of<RequestId>(tables_->requests, name);
}

std::optional<EffectId> Rules::find_effect(Name name) const {
  return id_of<EffectId>(tables_->effects, name);
}

std::optional<KindId> Rules::find_kind(Name name) const {
  return id_of<KindId>(tables_->kinds, name);
}

Name Rules::name(KindId id) const { return name_at(tables_->kinds, id); }

Name Rules::name(ModeId id) const { return name_at(tables_->modes, id); }

Name Rules::name(RequestId id) const { return name_at(tables_->requests, id); }

Name Rules::name(EventId id) const { return name_at(tables_->events, id); }

Name Rules::name(EffectId id) const { return name_at(tables_->effects, id); }

Name Rules::name(Flag id) const {
  const auto bits = static_cast<std::uint32_t>(id);
  return std::has_single_bit(bits) ? name_at(tables_->flags, std::countr_zero(bits)) : Name{};
}

}  // namespace surefoot
