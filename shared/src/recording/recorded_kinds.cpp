#include "shared/src/recording/recorded_kinds.hpp"

#include <algorithm>

#include "proto/recording.pb.h"
#include "shared/src/core/words.hpp"
#include "shared/src/files/files.hpp"

namespace surefoot::detail {
namespace {

using RecordedField = schema::RecordingHeader::Field;

// These keep a malformed header from taking long or claiming much memory.
constexpr int max_recorded_kinds = 4096;
constexpr std::uint32_t max_recorded_kind_words = 1024;

bool is_same_field(const FieldInfo& info, const RecordedField& field) {
  return info.name == field.name() && static_cast<std::uint32_t>(info.type) == field.type();
}

// Gives the field's slot, which is the spare one if it cannot be added.
std::uint16_t add_field_to_kind(Rules& rules, KindId kind, Name name, FieldType type) {
  if (type == FieldType::boolean) return rules.add_to<bool>(kind, {name}).slot;
  if (type == FieldType::int32) return rules.add_to<std::int32_t>(kind, {name}).slot;
  if (type == FieldType::int64) return rules.add_to<std::int64_t>(kind, {name}).slot;
  if (type == FieldType::real) return rules.add_to<float>(kind, {name}).slot;
  return rules.add_to<Vec3>(kind, {name}).slot;
}

// What only one of the two has; empty if they have the same fields, in whatever order.
std::string field_difference(const schema::RecordingHeader::Kind& recorded,
                             std::span<const FieldInfo> ours) {
  const std::string of_kind = " of " + printable(recorded.name(), 60);
  for (const RecordedField& field : recorded.fields()) {
    if (std::ranges::none_of(ours, [&](const auto& info) { return is_same_field(info, field); }))
      return "it has the field " + printable(field.name(), 60) + of_kind +
             ", and these rules do not";
  }
  for (const FieldInfo& info : ours) {
    if (std::none_of(recorded.fields().begin(), recorded.fields().end(),
                     [&](const auto& field) { return is_same_field(info, field); }))
      return "these rules have the field " + info.name + of_kind + ", and the recording does not";
  }
  return {};
}

// False if the field lies outside its kind.
bool place_field(const RecordedField& field, Rules& rules, RecordedKinds::Kind& kind) {
  if (field.type() > static_cast<unsigned>(FieldType::vec3)) return true;
  const auto type = static_cast<FieldType>(field.type());
  if (std::uint64_t{field.slot()} + words_in(type) > kind.slots.size()) return false;
  const std::span<const FieldInfo> ours = rules.fields_of(kind.id);
  const auto same =
      std::ranges::find_if(ours, [&](const auto& info) { return is_same_field(info, field); });
  const std::size_t slot =
      same != ours.end() ? same->slot : add_field_to_kind(rules, kind.id, field.name(), type);
  if (slot == spare_slot(Scope::entity)) return true;
  for (std::size_t i = 0; i < words_in(type); ++i) {
    kind.slots[field.slot() + i] = static_cast<std::uint16_t>(slot + i);
    Words::of(kind.blank)[slot + i] = 0;
  }
  return true;
}

}  // namespace

bool RecordedKinds::match(const schema::RecordingHeader& header, Rules& rules) {
  if (header.kinds_size() > max_recorded_kinds) return false;
  for (const auto& recorded : header.kinds()) {
    if (recorded.words() > max_recorded_kind_words) return false;
    const std::optional<KindId> same = rules.find_kind(recorded.name());
    Kind kind{same ? *same : rules.add_kind({recorded.name()}),
              std::vector<std::uint16_t>(recorded.words(), no_slot),
              {}};
    if (same) {
      note(field_difference(recorded, rules.fields_of(kind.id)));
      std::ranges::copy(RuleTables::of(rules).find(kind.id)->initial,
                        Words::of(kind.blank).begin());
    } else {
      note("it has the kind " + printable(recorded.name(), 60) + ", and these rules do not");
    }
    for (const RecordedField& field : recorded.fields()) {
      if (!place_field(field, rules, kind)) return false;
    }
    kinds_[recorded.id()] = std::move(kind);
  }
  return true;
}

const RecordedKinds::Kind* RecordedKinds::find(std::uint32_t recorded) const {
  const auto found = kinds_.find(recorded);
  return found != kinds_.end() ? &found->second : nullptr;
}

void RecordedKinds::note(const std::string& difference) {
  if (difference_.empty()) difference_ = difference;
}

}  // namespace surefoot::detail
