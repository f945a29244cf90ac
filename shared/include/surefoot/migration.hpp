// Versioned assets for a game's own Protocol Buffers messages. Link surefoot::assets.
//
// An asset's top message needs a repeated field `versions`, of any message type that has
// `string guid`, `string name` and `int32 version`. A file whose name ends in .binpb is binary, and
// any other is text. docs/assets.md walks through an example.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "surefoot/status.hpp"
#include "surefoot/types.hpp"

namespace google::protobuf {
class Descriptor;
class Message;
}  // namespace google::protobuf

namespace surefoot {

/// Brings a message from one version to the next, and clears the deprecated fields that it has
/// used. If a failure's message names a field, the error gets that field's line.
using MigrationStep = std::function<Status(google::protobuf::Message&)>;

/// The numbers that a field may hold. A deprecated field is checked before any step runs, and other
/// fields after the last. NaN is refused everywhere, with or without a range.
struct FieldRange {
  std::string field;  ///< Its name, with dots to reach into other messages, as in "boxes.size".
  double min = 0;     ///< The least value.
  double max = 0;     ///< The greatest value.
};

/// Something whose stored form changes over time.
struct Feature {
  std::string guid;  ///< 32 random hexadecimal digits, with any dashes. It never changes.
  std::string name;  ///< For people; it may change.
  /// The message that it is about, as in `Weapon::descriptor()`. An asset uses the feature if it
  /// holds such a message at any depth. Inner messages are migrated before those around them.
  const google::protobuf::Descriptor* type = nullptr;
  /// Step N makes version N. Only ever append. An asset with no entry for the feature gets them
  /// all.
  std::vector<MigrationStep> steps = {};
  std::vector<FieldRange> ranges = {};  ///< Checked on loading and on saving.
  /// Optional: refuses an up-to-date message for what ranges cannot express.
  std::function<Status(const google::protobuf::Message&)> check = {};
};

/// A step from a function that takes the feature's own generated type.
template <class T>
MigrationStep migration_step(Status (*step)(T&)) {
  return [step](google::protobuf::Message& message) { return step(static_cast<T&>(message)); };
}

/// The features that a program knows. It is a value, and starts empty.
class AssetRegistry {
 public:
  /// Adds a feature. It fails on a malformed or duplicate GUID, a missing name, type or step, or a
  /// range that names no numeric field.
  Status add(Feature feature);
  /// The features, in the order of adding, which is the order in which those of one type run.
  std::span<const Feature> features() const { return features_; }

 private:
  std::vector<Feature> features_;
};

/// Reads an asset and runs the steps that it has not had. It refuses, naming the file and any line
/// and field: a version or feature newer than the registry, an unknown field, a value out of range,
/// and a deprecated field that no step used. On failure `asset` is unchanged.
Status load_asset(const AssetRegistry& registry, const std::filesystem::path& path,
                  google::protobuf::Message& asset);

/// Checks an asset and writes it with the latest version of each feature that it uses, and without
/// deprecated fields. The file is replaced whole, or on failure left alone.
Status save_asset(const AssetRegistry& registry, const std::filesystem::path& path,
                  const google::protobuf::Message& asset);

/// Rewrites a file of the same type as `prototype` at the latest versions, and gives true if it was
/// out of date. Comments, field order, encoding and permissions are kept, and the file is replaced
/// in one step. A file that `load_asset` refuses is left alone, as is any file in a dry run.
Result<bool> upgrade_asset(const AssetRegistry& registry, const std::filesystem::path& path,
                           const google::protobuf::Message& prototype, bool dry_run = false);

}  // namespace surefoot
