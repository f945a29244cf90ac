// Saving the tuning and the take. Each gets the first free number, so nothing is overwritten.
#pragma once

#include "tools/playground/setup.hpp"
#include "tools/playground/take.hpp"

namespace surefoot::playground {

/// Each gives a message for the player.
Result<std::string> save_tuning_asset(const Setup& setup, const Tuning& tuning);
Result<std::string> save_take(const Setup& setup, const Take& take);

}  // namespace surefoot::playground
