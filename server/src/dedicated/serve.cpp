#include "server/src/dedicated/serve.hpp"

#include <nlohmann/json.hpp>

#include "server/src/dedicated/agones.hpp"
#include "server/src/dedicated/game_guard.hpp"
#include "server/src/dedicated/match_end.hpp"
#include "server/src/dedicated/options.hpp"
#include "server/src/dedicated/service.hpp"
#include "shared/src/files/files.hpp"
#include "shared/src/program/clock.hpp"
#include "shared/src/program/progress.hpp"
#include "shared/src/program/report.hpp"
#include "shared/src/program/signals.hpp"
#include "shared/src/tracing/state_files.hpp"

namespace surefoot::cli {
namespace {

// Long enough for the news to reach every client before it predicts that tick.
constexpr int reload_notice_s = 2;

void reload_tuning(const ServerOptions& options, const MatchExtras& extras, Server& server) {
  const std::string& file = options.world.tuning;
  if (file.empty()) {
    return log(Severity::warning, "reload", "nothing to reload: the server has no --tuning");
  }
  const World world = server.world();
  const Tick from = server.tick() + reload_notice_s * world.tick_rate;
  const auto tuning = options.world.load_tuning(*world.rules);
  Status status = tuning.status();
  if (tuning) status = options.match.check_classes(extras, *world.rules, *tuning);
  if (tuning && status) status = server.schedule(from, *tuning);
  if (!status) return log(Severity::error, "reload", status.message() + "; the old tuning stays");
  log(Severity::info, "reload", file + " applies from tick " + std::to_string(from));
}

void report_ready(const ServerOptions& options, const EnetHost& host, const Metrics* metrics,
                  bool has_key) {
  if (const std::string warning = open_warning(options.bind, has_key); !warning.empty()) {
    log(Severity::warning, "open", warning);
  }
  if (!has_key && !options.name.empty()) {
    log(Severity::warning, "open",
        "--name does nothing without --key: anyone may join, with no token");
  }
  if (!host.warning().empty()) log(Severity::warning, "buffer", host.warning());
  if (metrics != nullptr) {
    announce("metrics", "metrics on http://" + options.bind + ":" +
                            std::to_string(metrics->port()) + "/metrics");
  }
  announce("listening", "listening on " + options.bind + ":" + std::to_string(host.port()));
}

void adopt_name(Agones& agones, Server& server) {
  const std::optional<std::string> name = agones.take_name();
  if (!name) return;
  const Status status = server.set_name(*name);
  if (!status) return log(Severity::error, "agones", status.message());
  log(Severity::info, "agones", "this server's name is " + *name);
}

void play(const ServerOptions& options, const MatchExtras& extras, Server& server, Service& service,
          Agones* agones, StateFiles& files, const GameGuard& guard) {
  Progress progress("serving");
  const Time start = steady_now();
  MatchEnd end({.duration = from_seconds(options.duration),
                .match_length = from_seconds(options.match_length),
                .empty_time = from_seconds(options.exit_when_empty)},
               start);
  while (!stop_asked() && !guard.failed()) {
    if (agones != nullptr && options.name.empty()) adopt_name(*agones, server);
    service.turn();
    files.watch();
    const Time now = steady_now();
    if (options.duration > 0) progress.update(to_seconds(now - start) / options.duration);
    if (agones != nullptr) agones->beat();
    if (take_reload_request()) reload_tuning(options, extras, server);
    const bool allocated = agones != nullptr && agones->allocated();
    if (const auto reason = end.update(now, server.stats().clients > 0, allocated)) {
      return log(Severity::info, "stopping", *reason);
    }
  }
}

Name reason_for_stopping(const GameGuard& guard) {
  if (guard.failed()) return "the server stopped after an error";
  return stop_asked() ? "the server was shut down" : "the match is over";
}

int serve(const ServerOptions& options, Game game) {
  if (options.json_logs) log_as_json();
  catch_stop_signals();
  catch_reload_signal();
  const auto sidecar_port = agones_port();
  if (!sidecar_port) return bad_input(sidecar_port.status());
  if (Status status = options.apply(game); !status) return bad_input(status);
  const auto extras = options.match.load(game);
  if (!extras) return bad_input(extras.status());
  if (Status status = check_report_path(detail::path_from_utf8(options.report)); !status)
    return bad_input(status);

  auto host =
      EnetHost::listen(options.bind, static_cast<std::uint16_t>(options.port), options.max_players);
  if (!host) return bad_input(host.status());
  auto metrics = options.metrics_port < 0
                     ? std::unique_ptr<Metrics>()
                     : Metrics::serve(options.bind, options.metrics_port, game.rules);
  if (!metrics) return bad_input(metrics.status());

  GameGuard guard(game);
  StateFiles files;
  if (!options.trace.empty() || !options.record.empty()) {
    game.config.observer = [&files, theirs = game.config.observer](const Change& change) {
      files.observe(change);
      if (theirs) theirs(change);
    };
  }
  const bool has_key = game.config.key.has_value();
  detail::Match match(std::move(game), options.seed);
  if (Status status = match.server().status(); !status) return bad_input(status);
  if (guard.failed()) return exit_failed;
  extras->apply(match);
  // Last, so that a server that cannot start replaces nothing.
  const World world = match.server().world();
  const StateFiles::Paths paths{.trace_folder = options.trace, .recording = options.record};
  if (Status status = files.open(paths, *world.rules, *world.level); !status)
    return bad_input(status);

  Service service(match, *host, metrics->get(), options.max_players);
  report_ready(options, *host, metrics->get(), has_key);
  // It outlives the writing of files, because Agones ends the pod once it hears "shut down".
  const auto agones = *sidecar_port == 0 ? nullptr : std::make_unique<Agones>(*sidecar_port);
  guard.attempt("a tick", [&] {
    play(options, *extras, match.server(), service, agones.get(), files, guard);
  });
  log(Severity::info, "stopping", "shutting down");
  guard.attempt("the shutdown", [&] { service.shut_down(reason_for_stopping(guard)); });

  const bool finished = files.finish();
  const Status reported = write_report(detail::path_from_utf8(options.report), service.report());
  if (!reported) log(Severity::error, "output", reported.message());
  return finished && reported && !guard.failed() ? exit_ok : exit_failed;
}

}  // namespace

int serve_main(int argc, const char* const* argv, Game game, MeshLoader load_mesh) {
  Command command(game.name + "-server", "Run one authoritative match over ENet.");
  ServerOptions options;
  options.world.load_mesh = std::move(load_mesh);
  options.add(command, game);
  command.action([&] { return serve(options, std::move(game)); });
  return command.run(argc, argv);
}

}  // namespace surefoot::cli
