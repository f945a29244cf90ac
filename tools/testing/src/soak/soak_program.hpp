// The soak as a program or a subcommand.
#pragma once

#include "shared/src/program/command.hpp"
#include "surefoot/soak.hpp"

namespace surefoot::cli {

inline constexpr const char* soak_description =
    "Play bots against a server over a bad link, and judge the result.";

/// Gives the command the soak's options and action. `program` is how the user calls it; it is empty
/// for `surefoot soak`.
void make_soak_command(Command& command, const std::string& program, Game game, BotMaker bots);

}  // namespace surefoot::cli
