#include "shared/src/assets/kinds.hpp"

#include <google/protobuf/util/json_util.h>

#include "proto/assets.pb.h"
#include "shared/src/assets/asset_file.hpp"
#include "shared/src/files/files.hpp"

namespace surefoot::detail {
namespace {

namespace fs = std::filesystem;
namespace pb = google::protobuf;

constexpr std::array<const char*, 3> kind_names = {"ability", "level", "tuning"};

Result<std::unique_ptr<pb::Message>> empty_asset(const fs::path& path) {
  const auto kind = kind_of(path);
  if (!kind) {
    return file_error(path,
                      "the name must give the kind and form, as in jab.ability.txtpb, "
                      "yard.level.binpb or soldier.tuning.txtpb");
  }
  std::unique_ptr<pb::Message> asset;
  if (kind == AssetKind::ability) asset = std::make_unique<schema::Ability>();
  if (kind == AssetKind::level) asset = std::make_unique<schema::Level>();
  if (kind == AssetKind::tuning) asset = std::make_unique<schema::Tuning>();
  return asset;
}

// The fields that platforms and scales name may be a game's, so here they are taken on trust.
Status build_with_any_rules(LevelDef def) {
  for (Platform& platform : def.platforms) {
    platform.start_field = platform.reverse_field = platform.open_field = "";
  }
  drop_game_scales(def);
  return make_level(std::move(def)).status();
}

}  // namespace

bool has_asset_extension(const fs::path& path) {
  const std::string extension = lower_case(shown_path(path.extension()));
  return extension == ".txtpb" || extension == ".binpb";
}

std::optional<AssetKind> kind_of(const fs::path& path) {
  if (!has_asset_extension(path)) return std::nullopt;
  const std::string stem = lower_case(shown_path(path.stem()));
  for (std::size_t i = 0; i < kind_names.size(); ++i) {
    if (stem.substr(stem.rfind('.') + 1) == kind_names[i]) return static_cast<AssetKind>(i);
  }
  return std::nullopt;
}

Status expect_kind(const fs::path& path, AssetKind kind) {
  const AssetKind named = kind_of(path).value_or(kind);
  if (named == kind) return {};
  return file_error(path, std::string("its name gives the kind \"") +
                              kind_names[static_cast<int>(named)] + "\", and \"" +
                              kind_names[static_cast<int>(kind)] + "\" is needed here");
}

const AssetRegistry& builtin_registry() {
  static const AssetRegistry registry = [] {
    AssetRegistry made;
    for (const auto feature : {ability_feature, level_feature, tuning_feature}) {
      static_cast<void>(made.add(feature()));  // the tests load each kind
    }
    return made;
  }();
  return registry;
}

Result<std::string> builtin_asset_json(const fs::path& path) {
  const auto asset = empty_asset(path);
  if (!asset) return asset.status();
  if (Status status = load_asset(builtin_registry(), path, **asset); !status) return status;
  pb::util::JsonPrintOptions options;
  options.add_whitespace = true;
  options.preserve_proto_field_names = true;
  std::string json;
  const auto printed = pb::util::MessageToJsonString(**asset, &json, options);
  if (!printed.ok()) return file_error(path, printable(printed.ToString()));
  return json;
}

Status check_builtin_asset(const fs::path& path, const MeshLoader& load_mesh) {
  if (kind_of(path) == AssetKind::level) {
    auto def = load_level(path, load_mesh);
    if (!def) return def.status();
    const Status built = build_with_any_rules(std::move(*def));
    return built ? built : locate_level_fault(path, built);
  }
  const auto asset = empty_asset(path);
  return asset ? load_asset(builtin_registry(), path, **asset) : asset.status();
}

Result<bool> upgrade_builtin_asset(const fs::path& path, bool dry_run) {
  const auto asset = empty_asset(path);
  if (!asset) return asset.status();
  return upgrade_asset(builtin_registry(), path, **asset, dry_run);
}

Status cook_builtin_asset(const fs::path& from, const fs::path& to, const MeshLoader& load_mesh) {
  const auto asset = empty_asset(from);
  const auto kind = kind_of(from);
  if (!kind) return asset.status();
  if (!kind_of(to)) return empty_asset(to).status();
  if (Status status = expect_kind(to, *kind); !status) return status;
  if (std::error_code error; fs::equivalent(from, to, error)) {
    return file_error(to, "this is also the input; to rewrite it in place, use upgrade");
  }
  const Status status = load_and_use(builtin_registry(), from, **asset, [&] {
    if (kind != AssetKind::level) return Status{};
    return relocate_level(static_cast<schema::Level&>(**asset), from, to, load_mesh);
  });
  return status ? save_asset(builtin_registry(), to, **asset) : status;
}

}  // namespace surefoot::detail
