#include "shared/src/protocol/rule_list.hpp"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

namespace surefoot::detail {
namespace {

TEST(RuleList, EveryKindOfDeclarationHasItsWords) {
  using Change = void (*)(Rules&);
  const std::vector<std::pair<Change, std::string>> changes = {
      {[](Rules& r) { r.replace_mode(mode::falling, {}); }, "mode falling (replaced)"},
      {[](Rules& r) { r.disable(mode::slide); }, "mode slide (grounded) (disabled)"},
      {[](Rules& r) { r.replace_request(request::prone, {}); }, "prone (0 bytes) (replaced)"},
      {[](Rules& r) { r.disable(request::prone); }, "prone (0 bytes) (disabled)"},
      {[](Rules& r) { r.add_effect("stun", 4, {}); }, "effect stun (4 bytes)"},
      {[](Rules& r) { r.add_hook(Phase::after_requests, {}); }, "phase: 0 0 0 0 1"},
      {[](Rules& r) { r.request_on_hold(flag::sprint, field::prone_hold_time, request::prone); },
       "request prone on holding sprint for prone_hold_time"},
      {[](Rules& r) {
         r.add<int, Scope::server>({"health", true});
       },
       "server field health (int32, shown)"},
      {[](Rules& r) { r.add<float, Scope::state>({.name = "a", .shown = true, .blended = true}); },
       "state field a (float, shown, blended)"},
      {[](Rules& r) { r.add<bool, Scope::input>({.name = "a", .release_when_filled = true}); },
       "input field a (bool, released when filled"}};
  const auto plain = rule_list(Rules());
  for (const auto& [change, words] : changes) {
    Rules rules;
    change(rules);
    EXPECT_EQ(rules.status().message(), "");
    EXPECT_NE(rule_hash(rule_list(rules)), rule_hash(plain));
    const std::string difference = first_difference(rule_list(rules), plain);
    EXPECT_NE(difference.find(words), std::string::npos) << difference;
  }
}

}  // namespace
}  // namespace surefoot::detail
