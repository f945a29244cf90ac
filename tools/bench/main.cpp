// surefoot-bench: speed, measured beside peers in the same run.
#include <cstdio>

#include "shared/src/loading/meshes/import_with_hints.hpp"
#include "shared/src/loading/world_options.hpp"
#include "surefoot/mesh_level.hpp"
#include "tools/bench/bench.hpp"
#include "tools/bench/projectiles.hpp"

namespace surefoot::bench {
namespace {

struct Options {
  cli::WorldOptions world{.load_mesh = cli::import_with_hints};
  Settings settings;
  std::string record;
  bool no_peers = false;
  bool find_most = false;
  int projectiles = 0;
  bool json = false;
};

void print_json(const Figures& figures) {
  const char* separator = "{";
  for (const Figure& figure : figures) {
    std::printf("%s\n  \"%s\": ", separator, figure.key.c_str());
    figure.value ? std::printf("%.8g", *figure.value) : std::printf("null");
    separator = ",";
  }
  std::puts("\n}");
}

void print_table(const Figures& figures) {
  for (const Figure& figure : figures) {
    std::printf("%-28s", figure.key.c_str());
    if (figure.value) {
      const int decimals = *figure.value == std::floor(*figure.value) ? 0 : 3;
      std::printf("%10.*f  %s\n", decimals, *figure.value, figure.meaning.c_str());
    } else {
      std::printf("%10s  not measured\n", "-");
    }
  }
}

Status check(const Options& options) {
  const Settings& settings = options.settings;
  const bool records = !options.record.empty();
  if (settings.players == 0 && (records || settings.match.threads > 0))
    return Status::error("--record and --threads are for a server: add --players N");
  if (settings.players == 0 && (settings.sealed || settings.loss_percent > 0 || options.find_most ||
                                settings.send_rate > 0 || options.projectiles > 0)) {
    return Status::error(
        "--sealed, --loss, --send-rate, --projectiles and --find-most are for a server: add "
        "--players N");
  }
  if (records && options.find_most)
    return Status::error("--find-most plays several matches, and --record holds one: choose one");
  return {};
}

Result<Figures> measure(const Options& options) {
  const Settings& settings = options.settings;
  if (options.find_most) return find_most_players(settings);
  if (settings.players > 0) return measure_tick(settings);
  if (settings.places) return measure_places(settings);
  return settings.terrain_triangles > 0 ? measure_terrain(settings) : measure_step(settings);
}

int run(Options options) {
  if (const Status status = check(options); !status) return cli::bad_input(status);
  Rules rules;
  options.settings.match.apply(rules);
  std::optional<Projectiles> projectiles;
  if (options.projectiles > 0) projectiles.emplace(rules, options.projectiles);
  const Result<Tuning> tuning = options.world.load_tuning(rules);
  if (!tuning) return cli::bad_input(tuning.status());
  const Result<Level> level = options.world.load_level(rules);
  if (!level) return cli::bad_input(level.status());
  const WorldState world_state = rules.initial<Scope::world>();
  Settings& settings = options.settings;
  settings.world = {&rules, &*level, &*tuning, &world_state, options.world.tick_rate};
  settings.peers = !options.no_peers;
  if (settings.duration == 0) settings.duration = settings.players > 0 ? 10 : 30;
  Result<Recorder> recorder =
      options.record.empty() ? Recorder() : Recorder::open(options.record, rules);
  if (!recorder) return cli::bad_input(recorder.status());
  if (!options.record.empty()) settings.recorder = &*recorder;

  const Result<Figures> figures = measure(options);
  if (const Status status = figures ? recorder->finish() : figures.status(); !status) {
    std::fprintf(stderr, "error: %s\n", status.message().c_str());
    return cli::exit_failed;
  }
  options.json ? print_json(*figures) : print_table(*figures);
  return cli::exit_ok;
}

}  // namespace
}  // namespace surefoot::bench

int main(int argc, char** argv) {
  using namespace surefoot;
  bench::Options options;
  bench::Settings& settings = options.settings;
  cli::Command program(
      "surefoot-bench",
      "Measure a character's step beside Jolt's and Bullet's, or a server's tick.");
  options.world.add_level_options(program);
  options.world.add_tuning_options(program);
  program.flag("--json", options.json, "Print one JSON object");
  program.option("--duration", settings.duration, 1, 3600,
                 "Seconds of play (default: 30, or 10 with --players)");
  program.option("--seed", settings.seed, "Chooses the inputs");
  program.option("--characters", settings.characters, 1, 4096, "Characters for each controller");
  program.flag("--no-peers", options.no_peers, "Step our characters alone, as for a profile");
  program.option("--terrain", settings.terrain_triangles, 5000, static_cast<int>(max_triangles / 2),
                 "Compare a generated terrain of this many triangles with a small one");
  program.flag("--places", settings.places,
               "Compare a plain yard with one amid 10,000 volumes and 5,000 bodies");
  program.option("--players", settings.players, 1, bench::max_players,
                 "Measure a server's tick with this many players, beside bare ENet");
  program.flag("--sealed", settings.sealed, "With --players: use a key, and so seal every packet");
  program.option("--loss", settings.loss_percent, 0, 50,
                 "With --players: the percentage of datagrams lost each way");
  program.option("--send-rate", settings.send_rate, 10, max_tick_rate,
                 "With --players: move packets a second from each (default: the tick rate)");
  program.option("--projectiles", options.projectiles, 0, static_cast<int>(max_owned_entities),
                 "With --players: how many each player keeps in flight");
  program.flag("--find-most", options.find_most,
               "Starting from --players, find the most for which 99% of ticks are on time");
  settings.match.add(program);
  program.output("--record", options.record, "With --players: record the match to this file");
  program.action([&] { return bench::run(options); });
  return program.run(argc, argv);
}
