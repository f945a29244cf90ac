// A match over simulated links, on virtual time.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "tools/testing/src/rig/network.hpp"
#include "tools/testing/src/rig/virtual_seat.hpp"

namespace surefoot::detail {

class VirtualNetwork : public Network {
 public:
  VirtualNetwork(Game game, Link link, std::uint64_t seed);

  Result<Seat*> join(const Rules& rules, const Level& level, ClientConfig config) override;
  void remove(Seat& seat) override;
  void run(Time duration) override;
  Time now() const override { return now_; }
  Traffic traffic() const override;

  void freeze_server(Time duration) { frozen_until_ = now_ + duration; }
  Status reconnect(VirtualSeat& seat);

 private:
  void step();

  Link link_;
  std::uint64_t seed_;
  Time now_{};
  Time frozen_until_{};
  std::uint64_t last_peer_ = 0;
  Traffic removed_traffic_;
  std::vector<std::unique_ptr<VirtualSeat>> seats_;
  std::unordered_map<PeerId, VirtualSeat*> seat_at_;
};

}  // namespace surefoot::detail
