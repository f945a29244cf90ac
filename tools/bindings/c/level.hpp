// What an `sf_builder` and an `sf_level` name, and the places in a level.
#pragma once

#include <optional>

#include "surefoot/mesh_level.hpp"
#include "tools/bindings/c/handles.hpp"

namespace surefoot::c {

class BuilderObject {
 public:
  static constexpr HandleType handle_type = HandleType::builder;
  explicit BuilderObject(LevelDef def) : def_(std::move(def)) {}
  std::uint64_t id() const { return handle_.id(); }
  LevelDef& def() { return def_; }

 private:
  LevelDef def_;
  Handle handle_{this};
};

class LevelObject {
 public:
  static constexpr HandleType handle_type = HandleType::level;
  explicit LevelObject(Level level) : level_(std::move(level)) {}
  std::uint64_t id() const { return handle_.id(); }
  const Level& level() const { return level_; }

 private:
  Level level_;
  Handle handle_{this};
};

inline LevelDef& def_of(sf_builder builder) { return find<BuilderObject>(builder.id).def(); }
inline const Level& level_of(sf_level level) { return find<LevelObject>(level.id).level(); }

/// A spawn, a marker, a surface or a volume. The level keeps its name as a string.
struct Place {
  const char* name = "";
  Spawn spot = {};
  std::span<const Property> properties = {};
};

std::optional<Place> find_place(const Level& level, std::int32_t sort, std::int32_t id);
std::optional<Place> find_place(const Step& step, std::int32_t sort, std::int32_t id);

/// The bodies of the functions that give a place, and one of its properties.
sf_result give_place(const std::optional<Place>& found, sf_place* place, std::int32_t size);
sf_result give_property(const std::optional<Place>& found, const char* key, const char** value);

}  // namespace surefoot::c
