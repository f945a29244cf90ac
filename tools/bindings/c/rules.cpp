#include <cmath>
#include <limits>

#include "tools/bindings/c/convert.hpp"
#include "tools/bindings/c/rule_set.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

constexpr sf_field_def default_field{.scope = SF_SCOPE_STATE,
                                     .min = FieldDef().min,
                                     .max = FieldDef().max,
                                     .type = SF_TYPE_FLOAT,
                                     .kind = -1};

/// The body of a function that changes the rules. `edit` gets the rules and their set.
template <class Edit>
sf_result edit_rules(sf_rules rules, const Edit& edit,
                     const char* function = __builtin_FUNCTION()) {
  return guarded(
      [&] {
        RuleSet& set = find<RulesObject>(rules.id).set();
        set.change([&](Rules& changed) { edit(changed, set); });
      },
      function);
}

/// The same, where `add` returns an id for the caller.
template <class Add>
sf_result add_to_rules(sf_rules rules, std::int32_t* id, const Add& add,
                       const char* function = __builtin_FUNCTION()) {
  return edit_rules(
      rules,
      [&](Rules& changed, RuleSet& set) {
        std::int32_t& out = at(id, "the pointer for the new id");
        const auto added = static_cast<std::int32_t>(add(changed, set));
        if (changed.status()) out = added;
      },
      function);
}

template <class T>
T initial_value(const sf_field_def& def) {
  if constexpr (std::is_same_v<T, Vec3>) {
    return from_c(def.initial_vec3);
  } else if constexpr (std::is_same_v<T, std::int64_t>) {
    return def.initial_int64;
  } else if constexpr (std::is_same_v<T, bool>) {
    return def.initial != 0;
  } else {
    const double value = def.initial;
    require(value >= std::numeric_limits<T>::lowest() && value <= std::numeric_limits<T>::max() &&
                (std::is_same_v<T, float> || value == std::trunc(value)),
            "the initial value is not one that the field's type can hold");
    return static_cast<T>(value);
  }
}

/// A member that is set but does not apply is a slip.
void check_members(const sf_field_def& def, Scope scope, FieldType type) {
  const bool wide = type == FieldType::int64;
  const bool vector = type == FieldType::vec3;
  require((def.initial == 0 || !(wide || vector)) && (def.initial_int64 == 0 || wide) &&
              (from_c(def.initial_vec3) == Vec3{} || vector),
          "the initial value is in the wrong member: an int64 takes initial_int64, a vec3 "
          "initial_vec3, and any other type initial");
  if (scope == Scope::entity) {
    require(def.kind != default_field.kind,
            "an entity's field needs a kind: set it to an id from sf_rules_add_kind");
  } else {
    require(def.kind == default_field.kind,
            "only an entity's field has a kind: set the scope to SF_SCOPE_ENTITY");
  }
}

sf_field add_field(Rules& rules, const sf_field_def& def) {
  const Scope scope = scope_of(def.scope);
  const FieldType type = enum_of(def.type, FieldType::vec3, "a type of field");
  check_members(def, scope, type);
  const FieldDef wanted{.name = text_of(def.name, "the field's name"),
                        .shown = def.shown != 0,
                        .min = def.min,
                        .max = def.max,
                        .release_when_filled = def.release_when_filled != 0,
                        .blended = def.blended != 0};
  const KindId kind{scope == Scope::entity ? def.kind : 0};
  const std::uint16_t slot = with_scope(scope, [&]<Scope S>(std::integral_constant<Scope, S>) {
    return with_type(type, [&]<class T>(T) {
      if constexpr (S == Scope::entity) {
        return rules.add_to<T>(kind, wanted, initial_value<T>(def)).slot;
      } else {
        return rules.add<T, S>(wanted, initial_value<T>(def)).slot;
      }
    });
  });
  return rules.status() ? to_c(FieldRef{scope, type, slot, kind}) : 0;
}

std::string hook_name(const char* sort, Name name) {
  return std::string("a hook of the ") + sort + " " + std::string(name);
}

ModeHooks mode_hooks(RuleSet& set, Name mode, const sf_mode_def& def) {
  const std::string what = hook_name("mode", mode);
  return {set.hook(what, def.enter, def.user), set.hook(what, def.run, def.user),
          set.hook(what, def.exit, def.user)};
}

std::size_t payload_size_of(std::int32_t size) {
  require(size >= 0, "the payload's size is negative");
  return static_cast<std::size_t>(size);
}

const Rules& rules_of(sf_rules rules) { return find<RulesObject>(rules.id).set().rules(); }

/// The fields of a scope, or of a kind of entity.
class FieldList {
 public:
  static FieldList of_scope(sf_rules rules, std::int32_t scope) {
    const Rules& all = rules_of(rules);
    require(scope != SF_SCOPE_ENTITY, "an entity's fields are found by its kind");
    return {all.fields(scope_of(scope)), scope_of(scope), {}};
  }
  static FieldList of_kind(sf_rules rules, std::int32_t kind) {
    const Rules& all = rules_of(rules);
    require(!all.name(KindId{kind}).empty(), "there is no such kind of entity", SF_NOT_FOUND);
    return {all.fields_of(KindId{kind}), Scope::entity, KindId{kind}};
  }

  void give_named(const char* name, const Out<sf_field_info>& out) const {
    const auto found = std::ranges::find(fields_, text_of(name, "name"), &FieldInfo::name);
    if (found == fields_.end()) {
      fail(SF_NOT_FOUND, std::string("there is no ") + scope_name(scope_) + " field " + name);
    }
    out.write(info_of(*found));
  }
  sf_result give_at(std::int32_t index, const Out<sf_field_info>& out) const {
    require(index >= 0, "the index is negative");
    if (index >= count_of(fields_)) return SF_NONE;
    out.write(info_of(fields_[static_cast<std::size_t>(index)]));
    return SF_OK;
  }

 private:
  FieldList(std::span<const FieldInfo> fields, Scope scope, KindId kind)
      : fields_(fields), scope_(scope), kind_(kind) {}

  sf_field_info info_of(const FieldInfo& info) const {
    return {.name = info.name.c_str(),
            .min = info.min,
            .max = info.max,
            .field = to_c(FieldRef{scope_, info.type, info.slot, kind_}),
            .scope = number(scope_),
            .type = number(info.type),
            .shown = info.shown};
  }

  std::span<const FieldInfo> fields_;
  Scope scope_;
  KindId kind_;
};

/// Empty if there is no such thing. The rules keep each name as a string, so a zero follows it.
Name name_in(const Rules& rules, std::int32_t sort, std::int32_t id) {
  switch (sort) {
    case SF_SORT_FLAG:
      return rules.name(flag_of(id));
    case SF_SORT_MODE:
      return rules.name(ModeId{id});
    case SF_SORT_REQUEST:
      return rules.name(RequestId{id});
    case SF_SORT_EVENT:
      return rules.name(EventId{id});
    case SF_SORT_EFFECT:
      return rules.name(EffectId{id});
    case SF_SORT_KIND:
      return rules.name(KindId{id});
    default:
      fail(SF_INVALID_ARGUMENT, std::to_string(sort) + " is not one of SF_SORT_");
  }
}

}  // namespace

sf_result sf_field_defaults(sf_field_def* def, int32_t size) {
  return give_defaults(def, size, default_field);
}

sf_result sf_mode_defaults(sf_mode_def* def, int32_t size) { return give_defaults(def, size); }

sf_result sf_kind_defaults(sf_kind_def* def, int32_t size) { return give_defaults(def, size); }

sf_result sf_rules_create(sf_rules* rules) {
  return guarded([&] {
    sf_rules& out = cleared(rules);
    out.id = create<RulesObject>();
  });
}

sf_result sf_rules_destroy(sf_rules rules) {
  return guarded([&] { delete &find<RulesObject>(rules.id); });
}

sf_result sf_rules_add_field(sf_rules rules, const sf_field_def* def, sf_field* field) {
  return add_to_rules(rules, field, [&](Rules& to, RuleSet&) {
    return add_field(to, read_def(def, default_field));
  });
}

sf_result sf_rules_add_flag(sf_rules rules, const char* name, int32_t* flag) {
  return add_to_rules(rules, flag,
                      [&](Rules& to, RuleSet&) { return to.add_flag(text_of(name, "name")); });
}

sf_result sf_rules_add_event(sf_rules rules, const char* name, int32_t* event) {
  return add_to_rules(rules, event,
                      [&](Rules& to, RuleSet&) { return to.add_event(text_of(name, "name")); });
}

sf_result sf_rules_add_mode(sf_rules rules, const sf_mode_def* def, int32_t* mode) {
  return add_to_rules(rules, mode, [&](Rules& to, RuleSet& set) {
    const sf_mode_def given = read_def(def);
    const Name name = text_of(given.name, "the mode's name");
    const ModeHooks hooks = mode_hooks(set, name, given);
    return to.add_mode({name, given.grounded != 0, hooks.enter, hooks.run, hooks.exit});
  });
}

sf_result sf_rules_add_kind(sf_rules rules, const sf_kind_def* def, int32_t* kind) {
  return add_to_rules(rules, kind, [&](Rules& to, RuleSet& set) {
    const sf_kind_def given = read_def(def);
    const Name name = text_of(given.name, "the kind's name");
    return to.add_kind({name, set.entity_hook(hook_name("kind", name), given.run, given.user)});
  });
}

sf_result sf_rules_add_request(sf_rules rules, const char* name, int32_t payload_size,
                               sf_hook_fn hook, void* user, int32_t* request) {
  return add_to_rules(rules, request, [&](Rules& to, RuleSet& set) {
    const Name given = text_of(name, "name");
    return to.add_request(given, payload_size_of(payload_size),
                          set.hook(hook_name("request", given), hook, user, true));
  });
}

sf_result sf_rules_add_effect(sf_rules rules, const char* name, int32_t payload_size,
                              sf_hook_fn hook, void* user, int32_t* effect) {
  return add_to_rules(rules, effect, [&](Rules& to, RuleSet& set) {
    const Name given = text_of(name, "name");
    return to.add_effect(given, payload_size_of(payload_size),
                         set.hook(hook_name("effect", given), hook, user, true));
  });
}

sf_result sf_rules_add_hook(sf_rules rules, int32_t phase, sf_hook_fn hook, void* user) {
  return edit_rules(rules, [&](Rules& to, RuleSet& set) {
    require(hook != nullptr, "the hook is null");
    to.add_hook(enum_of(phase, Phase::after_requests, "a phase"), set.hook("a hook", hook, user));
  });
}

sf_result sf_rules_request_on_hold(sf_rules rules, int32_t flag, sf_field seconds,
                                   int32_t request) {
  return edit_rules(rules, [&](Rules& to, RuleSet& set) {
    const FieldRef field = set.fields().find(seconds, FieldType::real);
    require(field.scope == Scope::tuning, "seconds must be a field of the tuning", SF_WRONG_TYPE);
    to.request_on_hold(flag_of(flag), {field.slot}, RequestId{request});
  });
}

sf_result sf_rules_show(sf_rules rules, int32_t event) {
  return edit_rules(rules, [&](Rules& to, RuleSet&) { to.show(EventId{event}); });
}

sf_result sf_rules_replace_mode(sf_rules rules, int32_t mode, const sf_mode_def* def) {
  return edit_rules(rules, [&](Rules& to, RuleSet& set) {
    to.replace_mode(ModeId{mode}, mode_hooks(set, to.name(ModeId{mode}), read_def(def)));
  });
}

sf_result sf_rules_replace_request(sf_rules rules, int32_t request, sf_hook_fn hook, void* user) {
  return edit_rules(rules, [&](Rules& to, RuleSet& set) {
    const RequestId id{request};
    to.replace_request(id, set.hook(hook_name("request", to.name(id)), hook, user, true));
  });
}

sf_result sf_rules_disable(sf_rules rules, int32_t sort, int32_t id) {
  return edit_rules(rules, [&](Rules& to, RuleSet&) {
    if (sort == SF_SORT_MODE) return to.disable(ModeId{id});
    require(sort == SF_SORT_REQUEST, "only a mode or a request can be disabled");
    to.disable(RequestId{id});
  });
}

sf_result sf_rules_find_field(sf_rules rules, int32_t scope, const char* name, sf_field_info* info,
                              int32_t size) {
  return guarded([&] { FieldList::of_scope(rules, scope).give_named(name, {info, size, "info"}); });
}

sf_result sf_rules_field_at(sf_rules rules, int32_t scope, int32_t index, sf_field_info* info,
                            int32_t size) {
  return guarded([&] {
    return FieldList::of_scope(rules, scope).give_at(index, {info, size, "info"});
  });
}

sf_result sf_rules_find_entity_field(sf_rules rules, int32_t kind, const char* name,
                                     sf_field_info* info, int32_t size) {
  return guarded([&] { FieldList::of_kind(rules, kind).give_named(name, {info, size, "info"}); });
}

sf_result sf_rules_entity_field_at(sf_rules rules, int32_t kind, int32_t index, sf_field_info* info,
                                   int32_t size) {
  return guarded([&] {
    return FieldList::of_kind(rules, kind).give_at(index, {info, size, "info"});
  });
}

sf_result sf_rules_find(sf_rules rules, int32_t sort, const char* name, int32_t* id) {
  return guarded([&] {
    const Rules& all = rules_of(rules);
    const Name wanted = text_of(name, "name");
    std::int32_t& out = at(id, "id");
    const std::size_t end = sort == SF_SORT_FLAG ? 32 : detail::event_ids.later_builtin.end;
    static_assert(detail::event_ids.later_builtin.end >= detail::effect_ids.game.end);
    for (std::size_t i = 0; i < end && !wanted.empty(); ++i) {
      const auto each = static_cast<std::int32_t>(sort == SF_SORT_FLAG ? std::size_t{1} << i : i);
      if (name_in(all, sort, each) != wanted) continue;
      out = each;
      return;
    }
    fail(SF_NOT_FOUND, std::string("the rules have nothing of that sort named ") + name);
  });
}

sf_result sf_rules_name(sf_rules rules, int32_t sort, int32_t id, const char** name) {
  return guarded([&] {
    const Name found = name_in(rules_of(rules), sort, id);
    require(!found.empty(), "the rules have nothing of that sort with that id", SF_NOT_FOUND);
    at(name, "name") = found.data();
  });
}
