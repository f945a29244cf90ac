#include "tools/testing/src/soak/soak_program.hpp"

namespace surefoot::cli {

void add_soak_command(Command& program) {
  Command command = program.subcommand("soak", soak_description);
  make_soak_command(command, "", Game(), BotMaker());
}

}  // namespace surefoot::cli
