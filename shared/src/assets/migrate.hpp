// Bringing a parsed asset up to date, and checking it. Failures start with the field's path.
#pragma once

#include "shared/src/assets/stamps.hpp"

namespace surefoot::detail {

/// The deepest nesting of messages in an asset.
inline constexpr int max_asset_depth = 64;

struct Migration {
  bool out_of_date = false;
  std::vector<const Feature*> unstamped;  // used by the asset, but not in its list
};

/// Runs the steps that are due, checks the result and raises the stamps that are there. Adding the
/// others is left to the caller, since in text they go at the top.
Result<Migration> migrate(const AssetRegistry& registry, pb::Message& asset);

/// Makes an up-to-date asset fit to write: checked, stamped, and with no deprecated field.
Status prepare_to_save(const AssetRegistry& registry, pb::Message& asset);

}  // namespace surefoot::detail
