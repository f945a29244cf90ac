// The options that choose a level and tuning, which every program shares.
#pragma once

#include <string>
#include <vector>

#include "shared/src/program/command.hpp"
#include "surefoot/assets.hpp"
#include "surefoot/move.hpp"

namespace surefoot::cli {

/// The mesh loader of a program that plays only cooked levels.
Result<std::vector<Triangle>> refuse_mesh(const std::filesystem::path& path, const MeshOptions&);

struct WorldOptions {
  MeshLoader load_mesh = refuse_mesh;  // or `import_with_hints`
  std::string level;                   // a mesh or a level asset; empty for the built-in course
  double scale = 1;
  std::string up = "y";
  std::vector<std::string> spawns;
  std::string tuning;
  int tick_rate = 60;

  /// --scale, --up and --spawn, for a command that takes the level as an argument.
  void add_mesh_options(Command& command);
  /// Those, and --level.
  void add_level_options(Command& command);
  /// --tuning and --tick-rate.
  void add_tuning_options(Command& command);

  /// Prints any hints to standard error. Without --level it gives `fallback`, or else the course.
  Result<Level> load_level(const Rules& rules, const std::optional<Level>& fallback = {}) const;
  /// The same level before it is built.
  Result<LevelDef> load_level_def() const;
  /// Without --tuning it gives `fallback`, or else the rules' initial tuning.
  Result<Tuning> load_tuning(const Rules& rules, const std::optional<Tuning>& fallback = {}) const;
};

}  // namespace surefoot::cli
