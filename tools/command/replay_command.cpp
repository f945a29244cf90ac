#include "shared/src/program/command.hpp"
#include "shared/src/tracing/replay.hpp"

namespace surefoot::cli {

void add_replay_command(Command& program) {
  Command command = program.subcommand("replay", "Run a recording again and check every state.");
  const auto arguments = std::make_shared<ReplayArguments>();
  command.option("file", arguments->file, "A recording, from --record", true);
  command.trace_folder("--trace", arguments->trace, "A folder for each character's trace");
  command.flag("--explain", arguments->explain, "Give each correction's tick, fields and cause");
  command.action([arguments] { return run_replay(*arguments, Rules()); });
}

}  // namespace surefoot::cli
