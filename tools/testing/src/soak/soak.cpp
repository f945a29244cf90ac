#include "tools/testing/src/soak/soak.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <set>

#include "shared/src/core/rule_tables.hpp"
#include "shared/src/program/clock.hpp"
#include "tools/testing/src/rig/virtual_network.hpp"
#include "tools/testing/src/soak/enet_network.hpp"
#include "tools/testing/src/soak/remote_error.hpp"
#include "tools/testing/src/soak/soak_player.hpp"

namespace surefoot::detail {
namespace {

using namespace std::chrono_literals;
using cli::to_seconds;

constexpr std::size_t max_faults = 12;
constexpr Time slice = 100ms;
/// Longer than any time-out, so that every client has either finished or been cut off.
constexpr Time longest_drain = 60s;
/// Longer than the latest deadline of an effect and the longest wait limit together.
constexpr Time longest_effect = 4s;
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
      hits_.observe_server(change);
      if (SoakPlayer* player = player_with(change.owner)) player->observe_server(change);
    };
    if (plan_.enet) {
      auto opened = enet_network(std::move(game), plan_.link, plan_.seed, places);
      if (!opened) return opened.status();
      network_ = std::move(*opened);
    } else {
      network_ = std::make_unique<VirtualNetwork>(std::move(game), plan_.link, plan_.seed);
    }
    network_->match().shove_every(plan_.shove_every, plan_.shove_by);
    network_->match().set_classes(plan_.classes);
    network_->match().on_event = [this](const ServerEvent& event) { handle(event); };
    network_->on_tick_time([this](Time time) {
      result_.tick_ms.add(1000 * to_seconds(time));
      if (plan_.on_tick_time) plan_.on_tick_time(network_->now(), time);
    });
    return server().status();
  }

  void handle(const ServerEvent& event) {
    if (plan_.shooting != nullptr) plan_.shooting->judge(server(), event);
    if (shows_events_) shown_.server_event(server(), event);
    hits_.server_event(event);
    if (event.kind == ServerEvent::Kind::self_check) {
      result_.fault(fmt::format("the server failed the self-check: {}", event.text));
    } else if (event.kind == ServerEvent::Kind::left) {
      gone_.insert(event.client);
    } else if (event.kind == ServerEvent::Kind::request) {
      if (SoakPlayer* player = player_with(event.client)) player->note_request_run();
    } else if (event.kind == ServerEvent::Kind::effect && event.outcome != Outcome::dropped &&
               plan_.on_effect) {
      plan_.on_effect(network_->now(), Time(1s) * effect_delay(event) / server().world().tick_rate);
    }
  }

  Status join() {
    const int number = ++joined_;
    SoakPlayer& player = players_.emplace_back(number, network_->now(), plan_, result_);
    ClientConfig config{.self_check = plan_.self_check, .send_rate = plan_.send_rate};
    config.observer = [this, &player, plans = observer_of(number)](const Change& change) {
      player.observe_client(change);
      hits_.observe_client(change);
      if (plans) plans(change);
    };
    const auto seat = network_->join(plan_.rules_of ? plan_.rules_of(number) : plan_.game.rules,
                                     *server().world().level, config);
    if (!seat) return seat.status();
    Client& client = (*seat)->client();
    player.play(**seat, pilot_for(number, client));
    (*seat)->handle_events([this, &player, &client](const ClientEvent& event) {
      if (event.kind == ClientEvent::Kind::connected) players_by_id_[client.id()] = &player;
      player.handle(event);
      if (shows_events_) check_shown(player, event);
      return false;
    });
    // A crowd is sampled less often, or measuring would cost more than playing.
    const int every = std::max(7, plan_.clients * std::min(plan_.clients, 256) / 1000);
    (*seat)->after_frame([this, &client, every, frame = number]() mutable {
      if (++frame % every == 0) remote_error_.sample(client, server_present());
    });
    if (plan_.on_join) plan_.on_join(number, **seat);
    return {};
  }

  void check_shown(const SoakPlayer& player, const ClientEvent& event) {
    const std::string fault = shown_.client_event(static_cast<std::size_t>(player.number()), event);
    if (!fault.empty()) result_.fault(fmt::format("client {} {}", player.number(), fault));
  }

  Pilot pilot_for(int number, Client& client) const {
    Random random(plan_.seed, 0xb07 + static_cast<std::uint64_t>(number) * 0x10000);
    const std::uint64_t seed = random.next();
    Pilot bot = plan_.script ? plan_.script->play()
                : plan_.bots ? plan_.bots(seed, client)
                             : roaming_bot(seed);
    return [this, &client, bot = std::move(bot), random](
               const World& world, Tick tick, const State& state, Command& command) mutable {
      bot(world, tick, state, command);
      if (plan_.shooting != nullptr) plan_.shooting->maybe_fire(client, state, random, command);
    };
  }

  Instant server_present() {
    const double ticks_to_next =
        to_seconds(server().next_tick() - network_->now()) * server().world().tick_rate;
    return {server().tick(), static_cast<float>(std::clamp(1 - ticks_to_next, 0.0, 1.0))};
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
      for (const SoakPlayer& player : players_) clients.push_back(&player.seat().client());
      plan_.on_slice(*network_, clients);
    }
    judge_and_remove(false);
    if (plan_.on_progress)
      plan_.on_progress(std::min(1.0, to_seconds(network_->now()) / to_seconds(plan_.duration)));
  }

  /// Taking its link away now would lose its goodbye, and the game might spawn it again.
  bool saying_goodbye(const SoakPlayer& player) const {
    const ClientId id = player.seat().client().id();
    return player.left_without_character() && id != ClientId{} && !gone_.contains(id) &&
           network_->now() < plan_.duration;
  }

  void judge_and_remove(bool everyone) {
    players_.remove_if([&](SoakPlayer& player) {
      if (!everyone && (!player.disconnected() || saying_goodbye(player))) return false;
      player.judge();
      const ShownCounts shown = shown_.finish(static_cast<std::size_t>(player.number()));
      result_.shown_events.due += shown.due;
      result_.shown_events.seen += shown.seen;
      client_seconds_ += to_seconds(network_->now() - player.joined());
      players_by_id_.erase(player.seat().client().id());
      network_->remove(player.seat());
      return true;
    });
  }

  /// Plays on until this many effects have run or been dropped, or for longer than any may wait.
  void await_effects(const std::function<std::uint64_t()>& due) {
    for (const Time end = network_->now() + longest_effect;
         network_->match().effects().reported() < due() && network_->now() < end;)
      run_slice(slice);
  }

  // A game may keep giving effects to its own characters, so only those sent by now are due.
  void account_for_effects() {
    const std::uint64_t due = server().stats().effects_sent;
    await_effects([due] { return due; });
    if (const std::uint64_t reported = network_->match().effects().reported(); reported < due)
      result_.fault(fmt::format("{} effects neither ran nor were dropped", due - reported));
  }

  void drain() {
    network_->match().shove_every({});
    // Leaving would drop the last shoves.
    if (plan_.shove_by == ShoveBy::effect)
      await_effects([this] { return server().stats().effects_sent; });
    for (SoakPlayer& player : players_) player.leave();
    for (const Time end = network_->now() + longest_drain;
         !players_.empty() && network_->now() < end;)
      run_slice(slice);
    judge_and_remove(true);
    account_for_effects();
  }

  SoakResult sum_up() {
    result_.server = server().stats();
    result_.shoves = network_->match().shoves();
    result_.effect_delay_ms_p50 =
        network_->match().effects().median_delay_ms(server().world().tick_rate);
    result_.remote_error_m = remote_error_.metres();
    result_.remote_delay_ms = remote_error_.delay_ms();
    if (plan_.shooting != nullptr) result_.shots = plan_.shooting->finish();
    result_.hits = hits_.counts();
    result_.bytes_up_per_s = static_cast<double>(network_->traffic().up) / client_seconds_;
    result_.bytes_down_per_s = static_cast<double>(network_->traffic().down) / client_seconds_;
    if (result_.clients.moves_made == 0)
      result_.fault("no client made a move, so nothing was tested");
    if (const auto malformed = result_.server.malformed + result_.clients.malformed;
        malformed > 0) {
      result_.fault(fmt::format("{} packets were dropped as malformed", malformed));
    }
    if (plan_.strict) fail_on_what_players_notice();
    return result_;
  }

  void fail_on_what_players_notice() {
    const auto refuse = [this](std::uint64_t count, const char* what) {
      if (count > 0) result_.fault(fmt::format("--strict: {}: {}", what, count));
    };
    refuse(result_.server.moves_filled, "filled ticks");
    refuse(result_.corrections_without_edit, "corrections that no edit explains");
    refuse(result_.shots.disagreed, "shots that the ends judged differently");
    refuse(result_.hits.seen - result_.hits.granted, "hits that a shooter saw and was not granted");
    refuse(result_.shown_events.due - result_.shown_events.seen,
           "events of others that were missed");
  }

  Server& server() { return network_->server(); }

  const SoakPlan& plan_;
  SoakResult result_;
  RemoteError remote_error_;
  bool shows_events_ = !RuleTables::of(plan_.game.rules).shown_events.empty();
  ShownLedger shown_;
  HitLedger hits_;
  std::list<SoakPlayer> players_;
  std::map<ClientId, SoakPlayer*> players_by_id_;
  std::set<ClientId> gone_;  // as the server knows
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
