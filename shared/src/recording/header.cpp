#include "shared/src/recording/header.hpp"

#include <algorithm>
#include <array>

#include "proto/recording.pb.h"
#include "shared/src/assets/kinds.hpp"
#include "shared/src/assets/migrate.hpp"
#include "shared/src/core/rule_tables.hpp"
#include "shared/src/core/words.hpp"
#include "shared/src/movement/revision.hpp"
#include "shared/src/recording/packing.hpp"

namespace surefoot::detail {
namespace {

using Header = schema::RecordingHeader;
using Entries = pb::RepeatedPtrField<Header::Entry>;

// Null for an id that is not in use.
Header::Entry* add_entry(Entries& to, std::size_t id, Name name, bool builtin,
                         std::size_t payload_size = 0) {
  if (name.empty()) return nullptr;
  Header::Entry* const entry = to.Add();
  entry->set_name(std::string(plain_name(name)));
  entry->set_id(static_cast<std::uint32_t>(id));
  if (builtin) entry->set_builtin(true);
  if (payload_size > 0) entry->set_payload_size(static_cast<std::uint32_t>(payload_size));
  return entry;
}

template <class ModeOrRequest>
void note_changes(Header::Entry* entry, const ModeOrRequest& rule) {
  if (entry != nullptr && rule.replaced) entry->set_replaced(true);
  if (entry != nullptr && !rule.enabled) entry->set_disabled(true);
}

// Version 0 implied what version 1 states. The numbers are those of the release that wrote it.
Status state_what_was_implied(Header& header) {
  constexpr std::array<std::uint32_t, 4> builtin_words = {23, 5, 38, 0};
  constexpr int builtin_modes = 5;
  if (header.block_words_size() != 0) return Status::error("its header is not of version 0");
  header.set_packed_as_v0(true);
  std::array<std::uint32_t, 4> words{};
  for (Header::Field& field : *header.mutable_fields()) {
    if (field.scope() >= words.size() || field.type() > static_cast<unsigned>(FieldType::vec3)) {
      return Status::error("its list of fields is malformed");
    }
    field.set_builtin(field.slot() < builtin_words[field.scope()]);
    const auto size = static_cast<std::uint32_t>(words_in(static_cast<FieldType>(field.type())));
    words[field.scope()] = std::max(words[field.scope()], field.slot() + size);
  }
  for (const std::uint32_t count : words) header.add_block_words(count);
  for (int id = 0; id < header.modes_v0_size(); ++id) {
    add_entry(*header.mutable_modes(), id, header.modes_v0(id), id < builtin_modes);
  }
  for (int bit = 0; bit < header.buttons_v0_size(); ++bit) {
    add_entry(*header.mutable_buttons(), bit, header.buttons_v0(bit), bit < 2 || bit == 4);
  }
  for (int id = 0; id < header.requests_v0_size(); ++id) {
    const auto& kind = header.requests_v0(id);
    add_entry(*header.mutable_requests(), id, kind.name(), id == 0, kind.payload_size());
  }
  header.clear_modes_v0();
  header.clear_buttons_v0();
  header.clear_requests_v0();
  return {};
}

Feature recording_feature() {
  return {.guid = "8e42b6d1-f0375c9a-4d18e7a3-62cb059f",
          .name = "Recording",
          .type = Header::descriptor(),
          .steps = {first_version, migration_step(state_what_was_implied)}};
}

void describe_field(const FieldInfo& info, Header::Field& field) {
  field.set_name(std::string(plain_name(info.name)));
  field.set_type(static_cast<std::uint32_t>(info.type));
  field.set_slot(info.slot);
}

void describe_fields(const Rules& rules, Header& header) {
  for (const Scope scope : recorded_scopes) {
    header.add_block_words(static_cast<std::uint32_t>(used_words(rules, scope)));
    for (const FieldInfo& info : rules.fields(scope)) {
      Header::Field& field = *header.add_fields();
      describe_field(info, field);
      field.set_scope(static_cast<std::uint32_t>(scope));
      field.set_builtin(info.slot < RuleTables::of(rules).builtin_fields[index_of(scope)].words);
    }
  }
}

void describe_names(const RuleTables& tables, Header& header) {
  for (std::size_t id = 0; id < tables.modes.size(); ++id) {
    const auto& mode = tables.modes[id];
    note_changes(add_entry(*header.mutable_modes(), id, mode.name, !mode_ids.game.holds(id)), mode);
  }
  for (std::size_t bit = 0; bit < tables.flags.size(); ++bit) {
    add_entry(*header.mutable_buttons(), bit, tables.flags[bit], !flag_bits.game.holds(bit));
  }
  for (std::size_t id = 0; id < tables.requests.size(); ++id) {
    const auto& kind = tables.requests[id];
    note_changes(add_entry(*header.mutable_requests(), id, kind.name, !request_ids.game.holds(id),
                           kind.payload_size),
                 kind);
  }
  for (std::size_t id = 0; id < tables.effects.size(); ++id) {
    const auto& kind = tables.effects[id];
    add_entry(*header.mutable_effects(), id, kind.name, !effect_ids.game.holds(id),
              kind.payload_size);
  }
}

void describe_kinds(const RuleTables& tables, Header& header) {
  for (std::size_t id = 0; id < tables.kinds.size(); ++id) {
    Header::Kind& kind = *header.add_kinds();
    kind.set_name(tables.kinds[id].name);
    kind.set_id(static_cast<std::uint32_t>(id));
    kind.set_words(static_cast<std::uint32_t>(tables.kinds[id].initial.size()));
    for (const FieldInfo& info : tables.kinds[id].fields) describe_field(info, *kind.add_fields());
  }
}

void describe_format(const Rules& rules, Header& header) {
  add_stamp(recording_feature(), header);
  // The level's version is here too, so that a reader that is too old says so at the start.
  add_stamp(level_feature(), header);
  header.set_movement_revision(movement_revision);
  for (const PartKind& kind : part_kinds) {
    if (kind.needs_kinds && !has_entities(rules)) continue;
    Header::Part& part = *header.add_parts();
    part.set_name(kind.name);
    part.set_tag(static_cast<std::uint32_t>(kind.tag));
    part.set_affects_moves(kind.affects_moves);
  }
  for (std::size_t bit = 0; bit < cause_kinds.size(); ++bit) {
    add_entry(*header.mutable_causes(), bit, cause_kinds[bit].name, true);
  }
}

}  // namespace

Header describe(const Rules& rules) {
  Header header;
  describe_format(rules, header);
  describe_fields(rules, header);
  describe_names(RuleTables::of(rules), header);
  describe_kinds(RuleTables::of(rules), header);
  header.set_hooks(static_cast<std::uint32_t>(RuleTables::of(rules).game_hooks()));
  return header;
}

Status upgrade(Header& header) {
  AssetRegistry registry = builtin_registry();
  if (Status status = registry.add(recording_feature()); !status) return status;
  // A later release may add members without a new version.
  header.DiscardUnknownFields();
  return migrate(registry, header).status();
}

}  // namespace surefoot::detail
