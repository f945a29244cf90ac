// What can happen in a random match. A new feature adds a function and a row to actions.cpp.
#pragma once

#include <vector>

#include "surefoot/types.hpp"

namespace surefoot::random_match {

class Match;

/// Does one seeded thing to the match or to one of its guests.
void act(Match& match);
/// The name under which each action is counted.
std::vector<Name> action_names();

}  // namespace surefoot::random_match
