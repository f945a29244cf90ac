// surefoot sim: a script through the movement core, with no network.
#include <limits>
#include <memory>

#include "shared/src/files/files.hpp"
#include "shared/src/loading/load_script.hpp"
#include "shared/src/loading/meshes/import_with_hints.hpp"
#include "shared/src/loading/world_options.hpp"
#include "shared/src/program/command.hpp"
#include "shared/src/tracing/trace.hpp"

namespace surefoot::cli {
namespace {

struct SimOptions {
  WorldOptions world{.load_mesh = import_with_hints};
  std::string script;
  std::string trace = "-";
};

int run_sim(const SimOptions& options) {
  const Rules rules;
  const Result<Script> script = load_script(options.script, rules);
  if (!script) return bad_input(script.status());
  if (!script->ends()) {
    return bad_input(
        Status::error(detail::printable(options.script) +
                      ": sim needs a script that ends; add a line such as \"10 end\""));
  }
  const Result<Tuning> tuning = options.world.load_tuning(rules);
  if (!tuning) return bad_input(tuning.status());
  const Result<Level> level = options.world.load_level(rules);
  if (!level) return bad_input(level.status());
  TraceFile trace(detail::path_from_utf8(options.trace));
  if (!trace.status()) return bad_input(trace.status());

  const WorldState world_state = rules.initial<Scope::world>();
  const World world{&rules, &*level, &*tuning, &world_state, options.world.tick_rate};
  const Spawn spawn = level->spawns.front();
  const Pilot script_pilot = script->play();
  const Pilot pilot = [&](const World& now, Tick tick, const State& state,
                          surefoot::Command& command) {
    script_pilot(now, tick, state, command);
    if (!trace.status()) command.last = true;
  };
  simulate(world, spawn_state(world, spawn), pilot, std::numeric_limits<Tick>::max(),
           [&](const Change& change) { trace.observe(change); });
  const Status written = trace.finish();
  return written ? exit_ok : bad_input(written);
}

}  // namespace

void add_sim_command(Command& program) {
  auto options = std::make_shared<SimOptions>();
  Command sim =
      program.subcommand("sim", "Play a script through the movement rules, with no network.");
  sim.option("--script", options->script, "The input script; it must end", true);
  sim.output("--trace", options->trace, "The file for the trace, or - for standard output");
  options->world.add_level_options(sim);
  options->world.add_tuning_options(sim);
  sim.action([options] { return run_sim(*options); });
}

}  // namespace surefoot::cli
