#include "tools/testing/src/soak/soak.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "shared/src/program/clock.hpp"
#include "tools/testing/src/rig/virtual_network.hpp"
#include "tools/testing/src/soak/enet_network.hpp"
#include "tools/testing/src/soak/remote_error.hpp"
#include "tools/testing/src/soak/shooting.hpp"
#include "tools/testing/src/soak/soak_player.hpp"

namespace surefoot::detail {
namespace {

using namespace std::chrono_literals;
using cli::to_seconds;

constexpr std::size_t max_faults = 12;
constexpr Time slice = 100ms;
/// Longer than any time-out, so that every client has either finished or been cut off.
constexpr Time longest_drain = 60s;
/// Room for those who are still leaving when their replacements join.
constexpr int spare_places = 64;

class Soak {
 public:
  explicit Soak(const SoakPlan& plan) : plan_(plan) {}

  Result<SoakResult> run() {
    if (Status status = open(); !status) return status;
    for (int i = 0; i < plan_.clients; ++i) {
      if (Status status = join(); !status) return status;
    }
    Time next_churn = plan_.churn_every;
    while (network_->now() < plan_.duration && !players_.empty()) {
      run_slice(std::min(slice, plan_.duration - network_->now()));
      if (plan_.churn_every > Time{} && network_->now() >= next_churn &&
          network_->now() < plan_.duration) {
        next_churn += plan_.churn_every;
        if (Status status = replace_oldest(); !status) return status;
      }
    }
    drain();
    return sum_up();
  }

 private:
  Observer observer_of(int source) const {
    return plan_.observer ? plan_.observer(static_cast<std::uint32_t>(source)) : Observer();
  }

  SoakPlayer* player_with(ClientId id) {
    const auto found = players_by_id_.find(id);
    return found == players_by_id_.end() ? nullptr : found->second;
  }

  Status open() {
    Game game = plan_.game;
    const int places = std::min(plan_.clients + spare_places, 4000);
    game.config.max_clients = std::max(game.config.max_clients, places);
    game.config.self_check |= plan_.self_check;
    game.config.observer = [this, games = game.config.observer,
                            plans = observer_of(0)](const Change& change) {
      if (games) games(change);
      if (plans) plans(change);
      remote_error_.observe(change);
      if (change.kind != Change::Kind::removed) return;
      if (SoakPlayer* player = player_with(change.owner)) player->ended_on_server(*change.state);
    };
    if (plan_.enet) {
      auto opened = enet_network(std::move(game), plan_.link, plan_.seed, places);
      if (!opened) return opened.status();
      network_ = std::move(*opened);
    } else {
      network_ = std::make_unique<VirtualNetwork>(std::move(game), plan_.link, plan_.seed);
    }
    network_->match.shove_every(plan_.shove_every);
    network_->match.on_event = [this](const ServerEvent& event) { handle(event); };
    network_->on_tick_time = [this](Time time) {
      result_.tick_ms.add(1000 * to_seconds(time));
      if (plan_.on_tick_time) plan_.on_tick_time(network_->now(), time);
    };
    return server().status();
  }

  void handle(const ServerEvent& event) {
    if (plan_.shooting != nullptr) plan_.shooting->judge(server(), event);
    if (event.kind == ServerEvent::Kind::self_check) {
      result_.fault(fmt::format("the server failed the self-check: {}", event.text));
    } else if (event.kind == ServerEvent::Kind::request) {
      if (SoakPlayer* player = player_with(event.client)) player->count_request();
    }
  }

  Status join() {
    const int number = ++joined_;
    SoakPlayer& player = players_.emplace_back(number, network_->now(), result_);
    ClientConfig config{.self_check = plan_.self_check};
    config.observer = [&player, plans = observer_of(number)](const Change& change) {
      player.observe(change);
      if (plans) plans(change);
    };
    const auto seat = network_->join(plan_.rules_of ? plan_.rules_of(number) : plan_.game.rules,
                                     *server().world().level, config);
    if (!seat) return seat.status();
    player.seat = *seat;
    Client& client = player.seat->session;
    player.seat->handle_event = [this, &player, &client](const ClientEvent& event) {
      if (event.kind == ClientEvent::Kind::connected) players_by_id_[client.id()] = &player;
      player.handle(event);
      return false;
    };
    // Thinned in a crowd, or measuring would cost more than playing.
    const int every = std::max(7, plan_.clients * std::min(plan_.clients, 256) / 1000);
    player.seat->after_frame = [this, &client, every, frame = number]() mutable {
      if (++frame % every == 0) remote_error_.sample(client);
    };
    Random random(plan_.seed, 0xb07 + static_cast<std::uint64_t>(number) * 0x10000);
    const std::uint64_t seed = random.next();
    client.set_pilot(
        [this, &client, bot = plan_.bots ? plan_.bots(seed, client) : roaming_bot(seed), random](
            const World& world, Tick tick, const State& state, Command& command) mutable {
          bot(world, tick, state, command);
          if (plan_.shooting != nullptr) plan_.shooting->maybe_fire(client, state, random, command);
        });
    if (plan_.on_join) plan_.on_join(number, *player.seat);
    return {};
  }

  Status replace_oldest() {
    const auto oldest =
        std::ranges::find_if(players_, [](const SoakPlayer& player) { return !player.leaving(); });
    if (oldest != players_.end()) oldest->leave();
    return join();
  }

  void run_slice(Time duration) {
    network_->run(duration);
    remote_error_.judge(server().tick(), server().world().tick_rate);
    if (plan_.on_slice) {
      std::vector<const Client*> clients;
      for (const SoakPlayer& player : players_) clients.push_back(&player.seat->session);
      plan_.on_slice(*network_, clients);
    }
    retire(false);
    if (plan_.on_progress)
      plan_.on_progress(std::min(1.0, to_seconds(network_->now()) / to_seconds(plan_.duration)));
  }

  void retire(bool everyone) {
    players_.remove_if([&](SoakPlayer& player) {
      if (!everyone && !player.over()) return false;
      player.judge(plan_.game.rules);
      client_seconds_ += to_seconds(network_->now() - player.joined());
      players_by_id_.erase(player.seat->session.id());
      network_->remove(*player.seat);
      return true;
    });
  }

  void drain() {
    network_->match.shove_every({});
    for (SoakPlayer& player : players_) player.leave();
    for (const Time end = network_->now() + longest_drain;
         !players_.empty() && network_->now() < end;)
      run_slice(slice);
    retire(true);
  }

  SoakResult sum_up() {
    result_.server = server().stats();
    result_.shoves = network_->match.shoves();
    result_.remote_error_m = remote_error_.metres();
    result_.bytes_up_per_s = static_cast<double>(network_->traffic().up) / client_seconds_;
    result_.bytes_down_per_s = static_cast<double>(network_->traffic().down) / client_seconds_;
    if (result_.clients.moves_made == 0)
      result_.fault("no client made a move, so nothing was shown");
    if (const auto malformed = result_.server.malformed + result_.clients.malformed;
        malformed > 0) {
      result_.fault(fmt::format("{} packets were dropped as malformed", malformed));
    }
    return result_;
  }

  Server& server() { return network_->match.server(); }

  const SoakPlan& plan_;
  SoakResult result_;
  RemoteError remote_error_;
  std::list<SoakPlayer> players_;
  std::map<ClientId, SoakPlayer*> players_by_id_;
  std::unique_ptr<Network> network_;
  int joined_ = 0;
  double client_seconds_ = 0;
};

}  // namespace

void SoakResult::fault(std::string text) {
  if (++fault_count <= max_faults) faults.push_back(std::move(text));
}

Result<SoakResult> run_soak(const SoakPlan& plan) { return std::make_unique<Soak>(plan)->run(); }

}  // namespace surefoot::detail
