#include "tools/bindings/c/values.hpp"

#include "shared/src/core/words.hpp"
#include "surefoot/step.hpp"
#include "tools/bindings/c/convert.hpp"

namespace surefoot::c {

ValueView::ValueView(const RuleSet& rules, Step& step) : rules_(&rules), step_(&step) {
  offer(step.state());
  show(&step.input());
  show(&step.world());
}

ValueView::ValueView(const RuleSet& rules, EntityStep& step)
    : rules_(&rules), entity_step_(&step), kind_(step.entity().kind) {
  offer(step.fields());
  show(&step.tuning());
  show(&step.world());
}

ValueView entity_view(const RuleSet& rules, KindId kind, EntityValues& fields) {
  ValueView view(rules);
  view.offer(fields);
  view.set_kind(kind);
  return view;
}

void ValueView::require_kind(KindId kind) const {
  if (!holds(Scope::entity) || kind == kind_) return;
  const Rules& all = rules_->rules();
  fail(SF_WRONG_TYPE, "these are the fields of the kind " + std::string(all.name(kind_)) +
                          ", not " + std::string(all.name(kind)));
}

OwnValues& ValueView::own() const {
  require(owner_ != nullptr, "these values are lent; use ones from sf_values_create",
          SF_WRONG_STATE);
  return *owner_;
}

void* ValueView::block(Scope scope, bool to_write) {
  if (step_ != nullptr && scope == Scope::tuning) return &step_->tuning();
  if (entity_step_ != nullptr && scope == Scope::state) {
    State* const owner = entity_step_->owner();
    require(owner != nullptr, "the entity has no owner, so there is no state", SF_WRONG_TYPE);
    return owner;
  }
  const Block& found = blocks_[static_cast<std::size_t>(scope)];
  if (found.data == nullptr) {
    fail(SF_WRONG_TYPE, std::string("these values hold no ") + scope_name(scope) + " fields");
  }
  if (to_write && !found.writable) {
    fail(SF_WRONG_STATE, std::string("the ") + scope_name(scope) + " fields are read-only here");
  }
  return found.data;
}

OwnValues::OwnValues(SharedRules rules) : rules_(std::move(rules)) {
  const auto start = [&]<Scope S>(Values<S>& block) {
    block = rules_->rules().initial<S>();
    view_.offer(block);
  };
  std::apply([&](auto&... blocks) { (start(blocks), ...); }, blocks_);
}

ValueView& values_for(const RuleSet& rules, sf_values values) {
  auto& view = find<ValueView>(values.id);
  require(view.rules().fields().layout() == rules.fields().layout(),
          "the values were made from rules with other fields", SF_MISMATCH);
  return view;
}

Overrides overrides_for(const RuleSet& rules, sf_values overrides) {
  return overrides.id == 0 ? Overrides() : values_for(rules, overrides).own().overrides();
}

}  // namespace surefoot::c

using namespace surefoot;
using namespace surefoot::c;

namespace {

template <class T, class CValue>
sf_result get_value(sf_values values, sf_field field, CValue* value,
                    const char* function = __builtin_FUNCTION()) {
  return guarded(
      [&] {
        auto& view = find<ValueView>(values.id);
        const FieldRef ref = view.rules().fields().find(field, detail::field_type<T>());
        if (ref.scope == Scope::entity) view.require_kind(ref.kind);
        const T found = with_scope(ref.scope, [&]<Scope S>(std::integral_constant<Scope, S>) {
          return view.read<S>().get(Field<T, S>{ref.slot});
        });
        if constexpr (std::is_same_v<T, Vec3>) {
          at(value, "value") = to_c(found);
        } else {
          at(value, "value") = found;
        }
      },
      function);
}

template <class T>
sf_result set_value(sf_values values, sf_field field, T value,
                    const char* function = __builtin_FUNCTION()) {
  return guarded(
      [&] {
        auto& view = find<ValueView>(values.id);
        const FieldRef ref = view.rules().fields().find(field, detail::field_type<T>());
        if (ref.scope == Scope::entity) view.require_kind(ref.kind);
        with_scope(ref.scope, [&]<Scope S>(std::integral_constant<Scope, S>) {
          view.write<S>().set(Field<T, S>{ref.slot}, value);
        });
        if (ref.scope == Scope::tuning && view.owner() != nullptr) {
          view.owner()->overrides().set(TuningField<T>{ref.slot}, value);
        }
      },
      function);
}

}  // namespace

sf_result sf_values_create(sf_rules rules, sf_values* values) {
  return guarded([&] {
    sf_values& out = cleared(values);
    out.id = create<OwnValues>(share(rules));
  });
}

sf_result sf_values_destroy(sf_values values) {
  return guarded([&] { delete &find<ValueView>(values.id).own(); });
}

sf_result sf_values_copy(sf_values to, sf_values from, int32_t scope) {
  return guarded([&] {
    auto& target = find<ValueView>(to.id);
    ValueView& source = values_for(target.rules(), from);
    if (scope == SF_SCOPE_ENTITY && source.holds(Scope::entity)) target.require_kind(source.kind());
    with_scope(scope_of(scope), [&]<Scope S>(std::integral_constant<Scope, S>) {
      target.write<S>() = source.read<S>();
    });
    if (scope == SF_SCOPE_TUNING && target.owner() != nullptr) {
      target.own().overrides() = source.owner() != nullptr ? source.own().overrides() : Overrides();
    }
  });
}

sf_result sf_values_equal(sf_values a, sf_values b, int32_t scope, sf_bool* equal) {
  return guarded([&] {
    auto& first = find<ValueView>(a.id);
    ValueView& second = values_for(first.rules(), b);
    at(equal, "equal") =
        with_scope(scope_of(scope), [&]<Scope S>(std::integral_constant<Scope, S>) {
          if constexpr (S == Scope::entity) {
            return first.read<S>() == second.read<S>() && first.kind() == second.kind();
          } else {
            return detail::same_used(first.rules().rules(), first.read<S>(), second.read<S>());
          }
        });
  });
}

sf_result sf_values_teleport(sf_values values, const sf_spot* to) {
  return guarded(
      [&] { teleport(find<ValueView>(values.id).write<Scope::state>(), from_c(at(to, "to"))); });
}

sf_result sf_values_capsule(sf_values values, sf_capsule* capsule) {
  return guarded([&] {
    auto& view = find<ValueView>(values.id);
    const State& state = view.read<Scope::state>();
    at(capsule, "capsule") = to_c(capsule_of(state, view.read<Scope::tuning>()));
  });
}

sf_result sf_values_surface(sf_values values, int32_t* surface) {
  return guarded([&] {
    at(surface, "surface") = number(surface_of(find<ValueView>(values.id).read<Scope::state>()));
  });
}

sf_result sf_values_volumes(sf_values values, int32_t* volumes, int32_t capacity, int32_t* count) {
  return guarded([&] {
    const State& state = find<ValueView>(values.id).read<Scope::state>();
    give_volumes(volumes_of(state), volumes, capacity, count);
  });
}

sf_result sf_values_differences(sf_values a, sf_values b, char* text, int32_t capacity,
                                int32_t* count) {
  return guarded([&] {
    auto& first = find<ValueView>(a.id);
    const State& second = values_for(first.rules(), b).read<Scope::state>();
    give_text(differences(first.rules().rules(), first.read<Scope::state>(), second), text,
              capacity, count);
  });
}

sf_result sf_get_bool(sf_values values, sf_field field, sf_bool* value) {
  return get_value<bool>(values, field, value);
}
sf_result sf_get_int32(sf_values values, sf_field field, int32_t* value) {
  return get_value<std::int32_t>(values, field, value);
}
sf_result sf_get_int64(sf_values values, sf_field field, int64_t* value) {
  return get_value<std::int64_t>(values, field, value);
}
sf_result sf_get_float(sf_values values, sf_field field, float* value) {
  return get_value<float>(values, field, value);
}
sf_result sf_get_vec3(sf_values values, sf_field field, sf_vec3* value) {
  return get_value<Vec3>(values, field, value);
}

sf_result sf_set_bool(sf_values values, sf_field field, sf_bool value) {
  return set_value(values, field, value != 0);
}
sf_result sf_set_int32(sf_values values, sf_field field, int32_t value) {
  return set_value(values, field, value);
}
sf_result sf_set_int64(sf_values values, sf_field field, int64_t value) {
  return set_value(values, field, value);
}
sf_result sf_set_float(sf_values values, sf_field field, float value) {
  return set_value(values, field, value);
}
sf_result sf_set_vec3(sf_values values, sf_field field, sf_vec3 value) {
  return set_value(values, field, from_c(value));
}
