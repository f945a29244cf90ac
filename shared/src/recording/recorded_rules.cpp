#include "shared/src/recording/recorded_rules.hpp"

#include <algorithm>
#include <bit>

#include "proto/recording.pb.h"
#include "shared/src/files/files.hpp"
#include "shared/src/recording/header.hpp"

namespace surefoot::detail {
namespace {

using Header = schema::RecordingHeader;

// These keep a malformed header from taking long or claiming much memory.
constexpr int max_recorded_names = 4096;
constexpr std::size_t max_recorded_words = 1 << 16;

constexpr Hook does_nothing{[](Step&, const void*) noexcept {}};

// Gives the field's slot, which is the spare one if there is no room.
template <Scope S>
std::uint16_t add_field_to(Rules& rules, Name name, FieldType type) {
  if (type == FieldType::boolean) return rules.add<bool, S>({name}).slot;
  if (type == FieldType::int32) return rules.add<std::int32_t, S>({name}).slot;
  if (type == FieldType::int64) return rules.add<std::int64_t, S>({name}).slot;
  if (type == FieldType::real) return rules.add<float, S>({name}).slot;
  return rules.add<Vec3, S>({name}).slot;
}

constexpr std::array add_field_by_scope = {add_field_to<Scope::state>, add_field_to<Scope::input>,
                                           add_field_to<Scope::tuning>, add_field_to<Scope::world>,
                                           add_field_to<Scope::server>};

bool steps_read(const Header::Field& field) { return field.scope() != index_of(Scope::server); }

const Header::Field* find_field(const Header& header, const Header::Field& wanted) {
  for (const Header::Field& field : header.fields()) {
    if (field.name() == wanted.name() && field.scope() == wanted.scope() &&
        field.type() == wanted.type() && field.builtin() == wanted.builtin()) {
      return &field;
    }
  }
  return nullptr;
}

template <class Entries>
const Header::Entry* find_entry(const Entries& entries, const Header::Entry& wanted,
                                bool any_case = true) {
  for (const Header::Entry& entry : entries) {
    if (entry.builtin() != wanted.builtin()) continue;
    if (entry.name() == wanted.name()) return &entry;
    if (any_case && lower_case(entry.name()) == lower_case(wanted.name())) return &entry;
  }
  return nullptr;
}

const char* status_of(const Header::Entry& rule) {
  if (rule.disabled()) return "disabled";
  return rule.replaced() ? "replaced" : "built in";
}

// The first built-in that a game has replaced or disabled in only one of the two; empty if none.
template <class Entries>
std::string changed_builtin(const Entries& ours, const Entries& recorded) {
  for (const Header::Entry& now : ours) {
    const Header::Entry* const then = now.builtin() ? find_entry(recorded, now) : nullptr;
    if (then != nullptr && Name(status_of(*then)) != status_of(now)) {
      return now.name() + " was " + status_of(*then) + ", and in these rules it is " +
             status_of(now);
    }
  }
  return {};
}

// What the game has now that the recording lacks; empty if nothing.
std::string added_since(const Header& ours, const Header& recorded) {
  for (const Header::Field& field : ours.fields()) {
    if (!field.builtin() && steps_read(field) && find_field(recorded, field) == nullptr) {
      return "these rules have the field " + field.name() + ", and the recording does not";
    }
  }
  if (ours.hooks() == recorded.hooks()) return "";
  return "it was made with " + std::to_string(recorded.hooks()) + " hooks, and these rules have " +
         std::to_string(ours.hooks());
}

bool is_within_limits(const Header& header) {
  const auto& sizes = header.block_words();
  const auto& buttons = header.buttons();
  return std::max({header.fields_size(), header.modes_size(), header.buttons_size(),
                   header.requests_size(), header.effects_size()}) <= max_recorded_names &&
         std::all_of(sizes.begin(), sizes.end(),
                     [](auto words) { return words <= max_recorded_words; }) &&
         std::all_of(buttons.begin(), buttons.end(), [](const auto& bit) { return bit.id() < 32; });
}

template <class Id>
Id find_or_invalid(const std::map<std::uint32_t, Id>& ids, std::uint32_t recorded) {
  const auto found = ids.find(recorded);
  return found != ids.end() ? found->second : Id{-1};
}

}  // namespace

Result<RecordedRules> RecordedRules::match(const Header& header, const Rules& present) {
  const Header ours = describe(present);
  RecordedRules matched;
  matched.rules_ = present;
  if (!is_within_limits(header) || !matched.match_fields(header, ours) ||
      !matched.kinds_.match(header, matched.rules_)) {
    return Status::error("its list of rules is malformed");
  }
  matched.match_names(header, ours);
  for (const std::string& difference : {matched.kinds_.difference(), added_since(ours, header),
                                        changed_builtin(ours.modes(), header.modes()),
                                        changed_builtin(ours.requests(), header.requests())}) {
    if (matched.difference_.empty()) matched.difference_ = difference;
  }
  return matched;
}

void RecordedRules::note_missing(const char* what, Name name) {
  if (!difference_.empty()) return;
  difference_ =
      std::string("it has the ") + what + " " + printable(name, 60) + ", and these rules do not";
}

bool RecordedRules::match_fields(const Header& header, const Header& ours) {
  // A scope that is newer than the recording has no words.
  for (int scope = 0; scope < std::min<int>(header.block_words_size(), recorded_scopes.size());
       ++scope) {
    slots_[scope].assign(header.block_words(scope), no_slot);
  }
  for (const Header::Field& field : header.fields()) {
    // A later scope's values come in a part of their own, which says whether moves need it.
    if (field.scope() >= slots_.size()) continue;
    const Header::Field* const same = find_field(ours, field);
    if (same == nullptr && steps_read(field)) note_missing("field", field.name());
    if (field.type() > static_cast<unsigned>(FieldType::vec3)) continue;

    const auto type = static_cast<FieldType>(field.type());
    std::vector<std::uint16_t>& slots = slots_[field.scope()];
    if (std::size_t{field.slot()} + words_in(type) > slots.size()) return false;
    const std::size_t slot = same != nullptr
                                 ? same->slot()
                                 : add_field_by_scope[field.scope()](rules_, field.name(), type);
    if (slot == spare_slot(static_cast<Scope>(field.scope()))) continue;
    for (std::size_t i = 0; i < words_in(type); ++i) {
      slots[field.slot() + i] = static_cast<std::uint16_t>(slot + i);
    }
  }
  return true;
}

void RecordedRules::match_names(const Header& header, const Header& ours) {
  for (const Header::Entry& kind : header.modes()) {
    const Header::Entry* const same = find_entry(ours.modes(), kind, false);
    if (same == nullptr) note_missing("mode", kind.name());
    modes_[kind.id()] = same != nullptr
                            ? static_cast<ModeId>(same->id())
                            : rules_.add_mode({.name = kind.name(), .run = does_nothing});
  }
  for (const Header::Entry& kind : header.requests()) {
    const Header::Entry* const same = find_entry(ours.requests(), kind);
    if (same == nullptr) note_missing("request", kind.name());
    requests_[kind.id()] = same != nullptr
                               ? static_cast<RequestId>(same->id())
                               : rules_.add_request(kind.name(), kind.payload_size(), does_nothing);
  }
  for (const Header::Entry& kind : header.effects()) {
    const Header::Entry* const same = find_entry(ours.effects(), kind);
    if (same == nullptr) note_missing("effect", kind.name());
    effects_[kind.id()] = same != nullptr
                              ? static_cast<EffectId>(same->id())
                              : rules_.add_effect(kind.name(), kind.payload_size(), does_nothing);
  }
  for (const Header::Entry& button : header.buttons()) {
    const Header::Entry* const same = find_entry(ours.buttons(), button);
    if (same == nullptr) note_missing("button", button.name());
    flags_[button.id()] =
        same != nullptr ? static_cast<Flag>(1U << same->id()) : rules_.add_flag(button.name());
  }
}

State RecordedRules::recorded_part(const State& state) const {
  State part = rules_.initial<Scope::state>();
  for (const std::uint16_t slot : slots_[index_of(Scope::state)]) {
    if (slot != no_slot) Words::of(part)[slot] = Words::of(state)[slot];
  }
  return part;
}

std::int32_t RecordedRules::buttons(std::int32_t recorded) const {
  std::uint32_t now = 0;
  for (auto left = static_cast<std::uint32_t>(recorded); left != 0; left &= left - 1) {
    now |= static_cast<std::uint32_t>(flags_[std::countr_zero(left)]);
  }
  return static_cast<std::int32_t>(now);
}

State RecordedRules::renumbered(State stored) const {
  stored.set(field::mode, mode(static_cast<std::uint32_t>(stored.get(field::mode))));
  stored.set(field::last_buttons, buttons(stored.get(field::last_buttons)));
  return stored;
}

Input RecordedRules::renumbered(Input stored) const {
  stored.set(field::buttons, buttons(stored.get(field::buttons)));
  return stored;
}

ModeId RecordedRules::mode(std::uint32_t recorded) const {
  return find_or_invalid(modes_, recorded);
}

EffectId RecordedRules::effect(std::uint32_t recorded) const {
  return find_or_invalid(effects_, recorded);
}

RequestId RecordedRules::request(std::uint32_t recorded) const {
  return find_or_invalid(requests_, recorded);
}

}  // namespace surefoot::detail
