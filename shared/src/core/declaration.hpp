// One attempt to add to a rule set or to change it, and the names that it must not clash with.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "shared/src/core/rule_tables.hpp"

namespace surefoot::detail {

inline constexpr std::size_t max_name_length = 64;

inline char lower_letter(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// The name of an entry in one of the tables.
template <class Entry>
auto& name_of(Entry& entry) {
  if constexpr (requires { entry.name; }) {
    return entry.name;
  } else {
    return entry;
  }
}

/// Ignores letter case.
template <class List>
std::optional<std::size_t> index_of_name(const List& list, Name name) {
  for (std::size_t i = 0; i < list.size() && !name.empty(); ++i) {
    if (std::ranges::equal(name_of(list[i]), name, {}, lower_letter, lower_letter)) return i;
  }
  return std::nullopt;
}

inline void add_builtin_prefix(std::string& name) {
  if (!name.empty() && !name.starts_with(builtin_prefix)) name.insert(0, builtin_prefix);
}

/// The rule set keeps the first cause of failure.
class Declaration {
 public:
  /// A failure reads: cannot ACTION "NAME": advice.
  Declaration(RuleTables& tables, std::string action, Name name)
      : tables_(tables), action_(std::move(action)), name_(name) {}

  void require(bool condition, const std::string& advice,
               StatusCode code = StatusCode::invalid_argument) {
    if (condition) return;
    ok_ = false;
    if (!tables_.status) return;
    const std::string name(name_.substr(0, max_name_length));
    tables_.status = Status::error(code, "cannot " + action_ + " \"" + name + "\": " + advice);
  }

  /// Requires a good name that is free in `list`. A later built-in gives its name up to a game.
  template <class List>
  void claim_name(List& list, IndexRange later_builtins) {
    const auto allowed = [](char c) {
      return (lower_letter(c) >= 'a' && lower_letter(c) <= 'z') || (c >= '0' && c <= '9') ||
             c == '_';
    };
    require(
        !name_.empty() && name_.size() <= max_name_length && std::ranges::all_of(name_, allowed),
        "use a name of 1 to 64 letters, digits and underscores");
    const auto holder = index_of_name(list, name_);
    if (!holder) return;
    require(tables_.author == Author::game && later_builtins.holds(*holder),
            "that name is already taken; choose another");
    if (ok_) add_builtin_prefix(name_of(list[*holder]));
  }

  /// Claims the name, and gives the author's next free id.
  template <class List>
  std::size_t claim_id(List& list, const IdRanges& ids, const std::string& things,
                       const char* remedy = "remove one or merge two") {
    claim_name(list, ids.later_builtin);
    const IndexRange range = ids.of(tables_.author);
    std::size_t id = range.begin;
    while (id < list.size() && !name_of(list[id]).empty()) ++id;
    require(
        range.holds(id),
        "too many " + things + ": a game has " + std::to_string(ids.game.size()) + "; " + remedy,
        StatusCode::limit);
    return id;
  }

  bool ok() const { return ok_; }

 private:
  RuleTables& tables_;
  std::string action_;
  Name name_;
  bool ok_ = true;
};

}  // namespace surefoot::detail
