// What an `sf_values` names: one block of each scope, or only some, owned or lent.
#pragma once

#include <tuple>

#include "surefoot/entity.hpp"
#include "tools/bindings/c/rule_set.hpp"

namespace surefoot::c {

class OwnValues;

/// Points at blocks that lie elsewhere.
class ValueView {
 public:
  static constexpr HandleType handle_type = HandleType::values;

  explicit ValueView(const RuleSet& rules, OwnValues* owner = nullptr)
      : rules_(&rules), owner_(owner) {}
  /// What a hook sees.
  ValueView(const RuleSet& rules, Step& step);
  ValueView(const RuleSet& rules, EntityStep& step);

  /// Adds a block that may only be read. Null adds none.
  template <Scope S>
  void show(const Values<S>* block) {
    blocks_[static_cast<std::size_t>(S)] = {const_cast<Values<S>*>(block), false};
  }
  /// Adds a block that may be changed.
  template <Scope S>
  void offer(Values<S>& block) {
    blocks_[static_cast<std::size_t>(S)] = {&block, true};
  }

  /// Says whose the entity fields are.
  void set_kind(KindId kind) { kind_ = kind; }
  KindId kind() const { return kind_; }
  /// Throws if these values have the fields of another kind of entity.
  void require_kind(KindId kind) const;

  /// These throw if the scope is not at hand, or may not be changed.
  template <Scope S>
  const Values<S>& read() {
    return *static_cast<const Values<S>*>(block(S, false));
  }
  template <Scope S>
  Values<S>& write() {
    return *static_cast<Values<S>*>(block(S, true));
  }
  bool holds(Scope scope) const { return blocks_[static_cast<std::size_t>(scope)].data != nullptr; }

  const RuleSet& rules() const { return *rules_; }
  /// Null if the values are lent.
  OwnValues* owner() const { return owner_; }
  /// Throws if they are.
  OwnValues& own() const;

 private:
  struct Block {
    void* data = nullptr;
    bool writable = false;
  };
  void* block(Scope scope, bool to_write);

  const RuleSet* rules_;
  OwnValues* owner_ = nullptr;
  // These are asked for the tuning and the owner's state only on use, as that makes them take a
  // copy.
  Step* step_ = nullptr;
  EntityStep* entity_step_ = nullptr;
  KindId kind_{};
  std::array<Block, scope_count> blocks_{};
};

/// An entity's fields, which may be changed.
ValueView entity_view(const RuleSet& rules, KindId kind, EntityValues& fields);

/// Values that the caller made.
class OwnValues {
 public:
  explicit OwnValues(SharedRules rules);
  std::uint64_t id() const { return handle_.id(); }

  /// The tuning fields that have been set.
  Overrides& overrides() { return overrides_; }

 private:
  SharedRules rules_;
  std::tuple<State, Input, Tuning, WorldState, ServerValues> blocks_;
  Overrides overrides_;
  ValueView view_{*rules_, this};
  Handle handle_{&view_};
};

/// Values that a session lends again and again, each time under a new number.
class LentValues {
 public:
  explicit LentValues(const RuleSet& rules) : view_(rules) {}

  /// Ends the loan.
  void recall() { handle_.renew(); }
  /// The blocks must stay until `recall`.
  template <Scope... S>
  sf_values lend(const Values<S>&... blocks) {
    view_ = ValueView(view_.rules());
    (view_.show(&blocks), ...);
    return {handle_.id()};
  }

  sf_values lend(Entity& entity, bool writable) {
    view_ = entity_view(view_.rules(), entity.kind, entity.fields);
    if (!writable) view_.show(&entity.fields);
    return {handle_.id()};
  }

 private:
  ValueView view_;
  Handle handle_{&view_};
};

/// Throws unless the values have the fields of these rules.
ValueView& values_for(const RuleSet& rules, sf_values values);

/// A character's class. With no handle, it is empty.
Overrides overrides_for(const RuleSet& rules, sf_values overrides);

}  // namespace surefoot::c
