#include "shared/src/cli/command.hpp"

namespace surefoot::cli {
#define SUREFOOT_COMMAND(name) void add_##name##_command(Command& program);
#include "commands.inc"
#undef SUREFOOT_COMMAND
}  // namespace surefoot::cli

int main(int argc, char** argv) {
  surefoot::cli::Command program("surefoot", "Simulate, soak and inspect Surefoot games.");
#define SUREFOOT_COMMAND(name) surefoot::cli::add_##name##_command(program);
#include "commands.inc"
#undef SUREFOOT_COMMAND
  return program.run(argc, argv);
}
