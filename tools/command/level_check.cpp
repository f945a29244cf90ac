#include "tools/command/level_check.hpp"

#include <algorithm>
#include <cstdio>
#include <sstream>

#include "shared/src/files/files.hpp"
#include "shared/src/loading/meshes/import_with_hints.hpp"
#include "shared/src/loading/world_options.hpp"
#include "shared/src/program/progress.hpp"
#include "shared/src/program/shell_word.hpp"
#include "tools/command/level_survey.hpp"

namespace surefoot::cli {
namespace {

namespace fs = std::filesystem;

struct CheckOptions {
  WorldOptions world{.load_mesh = import_with_hints};
  double duration = 3600;
  std::uint64_t seed = 1;
  std::string out = "level-check";
  std::vector<std::string> ignored;

  bool ignores(Name kind) const { return std::ranges::count(ignored, kind) > 0; }
};

std::string sim_command(const WorldOptions& world, const fs::path& script, Vec3 spawn) {
  const WorldOptions defaults;
  std::ostringstream command;
  command.precision(17);
  command << "surefoot sim --script " << shell_word(script.string());
  if (!world.level.empty()) command << " --level " << shell_word(world.level);
  if (world.scale != defaults.scale) command << " --scale " << world.scale;
  if (world.up != defaults.up) command << " --up " << shell_word(world.up);
  if (!world.tuning.empty()) command << " --tuning " << shell_word(world.tuning);
  if (world.tick_rate != defaults.tick_rate) command << " --tick-rate " << world.tick_rate;
  command << " --spawn=" << exact_text(spawn.x) << ',' << exact_text(spawn.y) << ','
          << exact_text(spawn.z);
  return command.str();
}

Status list_places(const CheckOptions& options, const Survey& survey) {
  std::array<int, fault_names.size()> listed = {};
  for (const FaultPlace& place : survey.places) {
    const Fault& fault = place.fault;
    const auto kind = static_cast<std::size_t>(fault.kind);
    const std::string name(fault_names[kind]);
    if (options.ignores(name)) continue;

    const fs::path file = detail::path_from_utf8(options.out) /
                          (name + "-" + std::to_string(++listed[kind]) + ".txt");
    const std::string command = sim_command(options.world, file, place.spawn);
    const std::string comment = "# " + detail::printable(command, command.size()) + "\n";
    std::error_code reported_by_the_write;
    fs::create_directories(detail::path_from_utf8(options.out), reported_by_the_write);
    if (Status status = detail::write_file(file, comment + place.script); !status) return status;

    std::printf("%s at (%.2f, %.2f, %.2f), %d time%s: ", name.c_str(), fault.where.x, fault.where.y,
                fault.where.z, place.count, place.count == 1 ? "" : "s");
    if (fault.depth > 0) std::printf("%.1f cm ", 100 * fault.depth);
    std::printf("%s, on tick %s of\n  %s\n", std::string(fault.detail).c_str(),
                std::to_string(fault.tick).c_str(), command.c_str());
  }
  return {};
}

bool print_verdict(const CheckOptions& options, const Rules& rules, const Survey& survey) {
  const auto ticks = static_cast<double>(survey.ticks);
  std::printf("Bots roamed for %.0f s and stood in %zu cubes of 2 m.\n",
              ticks / options.world.tick_rate, survey.cells_visited);
  std::printf("They tried to climb a wall %zu times.\n", survey.climbs_tried);
  for (std::size_t id = 0; id < max_modes; ++id) {
    if (survey.mode_ticks[id] == 0) continue;
    std::printf("  %-11s %5.1f%%\n", std::string(rules.name(static_cast<ModeId>(id))).c_str(),
                100 * static_cast<double>(survey.mode_ticks[id]) / ticks);
  }
  bool clean = true;
  std::printf("  %-11s %6s %7s\n", "fault", "times", "places");
  for (std::size_t kind = 0; kind < fault_names.size(); ++kind) {
    const auto places =
        static_cast<std::size_t>(std::ranges::count_if(survey.places, [&](const FaultPlace& place) {
          return place.fault.kind == static_cast<FaultKind>(kind);
        }));
    const bool ignored = options.ignores(fault_names[kind]);
    std::printf("  %-11s %6d %7zu%s%s\n", std::string(fault_names[kind]).c_str(),
                survey.faults[kind], places, places == max_places_of_a_kind ? " or more" : "",
                ignored ? " (ignored)" : "");
    clean = clean && (ignored || places == 0);
  }
  std::puts(clean ? "PASS" : "FAIL");
  return clean;
}

int run_check(const CheckOptions& options) {
  for (const std::string& kind : options.ignored) {
    if (std::ranges::count(fault_names, kind) > 0) continue;
    return bad_input(
        Status::error("--ignore takes penetrated, hung, trapped, fell-out or climbed, not " +
                      detail::printable(kind)));
  }
  const Rules rules;
  const Result<Tuning> tuning = options.world.load_tuning(rules);
  if (!tuning) return bad_input(tuning.status());
  const Result<Level> level = options.world.load_level(rules);
  if (!level) return bad_input(level.status());

  const WorldState world_state = rules.initial<Scope::world>();
  const World world{&rules, &*level, &*tuning, &world_state, options.world.tick_rate};
  Progress progress("Roaming");
  const Survey survey = survey_level(world, static_cast<Tick>(options.duration * world.tick_rate),
                                     options.seed, [&](double share) { progress.update(share); });
  progress.clear();
  if (const Status status = list_places(options, survey); !status) return bad_input(status);
  return print_verdict(options, rules, survey) ? exit_ok : exit_failed;
}

}  // namespace

void add_level_check(Command& level) {
  auto options = std::make_shared<CheckOptions>();
  Command check = level.subcommand("check",
                                   "Have bots roam a level, and list where one penetrated, hung, "
                                   "was trapped, fell out or climbed a wall.");
  check.option("file", options->world.level,
               "A mesh or a level asset (default: the built-in course)");
  check.option("--duration", options->duration, 1, 1e7, "Seconds of bot time");
  check.option("--seed", options->seed, "The same seed finds the same places");
  check.option("--out", options->out, "The folder for the scripts that reproduce each place");
  check.option("--ignore", options->ignored,
               "A kind of fault to pass over, such as fell-out on a level with open edges");
  options->world.add_mesh_options(check);
  options->world.add_tuning_options(check);
  check.action([options] { return run_check(*options); });
}

}  // namespace surefoot::cli
