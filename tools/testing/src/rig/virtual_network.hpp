// A match over simulated links, on virtual time.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "tools/testing/src/rig/network.hpp"
#include "tools/testing/src/rig/virtual_path.hpp"

namespace surefoot::detail {

class VirtualNetwork;

struct VirtualSeat : Seat, Player {
  VirtualSeat(const Rules& rules, const Level& level, const ClientConfig& config,
              VirtualNetwork& owner);

  /// The client's own clock, which shares neither origin nor rate with the server's.
  Time local_time() const;
  void run_frame();

  VirtualNetwork& network;
  PeerId peer;
  VirtualPath up, down;
  Time next_frame{};
  Time frame_time{};  // zero for a frame at each tick
  double clock_rate = 1;
  Time rate_set_at{};
  Time local_time_then;
  bool tracing = true;
  Trace predicted, served;  // kept only by a Rig
};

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
  const std::vector<std::unique_ptr<VirtualSeat>>& seats() const { return seats_; }

 private:
  friend struct VirtualSeat;
  void step();

  Link link_;
  std::uint64_t seed_;
  Time now_{};
  Time frozen_until_{};
  std::uint64_t last_peer_ = 0;
  Traffic of_removed_;
  std::vector<std::unique_ptr<VirtualSeat>> seats_;
  std::unordered_map<PeerId, VirtualSeat*> seat_at_;
};

}  // namespace surefoot::detail
