// The `versions` list of an asset.
#pragma once

#include <optional>

#include "shared/src/assets/reflect.hpp"

namespace surefoot::detail {

/// For each feature of a registry, the version that an asset is stamped with, or `unstamped`.
using StoredVersions = std::vector<int>;
inline constexpr int unstamped = -1;

inline int latest_version(const Feature& feature) {
  return static_cast<int>(feature.steps.size()) - 1;
}

/// A GUID's 32 digits in lower case; empty if it is malformed.
std::string guid_digits(Name guid);

/// Refuses stamps that are malformed, repeated, unknown or newer than the registry.
Result<StoredVersions> read_stamps(const AssetRegistry& registry, const pb::Message& asset);

/// Raises each existing stamp to the latest version. They must have passed `read_stamps`.
void raise_stamps(const AssetRegistry& registry, pb::Message& asset);

/// Appends a stamp at the latest version.
void add_stamp(const Feature& feature, pb::Message& asset);

/// A stamp at the latest version, as one line of text.
std::string stamp_text(const Feature& feature);

/// Removes all stamps.
void clear_stamps(pb::Message& asset);

}  // namespace surefoot::detail
