#include "shared/src/loading/world_options.hpp"

#include <algorithm>

#include "shared/src/assets/kinds.hpp"
#include "shared/src/files/files.hpp"
#include "shared/src/files/numbers.hpp"

namespace surefoot::cli {
namespace {

constexpr float max_spawn_number = 100'000;
constexpr std::size_t max_level_name = 200;

Result<Spawn> parse_spawn(Name text) {
  const Status malformed =
      Status::error("--spawn: \"" + detail::printable(text) +
                    "\" is not X,Y,Z or X,Y,Z,YAW with each within 100000, as in --spawn=1.5,0,-2");
  std::vector<float> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t comma = std::min(text.find(',', start), text.size());
    Name word = text.substr(start, comma - start);
    word.remove_prefix(std::min(word.find_first_not_of(" +"), word.size()));
    word = word.substr(0, word.find_last_not_of(' ') + 1);
    double number = 0;
    if (!detail::read_number(word, number) || std::abs(number) > max_spawn_number) return malformed;
    numbers.push_back(static_cast<float>(number));
    start = comma + 1;
  }
  if (numbers.size() != 3 && numbers.size() != 4) return malformed;
  return Spawn{{numbers[0], numbers[1], numbers[2]}, numbers.size() == 4 ? numbers[3] : 0};
}

Result<std::vector<Spawn>> parse_spawns(const std::vector<std::string>& texts) {
  std::vector<Spawn> spawns;
  for (const std::string& text : texts) {
    const auto spawn = parse_spawn(text);
    if (!spawn) return spawn.status();
    spawns.push_back(*spawn);
  }
  return spawns;
}

Result<LevelDef> load_geometry(const WorldOptions& options) {
  const std::string up = detail::lower_case(options.up);
  if (up != "y" && up != "z") {
    return Status::error("--up: \"" + detail::printable(options.up) + "\" is not y or z");
  }
  const auto path = detail::path_from_utf8(options.level);
  if (path.empty() || detail::has_asset_extension(path)) {
    if (options.scale != 1 || up != "y") {
      return Status::error(
          "--scale and --up are only for a level that is a mesh file; a level asset sets them for "
          "each of its meshes");
    }
    if (path.empty()) return builtin_course();
    return surefoot::load_level(path, options.load_mesh);
  }
  SceneParts parts;
  auto triangles = options.load_mesh(
      path, {.up = up == "z" ? UpAxis::z : UpAxis::y, .scale = options.scale, .parts = &parts});
  if (!triangles) return triangles.status();
  return LevelDef{.name = detail::shown_path(path.filename()).substr(0, max_level_name),
                  .triangles = std::move(*triangles),
                  .water = std::move(parts.water),
                  .spawns = std::move(parts.spawns),
                  .volumes = std::move(parts.volumes),
                  .markers = std::move(parts.markers)};
}

}  // namespace

Result<std::vector<Triangle>> refuse_mesh(const std::filesystem::path& path, const MeshOptions&) {
  return detail::file_error(path,
                            "this program reads no mesh files: give it a level asset that has "
                            "been through `surefoot asset cook`");
}

void WorldOptions::add_mesh_options(Command& command) {
  command.option("--scale", scale, 1e-6, 1e6, "Metres in one unit of a mesh file");
  command.option("--up", up, "The up axis of a mesh file: y or z");
  command.option("--spawn", spawns,
                 "X,Y,Z[,YAW]: where feet start, in metres after scaling; repeatable");
}

void WorldOptions::add_level_options(Command& command) {
  command.option("--level", level, "A mesh (.obj, .gltf, .glb) or a level asset");
  add_mesh_options(command);
}

void WorldOptions::add_tuning_options(Command& command) {
  command.option("--tuning", tuning, "A tuning asset");
  command.option("--tick-rate", tick_rate, min_tick_rate, max_tick_rate, "Ticks a second");
}

Result<LevelDef> WorldOptions::load_level_def() const {
  auto given = parse_spawns(spawns);
  if (!given) return given.status();
  auto def = load_geometry(*this);
  if (def && !given->empty()) def->spawns = std::move(*given);
  return def;
}

Result<Level> WorldOptions::load_level(const Rules& rules,
                                       const std::optional<Level>& fallback) const {
  // --scale or --up with no mesh is refused below.
  if (level.empty() && fallback && scale == 1 && detail::lower_case(up) == "y") {
    auto given = parse_spawns(spawns);
    if (!given) return given.status();
    Level chosen = *fallback;
    if (!given->empty()) chosen.spawns = std::move(*given);
    return chosen;
  }
  auto def = load_level_def();
  if (!def) return def.status();
  auto built = make_level(std::move(*def), rules);
  if (built || level.empty()) return built;
  return detail::locate_level_fault(detail::path_from_utf8(level), built.status());
}

Result<Tuning> WorldOptions::load_tuning(const Rules& rules,
                                         const std::optional<Tuning>& fallback) const {
  if (tuning.empty()) return fallback.value_or(rules.initial<Scope::tuning>());
  return surefoot::load_tuning(detail::path_from_utf8(tuning), rules);
}

}  // namespace surefoot::cli
