// Surefoot's own assets as plain values. Link surefoot::assets.
//
// A file whose name ends in .binpb is binary, and any other is Protocol Buffers text. Loading
// brings an old asset up to date in memory. A failure names the file, and the line and field where
// there is one.
#pragma once

#include <filesystem>
#include <functional>

#include "surefoot/import.hpp"
#include "surefoot/mesh_level.hpp"

namespace surefoot {

/// What an ability asset holds. Surefoot only loads it; the game gives it effect.
struct Ability {
  float damage = 0;         ///< In the game's own units, 0 to 1,000,000.
  int hit_stop_frames = 0;  ///< Sixtieths of a second, whatever the tick rate; 0 to 36,000.
};

/// Loads an ability asset.
Result<Ability> load_ability(const std::filesystem::path& path);

/// The rules' initial tuning with an asset's fields set over it. The result has passed
/// `Rules::check`. The asset sets a game's own field as in `game { name: "dash_speed" value: 12 }`.
Result<Tuning> load_tuning(const std::filesystem::path& path, const Rules& rules = Rules());

/// A character's class: only the fields that a tuning asset sets, a game's own too. It fails where
/// `load_tuning` would.
Result<Overrides> load_overrides(const std::filesystem::path& path, const Rules& rules = Rules());

/// Writes every field as a tuning asset. The file is replaced whole, or on failure left alone.
Status save_tuning(const std::filesystem::path& path, const Tuning& tuning,
                   const Rules& rules = Rules());

/// Reads a mesh file that a level asset names. Pass `import_mesh`, or a reader of your own, which
/// may also fill in `MeshOptions::parts`.
using MeshLoader =
    std::function<Result<std::vector<Triangle>>(const std::filesystem::path&, const MeshOptions&)>;

/// Loads a level asset, for `make_level`. A cooked level needs no loader; without one, a level that
/// names a mesh file is refused. So is an unknown surface or marker. The names of fields are left
/// to `make_level`, which has the rules.
Result<LevelDef> load_level(const std::filesystem::path& path, const MeshLoader& load_mesh = {});

/// Writes a level asset that holds its triangles. The file is replaced whole, or on failure left
/// alone.
Status save_level(const std::filesystem::path& path, const LevelDef& level);

}  // namespace surefoot
