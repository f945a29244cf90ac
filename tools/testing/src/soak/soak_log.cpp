#include "tools/testing/src/soak/soak_log.hpp"
#include "shared/src/program/clock.hpp"

namespace surefoot::detail {

SoakLog::SoakLog(SoakPlan& plan)
    : level_hash_(plan.game.level ? plan.game.level->hash : 0), duration_(plan.duration) {
  plan.observer = [this, others = plan.observer](std::uint32_t source) -> Observer {
    return [this, source, other = others ? others(source) : Observer()](const Change& change) {
      if (other) other(change);
      observe(source, change);
    };
  };
  plan.on_slice = [this](const Network& network, std::span<const Client* const> clients) {
    sample(network, clients);
  };
  plan.on_tick_time = [this](Time now, Time taken) {
    if (now < duration_)
      timelines_.tick_ms.add(cli::to_milliseconds(now) / 1000, cli::to_milliseconds(taken));
  };
  plan.on_effect = [this](Time now, Time delay) {
    if (now < duration_)
      timelines_.effect_delay_ms.add(cli::to_milliseconds(now) / 1000, cli::to_milliseconds(delay));
  };
  for (std::size_t id = 0; id < max_modes; ++id) {
    if (!plan.game.rules.name(static_cast<ModeId>(id)).empty())
      timelines_.mode_ticks.resize(id + 1);
  }
}

void SoakLog::observe(std::uint32_t source, const Change& change) {
  if (change.kind == Change::Kind::corrected) {
    ++corrections_[static_cast<std::size_t>(gravest(change.causes))];
    ++new_corrections_;
  }
  // A game may move on to another level, but the map is of the first.
  if (change.world.level->hash == level_hash_) paths_.observe(source, change);
}

void SoakLog::sample(const Network& network, std::span<const Client* const> clients) {
  const Server& server = network.server();
  paths_.settle(server.tick(), server.world().tick_rate);
  if (draining_ || clients.empty()) return;
  draining_ = network.now() >= duration_;
  const double now = cli::to_milliseconds(network.now()) / 1000;
  const double span = now - std::exchange(timelines_.seconds, now);
  const double middle = now - span / 2;

  for (std::size_t mode = 0; mode < timelines_.mode_ticks.size(); ++mode) {
    const std::uint64_t total = server.stats().mode_ticks[mode];
    timelines_.mode_ticks[mode].add(
        middle, static_cast<double>(total - std::exchange(mode_ticks_[mode], total)));
  }
  timelines_.corrections.add(middle,
                             static_cast<double>(std::exchange(new_corrections_, 0)) / span);
  for (const Client* client : clients) {
    if (client->character() == CharacterId{}) continue;
    const LinkQuality link = client->link();
    timelines_.round_trip_ms.add(middle, cli::to_milliseconds(link.round_trip));
    timelines_.lead_ms.add(middle, cli::to_milliseconds(link.lead));
  }
  const Network::Traffic before = std::exchange(traffic_, network.traffic());
  const double each = 1000 * span * static_cast<double>(clients.size());
  timelines_.up_kb.add(middle, static_cast<double>(traffic_.up - before.up) / each);
  timelines_.down_kb.add(middle, static_cast<double>(traffic_.down - before.down) / each);
}

}  // namespace surefoot::detail
