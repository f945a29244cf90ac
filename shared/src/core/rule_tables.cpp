#include "shared/src/core/rule_tables.hpp"

#include "shared/src/core/declaration.hpp"

namespace surefoot::detail {
namespace {

template <class List>
void add_prefixes(List& list, IndexRange range) {
  for (std::size_t i = range.begin; i < range.end && i < list.size(); ++i) {
    add_builtin_prefix(name_of(list[i]));
  }
}

}  // namespace

std::size_t RuleTables::game_hooks(Phase phase) const {
  const auto index = static_cast<std::size_t>(phase);
  return hooks[index].size() - builtin_hooks[index];
}

std::size_t RuleTables::game_hooks() const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < phase_count; ++i) count += game_hooks(static_cast<Phase>(i));
  return count;
}

void declare_builtins(Rules& rules, Author author, void (*declare)(Rules&)) {
  RuleTables& tables = RuleTables::edit(rules);
  tables.author = author;
  declare(rules);
  tables.author = Author::game;
  for (std::size_t scope = 0; scope < scope_count; ++scope) {
    RuleTables::BuiltinFields& builtin = tables.builtin_fields[scope];
    builtin.later.end = tables.fields[scope].size();
    if (author == Author::first_release) builtin.later.begin = builtin.later.end;
    builtin.words = tables.initial[scope].size();
  }
  for (std::size_t i = 0; i < phase_count; ++i) tables.builtin_hooks[i] = tables.hooks[i].size();
  tables.builtin_holds = tables.holds.size();
}

Rules with_stored_names(const Rules& rules) {
  Rules copy = rules;
  RuleTables& tables = RuleTables::edit(copy);
  for (std::size_t scope = 0; scope < scope_count; ++scope) {
    add_prefixes(tables.fields[scope], tables.builtin_fields[scope].later);
  }
  add_prefixes(tables.flags, flag_bits.later_builtin);
  add_prefixes(tables.modes, mode_ids.later_builtin);
  add_prefixes(tables.requests, request_ids.later_builtin);
  add_prefixes(tables.effects, effect_ids.later_builtin);
  add_prefixes(tables.events, event_ids.later_builtin);
  return copy;
}

}  // namespace surefoot::detail
