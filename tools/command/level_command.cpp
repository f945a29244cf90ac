#include <fmt/format.h>

#include "shared/src/loading/meshes/import_with_hints.hpp"
#include "shared/src/loading/meshes/mesh_summary.hpp"
#include "shared/src/loading/world_options.hpp"
#include "tools/command/level_check.hpp"
#include "tools/command/level_parts.hpp"

namespace surefoot::cli {
namespace {

struct InfoOptions {
  WorldOptions world{.load_mesh = import_with_hints};
  bool json = false;
};

std::string listed(Vec3 at) { return fmt::format("[{}, {}, {}]", at.x, at.y, at.z); }

int show_info(const InfoOptions& options) {
  const auto def = options.world.load_level_def();
  if (!def) return bad_input(def.status());
  const MeshSummary summary = summarize(def->triangles);
  if (!std::isfinite(summary.area)) {
    return bad_input(Status::error(def->name + ": it is too large to measure; check the scale"));
  }
  const nlohmann::ordered_json parts = parts_json(*def);
  if (options.json) {
    // Names are a designer's text, and may not be UTF-8.
    const std::string members =
        parts.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    fmt::print("{{\"triangles\": {}, \"area\": {:.9g}, \"min\": {}, \"max\": {}{}{}\n",
               def->triangles.size(), summary.area, listed(summary.min), listed(summary.max),
               parts.empty() ? "" : ", ", members.substr(1));
  } else {
    fmt::print("triangles  {}\narea       {:.9g} m2\nmin        {}\nmax        {}\n{}",
               def->triangles.size(), summary.area, listed(summary.min), listed(summary.max),
               parts_text(parts));
  }
  return exit_ok;
}

}  // namespace

void add_level_command(Command& program) {
  Command level = program.subcommand("level", "Inspect a level.");
  Command info =
      level.subcommand("info", "Print the size and the parts of a level, in world space.");
  const auto options = std::make_shared<InfoOptions>();
  info.option("file", options->world.level, "A mesh or a level asset", true);
  options->world.add_mesh_options(info);
  info.flag("--json", options->json, "Print JSON");
  info.action([options] { return show_info(*options); });
  add_level_check(level);
}

}  // namespace surefoot::cli
