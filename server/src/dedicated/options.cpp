#include "server/src/dedicated/options.hpp"

#include "shared/src/program/secret_file.hpp"

namespace surefoot::cli {

void ServerOptions::add(Command& command, const Game& game) {
  max_players = game.config.max_clients;
  name = game.config.name;
  world.tick_rate = game.config.tick_rate;
  command.option("--bind", bind, "The IPv4 address to listen on; 0.0.0.0 for every one");
  command.option("--port", port, 0, 65535, "The UDP port; 0 picks a free one");
  command.option("--max-players", max_players, 1, 4000, "More are told that the match is full");
  command.option("--duration", duration, 0.001, 1e9, "Stop this many seconds after starting");
  command.option("--match-length", match_length, 0.001, 1e9,
                 "Stop this many seconds after the first player was admitted");
  command.option("--exit-when-empty", exit_when_empty, 0.001, 1e9,
                 "Stop once every player has been gone for this many seconds");
  command.option("--key", key, "Admit only holders of a token made with the key in this file");
  command.option("--name", name, "Admit tokens that name this server, and refuse those for others");
  world.add_level_options(command);
  world.add_tuning_options(command);
  match.add(command);
  command.option("--seed", seed, "Chooses the directions of shoves");
  command.output("--report", report, "Write the match's figures to this file, as JSON");
  command.trace_folder("--trace", trace,
                       "Write each character's states to <id>.csv in this folder");
  command.output("--record", record, "Record the match to this file, for surefoot replay");
  command.option("--metrics-port", metrics_port, 0, 65535,
                 "Serve Prometheus metrics at /metrics on this TCP port; 0 picks a free one");
  command.flag("--json-logs", json_logs, "Log one JSON object on each line");
}

Status ServerOptions::apply(Game& game) const {
  if (Status status = game.rules.status(); !status) return status;
  ServerConfig& config = game.config;
  if (!key.empty()) {
    const auto loaded = load_secret(key, parse_key);
    if (!loaded) return loaded.status();
    config.key = *loaded;
  }
  if (name.size() > max_server_name_size) {
    return Status::error("--name is over " + std::to_string(max_server_name_size) + " bytes");
  }
  config.name = name;
  const auto tuning = world.load_tuning(game.rules, config.tuning);
  if (!tuning) return tuning.status();
  auto level = world.load_level(game.rules, game.level);
  if (!level) return level.status();

  game.level = std::move(*level);
  config.tuning = *tuning;
  config.tick_rate = world.tick_rate;
  config.max_clients = max_players;
  match.apply(game.rules);
  match.apply(config);
  if (!config.unix_time) {
    config.unix_time = [] {
      const auto now = std::chrono::system_clock::now().time_since_epoch();
      return std::chrono::floor<std::chrono::seconds>(now).count();
    };
  }
  return {};
}

std::string open_warning(const std::string& bind, bool has_key) {
  if (has_key || bind.starts_with("127.") || bind == "localhost") return {};
  return "the server is open: anyone who can reach " + bind +
         " may join, and traffic is not sealed; see --key";
}

}  // namespace surefoot::cli
