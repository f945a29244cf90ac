#include "tools/testing/src/soak/enet_network.hpp"

#include <map>
#include <thread>

#include "surefoot/enet.hpp"
#include "tools/testing/src/relay/relay.hpp"

namespace surefoot::detail {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr const char* loopback = "127.0.0.1";
/// When the machine holds up this one thread, server, clients and link all stop together. That is
/// no fault of the network under test, so it is left off the clock.
constexpr Time longest_step = 25ms;

class EnetNetwork : public Network {
 public:
  EnetNetwork(Game game, Link link, std::uint64_t seed, EnetHost server_host, EnetHost client_host)
      : Network(std::move(game), seed),
        link_(std::move(link)),
        server_host_(std::move(server_host)),
        client_host_(std::move(client_host)),
        relay_(server_host_.port(), seed) {}

  Result<Seat*> join(const Rules& rules, const Level& level, ClientConfig config) override {
    const auto route = relay_.add(link_, now_);
    if (!route) return route.status();
    const auto peer = client_host_.connect(loopback, relay_.port(*route));
    if (!peer) return peer.status();
    config.peer = *peer;
    return &seats_.try_emplace(*peer, rules, level, std::move(config)).first->second;
  }

  void remove(Seat& seat) override {
    std::erase_if(seats_, [&](const auto& entry) { return &entry.second == &seat; });
  }

  void run(Time duration) override {
    for (const Time end = now_ + duration; now_ < end;) {
      std::this_thread::sleep_until(last_step_ + 1ms);
      const auto began = Clock::now();
      now_ += std::min<Time>(began - std::exchange(last_step_, began), longest_step);
      relay_.pump(now_);
      run_clients();
      relay_.pump(now_);
      run_server();
    }
  }

  Time now() const override { return now_; }
  Traffic traffic() const override {
    return {relay_.traffic().bytes_up, relay_.traffic().bytes_down};
  }

 private:
  void run_clients() {
    for (Packet packet; client_host_.poll(packet);) {
      if (const auto found = seats_.find(packet.peer); found != seats_.end())
        found->second.client().receive(now_, packet);
    }
    for (auto& [peer, seat] : seats_) {
      if (now_ < seat.client().next_tick()) continue;
      seat.frame(now_, server());
      for (Packet packet; seat.client().poll(packet);) client_host_.send(packet);
    }
    client_host_.flush();
  }

  void run_server() {
    serve(
        [this] {
          for (Packet packet; server_host_.poll(packet);) server().receive(now_, packet);
        },
        [this] {
          for (Packet packet; server().poll(packet);) server_host_.send(packet);
          server_host_.flush();
        });
  }

  Link link_;
  EnetHost server_host_;
  EnetHost client_host_;
  Relay relay_;
  std::map<PeerId, Seat> seats_;
  Time now_{};
  Clock::time_point last_step_ = Clock::now();
};

}  // namespace

Result<std::unique_ptr<Network>> enet_network(Game game, const Link& link, std::uint64_t seed,
                                              int clients) {
  auto server_host = EnetHost::listen(loopback, 0, clients);
  if (!server_host) return server_host.status();
  auto client_host = EnetHost::client(clients);
  if (!client_host) return client_host.status();
  return std::unique_ptr<Network>(std::make_unique<EnetNetwork>(
      std::move(game), link, seed, std::move(*server_host), std::move(*client_host)));
}

}  // namespace surefoot::detail
