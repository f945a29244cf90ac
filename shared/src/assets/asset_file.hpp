// Assets as bytes, in either form.
#pragma once

#include <optional>

#include "surefoot/migration.hpp"

namespace surefoot::detail {

inline constexpr std::size_t max_text_asset_size = std::size_t{128} << 20;
inline constexpr std::size_t max_binary_asset_size = std::size_t{1} << 30;

bool is_binary_asset(const std::filesystem::path& path);

/// `load_asset`, then `use`, whose failure gets the file and line in the same way. A failure leaves
/// `asset` in any state.
Status load_and_use(const AssetRegistry& registry, const std::filesystem::path& path,
                    google::protobuf::Message& asset, const std::function<Status()>& use);

/// What an upgrade would write, or nothing if the asset is up to date. `path` is not opened.
Result<std::optional<std::string>> upgraded_bytes(const AssetRegistry& registry, Name bytes,
                                                  const std::filesystem::path& path,
                                                  const google::protobuf::Message& prototype);

}  // namespace surefoot::detail
