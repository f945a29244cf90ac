#include "tools/playground/setup.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "surefoot/assets.hpp"

namespace playground {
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
  auto triangles =
      import_mesh(path, {.up = options.up == "z" ? UpAxis::z : UpAxis::y, .scale = options.scale});
  if (!triangles) return triangles.status();
  return LevelDef{.name = path.filename().string().substr(0, max_level_name),
                  .triangles = std::move(*triangles)};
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

Result<Setup> load_setup(const Options& options) {
  Setup setup{.options = options};
  setup.tuning = setup.rules.initial<Scope::tuning>();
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
  auto def = load_geometry(options);
  if (!def) return def.status();
  if (!options.spawns.empty()) def->spawns.clear();
  for (const std::string& text : options.spawns) {
    const auto spawn = parse_spawn(text);
    if (!spawn) return spawn.status();
    def->spawns.push_back(*spawn);
  }
  auto level = make_level(std::move(*def), setup.rules);
  if (!level) {
    return Status::error((options.level.empty() ? "" : options.level + ": ") +
                         level.status().message());
  }
  setup.level = std::move(*level);
  return setup;
}

}  // namespace playground
