#include "surefoot/rules.hpp"

#include <algorithm>
#include <bit>

#include "shared/src/core/field_values.hpp"
#include "shared/src/core/rule_tables.hpp"
#include "shared/src/core/words.hpp"

namespace surefoot {
namespace {

using detail::RuleTables;

constexpr std::size_t max_name_length = 64;
constexpr std::size_t max_kinds = 256;
constexpr std::size_t first_game_flag = 5;
constexpr std::array<const char*, 4> scope_names = {"state", "input", "tuning", "world"};

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool same_letters(Name a, Name b) { return std::ranges::equal(a, b, {}, lower, lower); }

bool well_formed(Name name) {
  return !name.empty() && name.size() <= max_name_length && std::ranges::all_of(name, [](char c) {
    return (lower(c) >= 'a' && lower(c) <= 'z') || (c >= '0' && c <= '9') || c == '_';
  });
}

Name name_of(const std::string& name) { return name; }
template <class Entry>
Name name_of(const Entry& entry) {
  return entry.name;
}

template <class List>
std::optional<std::size_t> index_of(const List& list, Name name) {
  for (std::size_t i = 0; i < list.size() && !name.empty(); ++i) {
    if (same_letters(name_of(list[i]), name)) return i;
  }
  return std::nullopt;
}

template <class List, class Id>
Name name_at(const List& list, Id id) {
  const auto index = static_cast<std::size_t>(id);
  return index < list.size() ? name_of(list[index]) : Name{};
}

/// One attempt to add something. The rule set keeps the first cause of failure.
class Addition {
 public:
  template <class List>
  Addition(RuleTables& tables, std::string kind, Name name, const List& others)
      : tables_(tables), kind_(std::move(kind)), name_(name) {
    require(well_formed(name), "use a name of 1 to 64 letters, digits and underscores");
    require(!index_of(others, name), "that name is already taken; choose another");
  }

  void require(bool condition, const std::string& advice) {
    if (condition) return;
    ok_ = false;
    if (!tables_.status) return;
    const std::string name(name_.substr(0, max_name_length));
    tables_.status = Status::error("cannot add the " + kind_ + " \"" + name + "\": " + advice);
  }
  bool ok() const { return ok_; }

 private:
  RuleTables& tables_;
  std::string kind_;
  Name name_;
  bool ok_ = true;
};

std::size_t shown_words(const std::vector<FieldInfo>& fields) {
  std::size_t words = 0;
  for (const FieldInfo& info : fields) words += info.shown ? detail::words_in(info.type) : 0;
  return words;
}

std::string too_many(std::size_t limit, const char* things) {
  return "too many " + std::string(things) + ": a rule set has at most " + std::to_string(limit) +
         "; remove one or merge two";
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
  FieldInfo info{std::string(def.name), type, 0, def.shown, def.min, def.max};

  Addition addition(*tables_, std::string(scope_names[index]) + " field", def.name, fields);
  addition.require(words.size() + size <= detail::spare_slot(scope),
                   "too many fields: the scope is full; remove one, or pack bools into an int32");
  addition.require(!def.shown || scope == Scope::state,
                   "only a state field can be shown; clear `shown`");
  addition.require(!def.shown || shown_words(fields) + size <= detail::max_shown_words,
                   "too many shown fields: they take at most 32 bytes; show fewer");
  addition.require(def.min <= def.max, "give a range whose min is at most its max");
  addition.require(detail::in_range(info, value.data()),
                   "give an initial value that is finite and within its range");
  if (!addition.ok()) return detail::spare_slot(scope);

  info.slot = static_cast<std::uint16_t>(words.size());
  words.insert(words.end(), value.begin(), value.begin() + size);
  fields.push_back(std::move(info));
  return fields.back().slot;
}

Flag Rules::add_flag(Name name) {
  auto& flags = tables_->flags;
  std::size_t bit = first_game_flag;
  while (bit < flags.size() && !flags[bit].empty()) ++bit;
  Addition addition(*tables_, "button", name, flags);
  addition.require(bit < flags.size(),
                   "too many buttons: a game has 27; use an input field for the rest");
  if (!addition.ok()) return Flag{0};
  flags[bit] = name;
  return Flag{1U << bit};
}

ModeId Rules::add_mode(const ModeDef& def) {
  auto& modes = tables_->modes;
  Addition addition(*tables_, "mode", def.name, modes);
  addition.require(modes.size() < max_modes, too_many(max_modes, "modes"));
  if (!addition.ok()) return ModeId{-1};
  modes.push_back({std::string(def.name), def.grounded, def.enter, def.run, def.exit});
  return static_cast<ModeId>(modes.size() - 1);
}

RequestId Rules::add_request(Name name, std::size_t payload_size, Hook on_request) {
  auto& requests = tables_->requests;
  Addition addition(*tables_, "request", name, requests);
  addition.require(requests.size() < max_kinds, too_many(max_kinds, "requests"));
  addition.require(payload_size <= max_payload,
                   "its payload of " + std::to_string(payload_size) +
                       " bytes is over the limit of 32; send less, or use a game message");
  if (!addition.ok()) return RequestId{-1};
  requests.push_back({std::string(name), payload_size, on_request});
  return static_cast<RequestId>(requests.size() - 1);
}

EventId Rules::add_event(Name name) {
  auto& events = tables_->events;
  Addition addition(*tables_, "event", name, events);
  addition.require(events.size() < max_kinds, too_many(max_kinds, "events"));
  if (!addition.ok()) return EventId{-1};
  events.emplace_back(name);
  return static_cast<EventId>(events.size() - 1);
}

void Rules::add_hook(Phase phase, Hook on_move) {
  const auto index = static_cast<std::size_t>(phase);
  if (index < tables_->hooks.size()) {
    tables_->hooks[index].push_back(on_move);
  } else if (tables_->status) {
    tables_->status = Status::error("cannot add the hook: use one of the values of Phase");
  }
}

void Rules::copy_initial(Scope scope, void* values) const {
  const auto& words = tables_->initial[static_cast<std::size_t>(scope)];
  if (!words.empty()) std::memcpy(values, words.data(), words.size() * sizeof words[0]);
}

std::span<const FieldInfo> Rules::fields(Scope scope) const {
  return tables_->fields[static_cast<std::size_t>(scope)];
}

std::optional<Flag> Rules::find_flag(Name name) const {
  const auto bit = index_of(tables_->flags, name);
  return bit ? std::optional(Flag{1U << *bit}) : std::nullopt;
}

std::optional<RequestId> Rules::find_request(Name name) const {
  const auto index = index_of(tables_->requests, name);
  return index ? std::optional(static_cast<RequestId>(*index)) : std::nullopt;
}

Name Rules::name(ModeId id) const { return name_at(tables_->modes, id); }

Name Rules::name(RequestId id) const { return name_at(tables_->requests, id); }

Name Rules::name(EventId id) const { return name_at(tables_->events, id); }

Name Rules::name(Flag id) const {
  const auto bits = static_cast<std::uint32_t>(id);
  return std::has_single_bit(bits) ? name_at(tables_->flags, std::countr_zero(bits)) : Name{};
}

}  // namespace surefoot
