#include "client/src/program/options.hpp"

#include <charconv>
#include <cmath>

#include "shared/src/files/files.hpp"

namespace surefoot::cli {

void ClientOptions::add(Command& command) {
  command.option("--connect", connect, "The server, as ADDRESS:PORT", true);
  command.option("--script", script, "Play this input script instead of a roaming bot");
  command.option("--count", count, 1, 4000, "How many clients to run");
  command.option("--seed", seed, "Chooses what the bots do");
  command.option("--duration", duration, 0.001, 1e9, "Leave after this many seconds of moves");
  command.option("--send-rate", send_rate, min_tick_rate, max_tick_rate,
                 "Move packets a second; one each tick by default");
  command.option("--token", tokens, "A connect token's file; repeat it, one for each client");
  world.add_level_options(command);
  command.output("--report", report, "Write the clients' figures to this file, as JSON");
  command.output("--trace", trace, "Write the first client's states, as first predicted, as CSV");
  command.output("--record", record, "Record the first client to this file, for surefoot replay");
  command.flag("--json-logs", json_logs, "Log one JSON object on each line");
}

Result<Endpoint> parse_endpoint(Name text) {
  const std::size_t colon = text.rfind(':');
  const Name digits = colon == Name::npos ? "" : text.substr(colon + 1);
  const char* end = digits.data() + digits.size();
  std::uint16_t port = 0;
  if (std::from_chars(digits.data(), end, port).ptr != end || port == 0) {
    return Status::error("--connect: \"" + detail::printable(text) +
                         "\" needs a port from 1 to 65535, as in 127.0.0.1:7777");
  }
  return Endpoint{std::string(text.substr(0, colon)), port};
}

Pilot lasting(Pilot pilot, double seconds) {
  return
      [pilot = std::move(pilot), seconds, moves = Tick{0}](
          const World& world, Tick tick, const State& state, surefoot::Command& command) mutable {
        pilot(world, tick, state, command);
        if (++moves >= std::llround(seconds * world.tick_rate)) command.last = true;
      };
}

}  // namespace surefoot::cli
