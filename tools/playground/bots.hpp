// Characters that the server drives with the roaming bot.
#pragma once

#include <vector>

#include "surefoot/pilot.hpp"
#include "surefoot/server.hpp"

namespace playground {

using namespace surefoot;

class Bots {
 public:
  explicit Bots(std::uint64_t seed) : next_seed_(seed) {}
  /// After each tick: adds or removes one bot on the way to `wanted`, and chooses the next moves.
  void run(Server& server, int wanted);

 private:
  struct Bot {
    CharacterId character;
    Pilot pilot;
    Command command;
  };

  void add(Server& server);

  std::vector<Bot> bots_;
  std::uint64_t next_seed_;
};

}  // namespace playground
