#include "shared/src/program/command.hpp"

namespace surefoot::cli {

// Each is in the file of its name.
void add_sim_command(Command& program);
void add_soak_command(Command& program);
void add_level_command(Command& program);
void add_asset_command(Command& program);
void add_replay_command(Command& program);
void add_token_command(Command& program);

}  // namespace surefoot::cli

int main(int argc, char** argv) {
  using namespace surefoot::cli;
  Command program("surefoot", "Simulate, soak and inspect Surefoot games.");
  add_sim_command(program);
  add_soak_command(program);
  add_level_command(program);
  add_asset_command(program);
  add_replay_command(program);
  add_token_command(program);
  return program.run(argc, argv);
}
