// Changing what a rule set already has: replacing, disabling, showing, and tying to a button.
#include <algorithm>
#include <utility>

#include "shared/src/core/declaration.hpp"
#include "shared/src/core/rule_tables.hpp"

namespace surefoot {
namespace {

using detail::Declaration;
using detail::RuleTables;

/// The entry of a built-in that may still be changed; otherwise null, and the rules have failed.
template <class Entry, class Id>
Entry* builtin_entry(Declaration& declaration, std::vector<Entry>& list,
                     const detail::IdRanges& ids, Id id) {
  const auto index = static_cast<std::size_t>(id);
  const bool builtin = index < list.size() && !list[index].name.empty() && !ids.game.holds(index);
  declaration.require(builtin, "it is not a built-in one; use an id from mode:: or request::");
  declaration.require(!builtin || !list[index].replaced, "it is already replaced; change it once");
  return declaration.ok() ? &list[index] : nullptr;
}

void replace_hook(Hook& hook, Hook& builtin, const Hook& replacement) {
  if (replacement.call != nullptr) builtin = std::exchange(hook, replacement);
}

}  // namespace

void Rules::replace_mode(ModeId id, const ModeHooks& hooks) {
  Declaration declaration(*tables_, "replace the mode", name(id));
  RuleTables::Mode* entry = builtin_entry(declaration, tables_->modes, detail::mode_ids, id);
  if (entry == nullptr) return;
  entry->replaced = true;
  replace_hook(entry->enter, entry->builtin.enter, hooks.enter);
  replace_hook(entry->run, entry->builtin.run, hooks.run);
  replace_hook(entry->exit, entry->builtin.exit, hooks.exit);
}

void Rules::replace_request(RequestId id, Hook on_request) {
  Declaration declaration(*tables_, "replace the request", name(id));
  auto* entry = builtin_entry(declaration, tables_->requests, detail::request_ids, id);
  if (entry == nullptr) return;
  entry->replaced = true;
  replace_hook(entry->hook, entry->builtin, on_request);
}

void Rules::disable(ModeId id) {
  Declaration declaration(*tables_, "disable the mode", name(id));
  declaration.require(id != mode::walking && id != mode::falling,
                      "every other mode ends in it; replace it instead");
  RuleTables::Mode* entry = builtin_entry(declaration, tables_->modes, detail::mode_ids, id);
  if (entry != nullptr) entry->enabled = false;
}

void Rules::disable(RequestId id) {
  Declaration declaration(*tables_, "disable the request", name(id));
  auto* entry = builtin_entry(declaration, tables_->requests, detail::request_ids, id);
  if (entry != nullptr) entry->enabled = false;
}

void Rules::show(EventId id) {
  Declaration declaration(*tables_, "show the event", name(id));
  declaration.require(!name(id).empty(), "use an id from event:: or from add_event");
  if (!declaration.ok()) return;
  tables_->shown_events.resize(tables_->events.size());
  tables_->shown_events[static_cast<std::size_t>(id)] = true;
}

void Rules::request_on_hold(Flag button, TuningField<float> seconds, RequestId request) {
  auto& holds = tables_->holds;
  const RuleTables::RequestKind* kind = tables_->find(request);
  const std::size_t room = tables_->author == detail::Author::game
                               ? tables_->builtin_holds + detail::max_game_holds
                               : detail::max_builtin_holds;
  const auto is_seconds = [&](const FieldInfo& info) {
    return info.slot == seconds.slot && info.type == FieldType::real;
  };
  Declaration declaration(*tables_, "make a request by holding", name(button));
  declaration.require(!name(button).empty(), "use one button, from flag:: or from add_flag");
  declaration.require(std::ranges::any_of(fields(Scope::tuning), is_seconds),
                      "give the time as a float tuning field of these rules");
  declaration.require(kind != nullptr && kind->payload_size == 0,
                      "use a request of these rules that has no payload and is not disabled");
  declaration.require(holds.size() < room, "too many held buttons: a game has 8; remove one",
                      StatusCode::limit);
  if (declaration.ok()) holds.push_back({button, seconds, request});
}

}  // namespace surefoot
