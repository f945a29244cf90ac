// surefoot level check: bots roam a level and list the places where movement goes wrong.
#pragma once

#include "shared/src/program/command.hpp"

namespace surefoot::cli {

void add_level_check(Command& level);

}  // namespace surefoot::cli
