#include "tools/bench/bot_group.hpp"

#include <utility>

#include "shared/src/core/random.hpp"
#include "surefoot/server.hpp"

namespace surefoot::bench {

Result<BotGroup> BotGroup::open(std::size_t all_players, Ports servers) {
  Result<EnetHost> host = EnetHost::client(capacity);
  if (!host) return host.status();
  Result<BareHost> twins = BareHost::open(all_players, capacity);
  if (!twins) return twins.status();
  BotGroup group;
  group.ports_ = servers;
  group.host_ = std::move(*host);
  group.twins_ = std::move(*twins);
  group.poses_.resize(static_cast<std::size_t>(ServerConfig().max_in_view) + 1);
  return group;
}

Status BotGroup::add_relays(std::uint64_t seed) {
  for (std::uint16_t* const port : {&ports_.game, &ports_.bare}) {
    detail::Relay& relay = relays_.emplace_back(*port, seed);
    if (const auto route = relay.add({}, Time{}); !route) return route.status();
    *port = relay.port(0);
  }
  return {};
}

void BotGroup::set_loss(double loss) {
  for (detail::Relay& relay : relays_) relay.set_link(0, {.loss = loss});
}

Status BotGroup::join(std::size_t player, const World& world, std::uint64_t seed,
                      ClientConfig config) {
  const Result<PeerId> peer = host_.connect("127.0.0.1", ports_.game);
  if (!peer) return peer.status();
  twins_.connect(player, ports_.bare);
  indices_[*peer] = bots_.size();
  config.peer = *peer;
  bots_.push_back({player, Client(*world.rules, *world.level, std::move(config))});
  bots_.back().client.set_pilot(roaming_bot(detail::Random(seed, player).next()));
  return bots_.back().client.status();
}

void BotGroup::pump_relays(Time now) {
  for (detail::Relay& relay : relays_) relay.pump(now);
}

void BotGroup::receive(Time now) {
  for (Packet packet; host_.poll(packet);) {
    const std::size_t index = indices_.at(packet.peer);
    const auto take = [&] { bots_[index].client.receive(now, packet); };
    index == 0 ? frame_.cost.add(take) : take();
  }
}

void BotGroup::advance(Time now) {
  frame_ = {};
  pump_relays(now);
  receive(now);
  sent_.clear();
  ClientEvent unheeded;
  for (Bot& bot : bots_) {
    if (&bot == &bots_.front()) {
      frame_.cost.add([&] {
        bot.client.advance(now);
        frame_.poses = bot.client.poses(poses_);
      });
    } else {
      bot.client.advance(now);
    }
    for (Packet packet; bot.client.poll(packet);) {
      host_.send(packet);
      sent_.push_back({bot.player, packet.kind, packet.bytes.size()});
    }
    while (bot.client.poll(unheeded)) continue;
  }
  host_.flush();
  twins_.drain();
  twins_.send(sent_);
  pump_relays(now);
}

std::uint64_t BotGroup::corrections() const {
  std::uint64_t total = 0;
  for (const Bot& bot : bots_) total += bot.client.stats().corrections;
  return total;
}

}  // namespace surefoot::bench
