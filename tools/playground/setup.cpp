#include "tools/playground/setup.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "surefoot/assets.hpp"

namespace surefoot::playground {
namespace {

constexpr std::size_t max_token_file = 16384;
constexpr std::size_t max_level_name = 200;

Result<Spawn> parse_spawn(const std::string& text) {
  const auto commas = std::ranges::count(text, ',');
  std::istringstream words(text);
  Spawn spawn;
  char comma = ',';
  words >> spawn.position.x;
  for (float* next : {&spawn.position.y, &spawn.position.z, &spawn.yaw}) {
    if (comma == ',' && (next != &spawn.yaw || commas == 3)) words >> comma >> *next;
  }
  if (std::string rest; words && comma == ',' && !(words >> rest)) return spawn;
  return Status::error("--spawn takes X,Y,Z or X,Y,Z,YAW, as in --spawn=1.5,0,-2");
}

Result<LevelDef> load_geometry(const Options& options) {
  const std::filesystem::path path = options.level;
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(letter | 0x20);
  if (path.empty() || extension == ".txtpb" || extension == ".binpb") {
    if (options.scale != 1 || options.up != "y") {
      return Status::error("--scale and --up are only for a level that is a mesh file");
    }
    return path.empty() ? builtin_course() : load_level(path, import_mesh);
  }
  SceneParts parts;
  auto triangles = import_mesh(
      path,
      {.up = options.up == "z" ? UpAxis::z : UpAxis::y, .scale = options.scale, .parts = &parts});
  if (!triangles) return triangles.status();
  return LevelDef{.name = path.filename().string().substr(0, max_level_name),
                  .triangles = std::move(*triangles),
                  .water = std::move(parts.water),
                  .spawns = std::move(parts.spawns),
                  .volumes = std::move(parts.volumes),
                  .markers = std::move(parts.markers)};
}

Result<Level> choose_level(const Options& options, const Game& game) {
  std::vector<Spawn> spawns;
  for (const std::string& text : options.spawns) {
    const auto spawn = parse_spawn(text);
    if (!spawn) return spawn.status();
    spawns.push_back(*spawn);
  }
  if (game.level && options.level.empty() && options.scale == 1 && options.up == "y") {
    if (!game.level->mesh) {
      return Status::error("only a level from make_level can be drawn: choose one with --level");
    }
    Level level = *game.level;
    if (!spawns.empty()) level.spawns = std::move(spawns);
    return level;
  }
  auto def = load_geometry(options);
  if (!def) return def.status();
  if (!spawns.empty()) def->spawns = std::move(spawns);
  auto level = make_level(std::move(*def), game.rules);
  if (level || options.level.empty()) return level;
  return Status::error(options.level + ": " + level.status().message());
}

Result<Token> load_token(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return Status::error(path + ": cannot open the token");
  std::string text(max_token_file, '\0');
  file.read(text.data(), max_token_file);
  auto token = parse_token(Name(text).substr(0, static_cast<std::size_t>(file.gcount())));
  if (!token) return Status::error(path + ": " + token.status().message());
  return token;
}

}  // namespace

Result<Setup> load_setup(const Options& options, const Game& game, PlaygroundConfig config) {
  if (Status status = game.rules.status(); !status) return status;
  for (const KeyBinding& binding : config.keys) {
    if (action_name(game.rules, binding).empty()) {
      return Status::error("the key \"" + binding.key +
                           "\" is bound to a button or request that the rules do not have");
    }
  }
  Setup setup{.options = options,
              .rules = game.rules,
              .tuning = game.config.tuning.value_or(game.rules.initial<Scope::tuning>()),
              .game = game,
              .config = std::move(config)};
  if (!options.tuning.empty()) {
    const auto tuning = load_tuning(options.tuning, setup.rules);
    if (!tuning) return tuning.status();
    setup.tuning = *tuning;
  }
  if (!options.token.empty()) {
    auto token = load_token(options.token);
    if (!token) return token.status();
    setup.token = std::move(*token);
  }
  auto level = choose_level(options, game);
  if (!level) return level.status();
  setup.level = std::move(*level);
  return setup;
}

Name action_name(const Rules& rules, const KeyBinding& binding) {
  const Request* const request = std::get_if<Request>(&binding.action);
  return request != nullptr ? rules.name(request->kind)
                            : rules.name(std::get<Flag>(binding.action));
}

}  // namespace surefoot::playground
