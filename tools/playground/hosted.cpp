// A match in this process: the test rig, kept in step with the wall clock.
#include <algorithm>

#include "surefoot/rig.hpp"
#include "tools/playground/bots.hpp"
#include "tools/playground/client_bots.hpp"
#include "tools/playground/play.hpp"

namespace surefoot::playground {
namespace {

using namespace std::chrono_literals;

/// After a longer frame the whole match pauses, so a slow screen is no fault of the link.
constexpr Time longest_frame = 250ms;
/// The server holds only so many coming changes, and a dragged slider makes one every frame.
constexpr Time tuning_interval = 100ms;
constexpr float shove_speed = 6;  // m/s, backwards
constexpr Vec3 shove_lift = {0, 4, 0};

class Hosted : public Play {
 public:
  Hosted(const Setup& setup, const Settings& settings)
      : Play(setup),
        settings_(settings),
        scheduled_(settings.tuning),
        bots_(setup.config.bots ? setup.config.bots : Bots::Maker(roaming_bot), setup.options.seed),
        rig_(game(setup), link_of(settings.link), setup.options.seed),
        player_(rig_.join({.observer = [this](const Change& change) { take_.observe(change); }})) {
    if (setup.config.client_bots)
      client_bots_.emplace(setup.config.client_bots, setup.options.seed);
    player_.keep_traces(false);
    // A frame in each of the rig's steps, so the poses are fresh whenever the screen wants them.
    player_.set_frame_rate(1000);
    player_.on_frame([this](Time now) {
      for (const Input& input : inputs_) player_.client().input(now, input);
      inputs_.clear();
    });
    player_.on_event([this](const ClientEvent& event) {
      handle(event);
      return false;
    });
  }

  Status status() { return rig_.server().status(); }

  void advance(Time elapsed, std::span<const Input> inputs, const Settings& settings) override {
    settings_ = settings;
    inputs_.insert(inputs_.end(), inputs.begin(), inputs.end());
    player_.uplink().set(link_of(settings.link));
    player_.downlink().set(link_of(settings.link));
    schedule_tuning();
    // The first spawn is the player's.
    if (client_bots_ && client().stats().moves_made > 0) client_bots_->run(rig_, settings.bots);
    looks_.fade(elapsed);
    clock_ += std::min(elapsed, longest_frame);
    if (clock_ > rig_.now()) rig_.run(clock_ - rig_.now());

    const Server& server = rig_.server();
    const double to_next = std::chrono::duration<double>(server.next_tick() - rig_.now()).count();
    server_time_ = {
        server.tick() - 1,
        std::clamp(static_cast<float>(1 - to_next * server.world().tick_rate), 0.F, 1.F)};
  }

  const Client& client() const override { return player_.client(); }
  bool hosting() const override { return true; }

  Status request(const Request& request) override {
    return player_.client().request(request.kind, request.payload.bytes());
  }

  Status shove(ShoveBy by) override {
    Server& server = rig_.server();
    const CharacterId character = server.character(client().id());
    State state;
    if (!server.state(character, state)) return Status::error("you have no character to shove");
    const Vec3 velocity = shove_lift - look_direction(state.get(field::facing_yaw)) * shove_speed;
    if (by == ShoveBy::effect) return server.apply(character, effect::launch, bytes_of(velocity));
    state.set(field::velocity, velocity);
    state.set(field::mode, mode::falling);
    state.set(field::base, BodyId{});
    return server.edit(character, state);
  }

 private:
  Instant server_time() const override { return server_time_; }

  Game game(const Setup& setup) {
    Game game = setup.game;
    game.level = setup.level;
    game.config.key.reset();  // nobody else can reach this server
    game.config.tick_rate = setup.options.tick_rate;
    game.config.tuning = settings_.tuning;
    game.config.observer = [this, games = game.config.observer](const Change& change) {
      if (games) games(change);
      if (change.owner != ClientId{} && change.owner == client().id()) truth_.observe(change);
    };
    game.on_tick = [this, games = game.on_tick](Server& server) {
      if (games) games(server);
      if (!client_bots_) bots_.run(server, settings_.bots);
    };
    return game;
  }

  /// Far enough ahead that the client hears of it in time, and so needs no correction.
  void schedule_tuning() {
    if (settings_.tuning == scheduled_ || rig_.now() < next_change_) return;
    Server& server = rig_.server();
    const Link link = link_of(settings_.link);
    const Time notice = link.rtt + 4 * link.jitter + 150ms;
    const Tick tick =
        std::max(server.tick() + 2 + notice * server.world().tick_rate / 1s, scheduled_tick_ + 1);
    next_change_ = rig_.now() + tuning_interval;
    if (!server.schedule(tick, settings_.tuning)) return;
    scheduled_ = settings_.tuning;
    scheduled_tick_ = tick;
  }

  Settings settings_;
  Tuning scheduled_;
  Tick scheduled_tick_ = 0;
  Time next_change_{};
  Time clock_{};
  Instant server_time_;
  std::vector<Input> inputs_;
  Bots bots_;
  std::optional<ClientBots> client_bots_;
  Rig rig_;
  Player& player_;
};

}  // namespace

Result<std::unique_ptr<Play>> host_match(const Setup& setup, const Settings& settings) {
  auto hosted = std::make_unique<Hosted>(setup, settings);
  if (Status status = hosted->status(); !status) return status;
  return std::unique_ptr<Play>(std::move(hosted));
}

}  // namespace surefoot::playground
