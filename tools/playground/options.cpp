#include "tools/playground/options.hpp"

#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdio>

#include "surefoot/types.hpp"

namespace surefoot::playground {

std::optional<int> parse_options(const std::string& program, int argc, const char* const* argv,
                                 Options& options) {
  CLI::App app("Run about in a level, over a link as bad as you like.", program);
  app.set_version_flag("--version", program + " " SUREFOOT_VERSION);
  const auto number = [&]<class T>(const char* name, T& value, std::type_identity_t<T> min,
                                   std::type_identity_t<T> max, const char* help) {
    return app.add_option(name, value, help)->check(CLI::Range(min, max))->capture_default_str();
  };

  app.add_option("--level", options.level, "A mesh (.obj, .gltf, .glb) or a level asset");
  number("--scale", options.scale, 1e-6, 1e6, "Metres in one unit of a mesh file");
  app.add_option("--up", options.up, "The up axis of a mesh file")
      ->transform(CLI::IsMember({"y", "z"}, CLI::ignore_case));
  auto* connect = app.add_option("--connect", options.connect,
                                 "ADDRESS:PORT of a server to join, instead of hosting");
  app.add_option("--token", options.token, "A connect token's file")->needs(connect);
  app.add_option("--spawn", options.spawns, "X,Y,Z[,YAW]: where feet start, in metres; repeatable")
      ->excludes(connect);
  app.add_option("--tuning", options.tuning, "A tuning asset")->excludes(connect);
  number("--tick-rate", options.tick_rate, min_tick_rate, max_tick_rate, "Ticks a second")
      ->excludes(connect);
  number("--bots", options.bots, 0, max_bots, "How many bots roam")->excludes(connect);
  number("--rtt", options.link.rtt, 0, max_rtt, "The round trip, in ms");
  number("--jitter", options.link.jitter, 0, max_jitter, "Each way, delay varies by this many ms");
  number("--loss", options.link.loss, 0, max_loss, "The percentage of datagrams lost each way");
  app.add_option("--seed", options.seed, "Chooses the bots' play and the link's luck");
  app.add_option("--out", options.out, "The folder for saved scripts and tuning")
      ->check(CLI::ExistingDirectory);
  number("--width", options.width, 320, 8192, "Of the window");
  number("--height", options.height, 240, 8192, "Of the window");

  try {
    app.parse(argc, argv);
    // A range lets "nan" through.
    if (std::isnan(options.link.rtt + options.link.jitter + options.link.loss + options.scale)) {
      throw CLI::ValidationError("--rtt, --jitter, --loss and --scale each take a number");
    }
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::Error& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
  // A real link is spoilt further only on request.
  if (!options.connect.empty()) {
    if (app.count("--rtt") == 0) options.link.rtt = 0;
    if (app.count("--jitter") == 0) options.link.jitter = 0;
    if (app.count("--loss") == 0) options.link.loss = 0;
  }
  return std::nullopt;
}

}  // namespace surefoot::playground
