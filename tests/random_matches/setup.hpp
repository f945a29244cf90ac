// The settings that a seed chooses for a match and for each of its guests.
#pragma once

#include <string>

#include "tests/random_matches/guest.hpp"

namespace surefoot::random_match {

struct MatchSetup {
  ServerConfig config;
  int axes = 0;
  bool armed = false;  ///< Its rules have entities.
  bool quiet = false;  ///< The game does nothing that could cost a correction.
  Time duration{};
  Time client_timeout{};
};

MatchSetup choose_match(Dice& dice);
GuestSetup choose_guest(Dice& dice, const ServerConfig& config);
std::string describe(const MatchSetup& setup);
std::string describe(const GuestSetup& setup);

}  // namespace surefoot::random_match
