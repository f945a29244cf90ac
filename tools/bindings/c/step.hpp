// What an `sf_step` names: a character's move or an entity's tick, for the length of one hook.
#pragma once

#include "surefoot/step.hpp"
#include "tools/bindings/c/values.hpp"

namespace surefoot::c {

class StepObject {
 public:
  static constexpr HandleType handle_type = HandleType::step;

  StepObject(const RuleSet& rules, Step& step) : character_(&step), values_(rules, step) {}
  StepObject(const RuleSet& rules, EntityStep& step) : entity_(&step), values_(rules, step) {}

  const Rules& rules() const { return values_.rules().rules(); }
  sf_step handle() const { return {loan_.id()}; }
  sf_values values() const { return {values_loan_.id()}; }

  /// These throw in the other sort of hook.
  Step& character() const;
  EntityStep& entity() const;
  /// Calls `use` with whichever it is.
  template <class Use>
  auto visit(const Use& use) const {
    return character_ != nullptr ? use(*character_) : use(*entity_);
  }

  /// Each lends values until it is next called.
  sf_values lend_spawned(KindId kind, EntityValues& fields);
  sf_values lend_listed(const Entity& entity);
  sf_values lend_shown(const Seen& other);

  /// The answers of the latest queries. They lie in room that all of a move's hooks share, so a
  /// new one takes the place of those of any hook further up the stack.
  void set_others(std::span<const Seen> others);
  void set_hit(const Seen* other);
  /// Null if there is no such answer.
  const Seen* other(std::int32_t index) const;

 private:
  struct Lent {
    explicit Lent(const ValueView& values) : view(values) {}
    ValueView view;
    Loan loan{&view};
  };

  Step* character_ = nullptr;
  EntityStep* entity_ = nullptr;
  ValueView values_;
  Loan loan_{this};
  Loan values_loan_{&values_};
  std::span<const Seen> others_;
  const Seen* hit_ = nullptr;
  std::optional<Lent> spawned_, listed_, shown_;
};

/// The body of a function for any hook.
template <class Body>
sf_result in_hook(sf_step step, const Body& body, const char* function = __builtin_FUNCTION()) {
  return guarded([&] { return body(find<StepObject>(step.id)); }, function);
}

}  // namespace surefoot::c
