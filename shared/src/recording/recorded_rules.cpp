#include "shared/src/recording/recorded_rules.hpp"

#include <algorithm>
#include <bit>

#include "proto/recording.pb.h"
#include "shared/src/core/rule_tables.hpp"
#include "shared/src/files/files.hpp"

namespace surefoot::detail {
namespace {

constexpr int max_recorded_names = 1024;
constexpr Hook does_nothing{[](Step&, const void*) noexcept {}};

template <Scope S>
void add_field_to(Rules& rules, Name name, FieldType type) {
  if (type == FieldType::boolean) rules.add<bool, S>({name});
  if (type == FieldType::int32) rules.add<std::int32_t, S>({name});
  if (type == FieldType::int64) rules.add<std::int64_t, S>({name});
  if (type == FieldType::real) rules.add<float, S>({name});
  if (type == FieldType::vec3) rules.add<Vec3, S>({name});
}

constexpr std::array add_field_by_scope = {add_field_to<Scope::state>, add_field_to<Scope::input>,
                                           add_field_to<Scope::tuning>, add_field_to<Scope::world>};

const FieldInfo* find_info(const Rules& rules, Scope scope, Name name, FieldType type) {
  for (const FieldInfo& info : rules.fields(scope)) {
    if (info.name == name && info.type == type) return &info;
  }
  return nullptr;
}

std::string first_not_in(const schema::RecordingHeader& ours,
                         const schema::RecordingHeader& theirs) {
  for (const auto& field : ours.fields()) {
    if (std::none_of(theirs.fields().begin(), theirs.fields().end(), [&](const auto& other) {
          return other.name() == field.name() && other.scope() == field.scope();
        })) {
      return "these rules have the field " + field.name() + ", and the recording does not";
    }
  }
  if (ours.hooks() == theirs.hooks()) return "";
  return "it was made with " + std::to_string(theirs.hooks()) + " hooks, and these rules have " +
         std::to_string(ours.hooks());
}

}  // namespace

void describe_rules(const Rules& rules, schema::RecordingHeader& header) {
  const RuleTables& tables = RuleTables::of(rules);
  for (std::uint32_t scope = 0; scope < tables.fields.size(); ++scope) {
    for (const FieldInfo& info : tables.fields[scope]) {
      auto& field = *header.add_fields();
      field.set_name(info.name);
      field.set_scope(scope);
      field.set_type(static_cast<std::uint32_t>(info.type));
      field.set_slot(info.slot);
    }
  }
  for (const auto& mode : tables.modes) header.add_modes(mode.name);
  for (const auto& flag : tables.flags) header.add_flags(flag);
  for (const auto& kind : tables.requests) {
    auto& request = *header.add_requests();
    request.set_name(kind.name);
    request.set_payload_size(static_cast<std::uint32_t>(kind.payload_size));
  }
  for (const auto& phase : tables.hooks) {
    header.set_hooks(header.hooks() + static_cast<std::uint32_t>(phase.size()));
  }
}

Result<RecordedRules> RecordedRules::match(const schema::RecordingHeader& header,
                                           const Rules& present) {
  RecordedRules matched;
  matched.rules_ = present;
  if (std::max({header.fields_size(), header.modes_size(), header.requests_size()}) >
          max_recorded_names ||
      header.flags_size() > 32 || !matched.match_fields(header)) {
    return Status::error("its list of rules is malformed");
  }
  matched.match_names(header);
  if (matched.difference_.empty()) {
    schema::RecordingHeader ours;
    describe_rules(present, ours);
    matched.difference_ = first_not_in(ours, header);
  }
  return matched;
}

void RecordedRules::lacks(const char* what, Name name) {
  if (!difference_.empty()) return;
  difference_ =
      std::string("it has the ") + what + " " + printable(name, 60) + ", and these rules do not";
}

bool RecordedRules::match_fields(const schema::RecordingHeader& header) {
  for (const auto& field : header.fields()) {
    if (field.scope() > 3 || field.type() > static_cast<unsigned>(FieldType::vec3)) return false;
    const auto scope = static_cast<Scope>(field.scope());
    const auto type = static_cast<FieldType>(field.type());
    const std::size_t end = std::size_t{field.slot()} + words_in(type);
    if (end > block_words(scope)) return false;
    sizes_[scope] = std::max(sizes_[scope], end);

    if (find_info(rules_, scope, field.name(), type) == nullptr) {
      lacks("field", field.name());
      add_field_by_scope[field.scope()](rules_, field.name(), type);
    }
    const FieldInfo* info = find_info(rules_, scope, field.name(), type);
    for (std::size_t i = 0; info != nullptr && i < words_in(type); ++i) {
      copies_[field.scope()].push_back({static_cast<std::uint16_t>(field.slot() + i),
                                        static_cast<std::uint16_t>(info->slot + i)});
    }
  }
  return true;
}

void RecordedRules::match_names(const schema::RecordingHeader& header) {
  for (const std::string& name : header.modes()) {
    const auto& known = RuleTables::of(rules_).modes;
    const auto same = std::find_if(known.begin(), known.end(),
                                   [&](const auto& mode) { return mode.name == name; });
    if (same == known.end()) lacks("mode", name);
    modes_.push_back(same != known.end() ? static_cast<ModeId>(same - known.begin())
                                         : rules_.add_mode({.name = name, .run = does_nothing}));
  }
  for (const auto& kind : header.requests()) {
    const auto known = rules_.find_request(kind.name());
    if (!known) lacks("request", kind.name());
    requests_.push_back(known ? *known
                              : rules_.add_request(kind.name(), kind.payload_size(), does_nothing));
  }
  for (int bit = 0; bit < header.flags_size(); ++bit) {
    const std::string& name = header.flags(bit);
    if (name.empty()) continue;
    const auto known = rules_.find_flag(name);
    if (!known) lacks("button", name);
    flags_[bit] = known ? *known : rules_.add_flag(name);
  }
}

std::int32_t RecordedRules::buttons(std::int32_t recorded) const {
  std::uint32_t now = 0;
  for (auto left = static_cast<std::uint32_t>(recorded); left != 0; left &= left - 1) {
    now |= static_cast<std::uint32_t>(flags_[std::countr_zero(left)]);
  }
  return static_cast<std::int32_t>(now);
}

void RecordedRules::convert(const RecordedBlock& block, State& state) const {
  copy_words(block, state);
  const auto mode = static_cast<std::uint32_t>(state.get(field::mode));
  state.set(field::mode, mode < modes_.size() ? modes_[mode] : ModeId{-1});
  state.set(field::last_buttons, buttons(state.get(field::last_buttons)));
}

void RecordedRules::convert(const RecordedBlock& block, Input& input) const {
  copy_words(block, input);
  input.set(field::buttons, buttons(input.get(field::buttons)));
}

RequestId RecordedRules::request(std::uint64_t recorded) const {
  return recorded < requests_.size() ? requests_[recorded] : RequestId{-1};
}

}  // namespace surefoot::detail
