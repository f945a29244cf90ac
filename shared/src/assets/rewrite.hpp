// Editing a text asset to match its migrated form, and touching nothing else.
#pragma once

#include "shared/src/assets/text_asset.hpp"

namespace surefoot::detail {

/// `source`, which parses as `before`, changed to parse as `after`, with `heading` as new lines at
/// the top. Every comment is kept, and a new field takes the place of one that has gone.
std::string rewrite(const TextAsset& source, const pb::Message& before, const pb::Message& after,
                    const std::vector<std::string>& heading);

}  // namespace surefoot::detail
