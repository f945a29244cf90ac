#include "server/src/match/options/match_options.hpp"

#include "shared/src/files/files.hpp"
#include "surefoot/assets.hpp"

namespace surefoot::cli {

Result<MatchExtras> MatchOptions::load(const Game& game) const {
  MatchExtras extras{.shove_every = from_seconds(shove_every)};
  if (const std::string way = detail::lower_case(shove_by); way == "effect") {
    extras.shove_by = detail::ShoveBy::effect;
  } else if (way != "edit") {
    return Status::error(StatusCode::invalid_argument, "--shove-by takes edit or effect, not \"" +
                                                           detail::printable(shove_by) + "\"");
  }
  for (const std::string& file : class_files) {
    const auto overrides = load_overrides(detail::path_from_utf8(file), game.rules);
    if (!overrides) return overrides.status();
    extras.classes.push_back(*overrides);
  }
  const Tuning tuning = game.config.tuning.value_or(game.rules.initial<Scope::tuning>());
  if (Status status = check_classes(extras, game.rules, tuning); !status) return status;
  return extras;
}

Status MatchOptions::check_classes(const MatchExtras& extras, const Rules& rules,
                                   const Tuning& tuning) const {
  for (std::size_t i = 0; i < extras.classes.size(); ++i) {
    Tuning merged = tuning;
    extras.classes[i].apply_to(merged);
    if (const Status status = rules.check(merged); !status) {
      return detail::file_error(detail::path_from_utf8(class_files[i]),
                                "with the match's tuning, " + status.message());
    }
  }
  return {};
}

}  // namespace surefoot::cli
