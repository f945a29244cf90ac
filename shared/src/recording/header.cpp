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

void add_entry(Entries& to, std::size_t id, const std::string& name, bool builtin,
               std::size_t payload_size = 0) {
  if (name.empty()) return;
  Header::Entry& entry = *to.Add();
  entry.set_name(name);
  entry.set_id(static_cast<std::uint32_t>(id));
  if (builtin) entry.set_builtin(true);
  if (payload_size > 0) entry.set_payload_size(static_cast<std::uint32_t>(payload_size));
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

std::size_t hook_count(const Rules& rules) {
  std::size_t count = 0;
  for (const auto& phase : RuleTables::of(rules).hooks) count += phase.size();
  return count;
}

void describe_fields(const Rules& rules, const Rules& builtins, Header& header) {
  for (const Scope scope : recorded_scopes) {
    header.add_block_words(static_cast<std::uint32_t>(recorded_words(rules, scope)));
    const auto builtin = builtins.fields(scope);
    for (const FieldInfo& info : rules.fields(scope)) {
      Header::Field& field = *header.add_fields();
      field.set_name(info.name);
      field.set_scope(static_cast<std::uint32_t>(scope));
      field.set_type(static_cast<std::uint32_t>(info.type));
      field.set_slot(info.slot);
      field.set_builtin(std::any_of(builtin.begin(), builtin.end(), [&](const FieldInfo& other) {
        return other.slot == info.slot;
      }));
    }
  }
}

void describe_names(const Rules& rules, const Rules& builtins, Header& header) {
  const RuleTables& tables = RuleTables::of(rules);
  for (std::size_t id = 0; id < tables.modes.size(); ++id) {
    add_entry(*header.mutable_modes(), id, tables.modes[id].name,
              !builtins.name(static_cast<ModeId>(id)).empty());
  }
  for (std::size_t bit = 0; bit < tables.flags.size(); ++bit) {
    add_entry(*header.mutable_buttons(), bit, tables.flags[bit],
              !builtins.name(static_cast<Flag>(1U << bit)).empty());
  }
  for (std::size_t id = 0; id < tables.requests.size(); ++id) {
    add_entry(*header.mutable_requests(), id, tables.requests[id].name,
              !builtins.name(static_cast<RequestId>(id)).empty(), tables.requests[id].payload_size);
  }
}

void describe_format(Header& header) {
  add_stamp(recording_feature(), header);
  // The level's version is here too, so that a reader that is too old says so at the start.
  add_stamp(level_feature(), header);
  header.set_movement_revision(movement_revision);
  for (const PartKind& kind : part_kinds) {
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

std::size_t recorded_words(const Rules& rules, Scope scope) {
  std::size_t words = 0;
  for (const FieldInfo& info : rules.fields(scope)) {
    words = std::max(words, info.slot + words_in(info.type));
  }
  return words;
}

Header describe(const Rules& rules) {
  const Rules builtins;
  Header header;
  describe_format(header);
  describe_fields(rules, builtins, header);
  describe_names(rules, builtins, header);
  header.set_hooks(static_cast<std::uint32_t>(hook_count(rules) - hook_count(builtins)));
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
