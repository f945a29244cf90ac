#include "tests/random_matches/guest.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot::random_match {
namespace {

constexpr float shots_per_second = 4;

float seconds(Time time) { return std::chrono::duration<float>(time).count(); }

}  // namespace

Guest::Guest(std::size_t index, GuestSetup setup, const TestGame& game, Dice dice, OnShot on_shot)
    : index_(index),
      setup_(std::move(setup)),
      game_(game),
      dice_(dice),
      on_shot_(std::move(on_shot)),
      input_(game.rules.initial<Scope::input>()) {}

void Guest::start(Player& player) {
  player_ = &player;
  player.keep_traces(false);
  player.uplink().set(setup_.link);
  player.downlink().set(setup_.link);
  player.set_frame_rate(setup_.frame_rate);
  player.set_clock_rate(setup_.clock_rate);
  if (!setup_.piloted) return;
  client().set_pilot(
      [this](const World& world, Tick, const State&, Command& command) { fly(world, command); });
}

void Guest::play_frame(Time now) {
  if (setup_.piloted || disconnect_reason_) return;
  const Time elapsed = now - last_frame_.value_or(now);
  last_frame_ = now;
  change_input(elapsed);
  client().input(now, input_);
  for (int i = 0; i < 8 && wants_to_shoot(i == 0 ? elapsed : Time{}); ++i) shoot();
}

void Guest::fly(const World& world, Command& command) {
  const Time elapsed = Time(1s) / world.tick_rate;
  change_input(elapsed);
  command.input = input_;
  for (std::size_t i = 0; i < max_move_requests && wants_to_shoot(i == 0 ? elapsed : Time{}); ++i)
    try_shot([&](RequestId kind, Bytes payload) { return command.request(kind, payload); });
}

void Guest::change_input(Time elapsed) {
  if (dice_.chance(1.5F * seconds(elapsed))) {
    input_.set(field::forward, dice_.one_of({0.0F, 0.3F, 1.0F, 1.0F}));
    input_.set(field::right, dice_.one_of({-1.0F, 0.0F, 0.0F, 1.0F}));
    hold(input_, flag::sprint, dice_.chance(0.4));
    turn_ = dice_.between(-200, 200);
  }
  input_.set(field::yaw, std::fmod(input_.get(field::yaw) + turn_ * seconds(elapsed), 360.0F));
  input_.set(game_.throttle, dice_.between(0.5F, 1));
  for (const auto axis : game_.axes) input_.set(axis, dice_.between(-1, 1));
  for (std::size_t i = 0; i < game_.buttons.size(); ++i) {
    if ((until_toggle_[i] -= elapsed) > Time{}) continue;
    const bool down = !held(input_, game_.buttons[i]);
    hold(input_, game_.buttons[i], down);
    presses_[i] += down ? 1 : 0;
    until_toggle_[i] = dice_.time(5ms, dice_.chance(0.5) ? 200ms : 1500ms);
  }
}

void Guest::hold_button(std::size_t button, Time duration) {
  presses_[button] += held(input_, game_.buttons[button]) ? 0 : 1;
  hold(input_, game_.buttons[button]);
  until_toggle_[button] = duration;
}

bool Guest::wants_to_shoot(Time elapsed) {
  if (burst_ == 0) return dice_.chance(shots_per_second * seconds(elapsed));
  --burst_;
  return true;
}

void Guest::try_shot(const std::function<bool(RequestId, Bytes)>& make) {
  const std::size_t kind = shots_made_ % TestGame::shot_kinds;
  const std::uint32_t number = shots_made_ + 1;
  if (open_shots_[kind] || !make(game_.shots[kind], bytes_of(number))) return;
  open_shots_[kind] = true;
  ++shots_made_;
  on_shot_(kind, number);
}

void Guest::shoot() {
  try_shot([this](RequestId kind, Bytes payload) { return client().request(kind, payload).ok(); });
}

void Guest::handle(const ClientEvent& event) {
  if (event.kind == ClientEvent::Kind::disconnected) disconnect_reason_ = event.text;
  if (event.kind != ClientEvent::Kind::outcome) return;
  if (const auto kind = game_.shot_index(event.request)) open_shots_[*kind] = false;
}

bool Guest::claim_link(Time now, Time duration) {
  if (now < link_claimed_until_) return false;
  // The server catches up at four moves a tick, and the client needs a round trip to hear of it.
  link_claimed_until_ = now + 2 * duration + setup_.link.rtt + 300ms;
  return true;
}

bool Guest::lost_contact() const {
  return disconnect_reason_ && !disconnect_reason_->empty() && *disconnect_reason_ != kick_reason &&
         *disconnect_reason_ != shut_down_reason;
}

}  // namespace surefoot::random_match
