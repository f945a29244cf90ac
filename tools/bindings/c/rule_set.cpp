#include "tools/bindings/c/rule_set.hpp"

#include "tools/bindings/c/step.hpp"

namespace surefoot::c {

template <class AnyStep>
void RuleSet::run(AnyStep& step, const void* call) noexcept {
  const Call& hook = *static_cast<const Call*>(call);
  StepObject object(*hook.rules, step);
  [[maybe_unused]] const bool ok = call_back(hook.what, hook.rules->unwatched(), [&] {
    return hook.function(object.handle(), object.values(), hook.user);
  });
  if constexpr (std::is_same_v<AnyStep, Step>) {
    if (!ok && hook.refusable) step.refuse();
  }
}

Hook RuleSet::hook(std::string what, sf_hook_fn function, void* user, bool refusable) {
  if (function == nullptr) return {};
  return {run<Step>, &calls_.emplace_back(Call{this, std::move(what), function, user, refusable})};
}

EntityHook RuleSet::entity_hook(std::string what, sf_hook_fn function, void* user) {
  if (function == nullptr) return {};
  return {run<EntityStep>,
          &calls_.emplace_back(Call{this, std::move(what), function, user, false})};
}

}  // namespace surefoot::c
