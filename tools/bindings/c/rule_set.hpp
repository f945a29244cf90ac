// Rules, with the C functions that their hooks call.
#pragma once

#include <list>
#include <memory>

#include "tools/bindings/c/fields.hpp"
#include "tools/bindings/c/handles.hpp"

namespace surefoot::c {

/// Shared by all that is made from it, since the hooks of every copy of its rules point into it.
class RuleSet {
 public:
  RuleSet() = default;
  RuleSet(const RuleSet&) = delete;
  RuleSet& operator=(const RuleSet&) = delete;

  const Rules& rules() const { return rules_; }
  const FieldTable& fields() const { return fields_; }
  /// For failures on threads that no call is watching: those of a server's pool.
  FirstFailure& unwatched() const { return unwatched_; }

  /// Runs `edit` on the rules. If that fails, it throws and they stay as they were.
  template <class Edit>
  void change(const Edit& edit) {
    require(!frozen_, "the rules are in use; add everything before making anything from them",
            SF_WRONG_STATE);
    Rules changed = rules_;
    edit(changed);
    check(changed.status());
    fields_ = FieldTable(changed);
    rules_ = changed;
  }
  void freeze() { frozen_ = true; }

  /// A hook that calls `function`. `what` names it in the message if it fails, and a failure
  /// refuses the request or the effect if it is `refusable`.
  Hook hook(std::string what, sf_hook_fn function, void* user, bool refusable = false);
  EntityHook entity_hook(std::string what, sf_hook_fn function, void* user);

 private:
  struct Call {
    const RuleSet* rules;
    std::string what;
    sf_hook_fn function;
    void* user;
    bool refusable;
  };
  template <class AnyStep>
  static void run(AnyStep& step, const void* call) noexcept;

  Rules rules_;
  FieldTable fields_{rules_};
  std::list<Call> calls_;
  std::atomic<bool> frozen_ = false;
  mutable FirstFailure unwatched_;
};

using SharedRules = std::shared_ptr<const RuleSet>;

/// What an `sf_rules` names.
class RulesObject {
 public:
  static constexpr HandleType handle_type = HandleType::rules;
  std::uint64_t id() const { return handle_.id(); }

  RuleSet& set() { return *set_; }
  /// From now on the rules cannot change.
  SharedRules share() {
    set_->freeze();
    return set_;
  }

 private:
  std::shared_ptr<RuleSet> set_ = std::make_shared<RuleSet>();
  Handle handle_{this};
};

inline SharedRules share(sf_rules rules) { return find<RulesObject>(rules.id).share(); }

}  // namespace surefoot::c
