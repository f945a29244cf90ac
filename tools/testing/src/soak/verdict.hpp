// A soak's result, for people and for programs.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "tools/testing/src/soak/soak.hpp"

namespace surefoot::detail {

/// The link in a few words, such as "150 ms round trip, 10% loss".
std::string describe(const Link& link);
/// What a soak that passed showed, and what the link cost its players.
std::string pass_text(const SoakResult& result);
/// A short table, then the faults and the verdict.
std::string verdict_text(const SoakPlan& plan, const SoakResult& result);
nlohmann::json report_json(const SoakPlan& plan, const SoakResult& result);

/// For a sweep over links: the head of its table, and a row with any faults under it.
std::string sweep_head();
std::string sweep_row(const SoakPlan& plan, const SoakResult& result);

}  // namespace surefoot::detail
