// Characters that the server drives with bots.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "surefoot/pilot.hpp"
#include "surefoot/server.hpp"

namespace surefoot::playground {

class Bots {
 public:
  using Maker = std::function<Pilot(std::uint64_t seed)>;

  Bots(Maker make, std::uint64_t seed) : make_(std::move(make)), next_seed_(seed) {}
  /// After each tick: adds or removes one bot on the way to `wanted`, and chooses the next moves.
  void run(Server& server, int wanted);

 private:
  struct Bot {
    CharacterId character;
    Pilot pilot;
    Command command;
  };

  void add(Server& server);

  Maker make_;
  std::vector<Bot> bots_;
  std::uint64_t next_seed_;
};

}  // namespace surefoot::playground
