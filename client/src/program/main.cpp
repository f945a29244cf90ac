#include <nlohmann/json.hpp>

#include "client/src/program/swarm.hpp"
#include "shared/src/core/random.hpp"
#include "shared/src/files/files.hpp"
#include "shared/src/loading/load_script.hpp"
#include "shared/src/program/clock.hpp"
#include "shared/src/program/logging.hpp"
#include "shared/src/program/progress.hpp"
#include "shared/src/program/report.hpp"
#include "shared/src/program/secret_file.hpp"
#include "shared/src/program/signals.hpp"
#include "shared/src/tracing/state_files.hpp"

namespace surefoot::cli {
namespace {

using namespace std::chrono_literals;

constexpr Time leaving_time = 3s;  // after a signal
constexpr Time spawn_allowance = 10s;

Status add_clients(const ClientOptions& options, const Rules& rules, StateFiles& files,
                   Swarm& swarm) {
  if (!options.tokens.empty() && std::ssize(options.tokens) != options.count) {
    return Status::error("a token admits one client, so --count " + std::to_string(options.count) +
                         " needs as many --token options, not " +
                         std::to_string(options.tokens.size()));
  }
  const auto script = options.script.empty() ? Script() : load_script(options.script, rules);
  if (!script) return script.status();
  for (std::size_t index = 0; std::cmp_less(index, options.count); ++index) {
    ClientConfig config{.send_rate = options.send_rate};
    if (!options.tokens.empty()) {
      const auto token = load_secret(options.tokens[index], parse_token);
      if (!token) return token.status();
      config.token = *token;
    }
    if (index == 0) config.observer = [&files](const Change& change) { files.observe(change); };
    Pilot pilot = options.script.empty() ? roaming_bot(detail::Random(options.seed, index).next())
                                         : script->play();
    if (options.duration > 0) pilot = lasting(std::move(pilot), options.duration);
    if (Status status = swarm.add(rules, std::move(config), std::move(pilot)); !status)
      return status;
  }
  return {};
}

void play(const ClientOptions& options, Swarm& swarm, StateFiles& files) {
  Progress progress("playing");
  const Time start = steady_now();
  while (swarm.playing() && !stop_asked()) {
    swarm.turn();
    files.watch();
    if (options.duration > 0) progress.update(to_seconds(steady_now() - start) / options.duration);
  }
  progress.clear();
  swarm.leave();
  for (const Time deadline = steady_now() + leaving_time;
       swarm.playing() && steady_now() < deadline;) {
    swarm.turn();
  }
  swarm.finish();
}

int run(const ClientOptions& options) {
  if (options.json_logs) log_as_json();
  catch_stop_signals();
  const Rules rules;
  const auto server = parse_endpoint(options.connect);
  if (!server) return bad_input(server.status());
  const auto level = options.world.load_level(rules);
  if (!level) return bad_input(level.status());
  if (Status status = check_report_path(detail::path_from_utf8(options.report)); !status)
    return bad_input(status);

  StateFiles files;
  Swarm swarm(*server, *level, options.count,
              options.duration > 0 ? from_seconds(options.duration) + spawn_allowance : Time{});
  if (Status status = add_clients(options, rules, files, swarm); !status) return bad_input(status);
  const StateFiles::Paths paths{.trace_file = options.trace, .recording = options.record};
  if (Status status = files.open(paths, rules, *level); !status) return bad_input(status);
  play(options, swarm, files);

  const bool finished = files.finish();
  const Status reported = write_report(detail::path_from_utf8(options.report), swarm.report());
  if (!reported) log(Severity::error, "output", reported.message());
  const ClientStats stats = swarm.stats();
  if (stats.moves_made > 0) {
    announce("summary", std::to_string(stats.moves_made) + " moves, " +
                            std::to_string(stats.requests_sent) + " requests, " +
                            std::to_string(stats.corrections) + " corrections");
  }
  return finished && reported && !swarm.failed() ? exit_ok : exit_failed;
}

}  // namespace
}  // namespace surefoot::cli

int main(int argc, char** argv) {
  surefoot::cli::Command command("surefoot-client", "Play scripts or bots against a server.");
  surefoot::cli::ClientOptions options;
  options.add(command);
  command.action([&] { return surefoot::cli::run(options); });
  return command.run(argc, argv);
}
