// Bots that join a hosted match as clients.
#pragma once

#include <utility>
#include <vector>

#include "surefoot/rig.hpp"
#include "surefoot/soak.hpp"

namespace surefoot::playground {

class ClientBots {
 public:
  ClientBots(BotMaker make, std::uint64_t seed) : make_(std::move(make)), next_seed_(seed) {}
  /// Between runs of the rig: one bot joins or leaves, on the way to `wanted`.
  void run(Rig& rig, int wanted);

 private:
  BotMaker make_;
  std::vector<Client*> clients_;
  std::uint64_t next_seed_;
};

}  // namespace surefoot::playground
