#include "tools/bench/bot_group.hpp"

#include "shared/src/core/random.hpp"

namespace surefoot::bench {

Result<BotGroup> BotGroup::open(std::size_t all_players) {
  Result<EnetHost> host = EnetHost::client(capacity);
  if (!host) return host.status();
  Result<BareHost> twins = BareHost::open(all_players, capacity);
  if (!twins) return twins.status();
  BotGroup group;
  group.host_ = std::move(*host);
  group.twins_ = std::move(*twins);
  return group;
}

Status BotGroup::join(std::size_t player, const World& world, std::uint64_t seed,
                      std::uint16_t port, const BareHost& bare_server) {
  const Result<PeerId> peer = host_.connect("127.0.0.1", port);
  if (!peer) return peer.status();
  twins_.connect(player, bare_server);
  indices_[*peer] = bots_.size();
  bots_.push_back({player, Client(*world.rules, *world.level, {.peer = *peer})});
  bots_.back().client.set_pilot(roaming_bot(detail::Random(seed, player).next()));
  return bots_.back().client.status();
}

void BotGroup::advance(Time now) {
  for (Packet packet; host_.poll(packet);) {
    bots_[indices_.at(packet.peer)].client.receive(now, packet);
  }
  sent_.clear();
  ClientEvent unheeded;
  for (Bot& bot : bots_) {
    bot.client.advance(now);
    for (Packet packet; bot.client.poll(packet);) {
      host_.send(packet);
      sent_.push_back({bot.player, packet.kind, packet.bytes.size()});
    }
    while (bot.client.poll(unheeded)) continue;
  }
  host_.flush();
  twins_.drain();
  twins_.send(sent_);
}

std::uint64_t BotGroup::corrections() const {
  std::uint64_t total = 0;
  for (const Bot& bot : bots_) total += bot.client.stats().corrections;
  return total;
}

}  // namespace surefoot::bench
