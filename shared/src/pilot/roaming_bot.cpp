// What a roaming bot does with the stick and buttons. `BotCourse` decides where it looks.
#include <algorithm>
#include <array>

#include "shared/src/pilot/bot_course.hpp"
#include "surefoot/pilot.hpp"

namespace surefoot {
namespace {

enum class Act { sprint, walk, strafe, hop, sneak, slide, dive, crawl, rest };

// Dealt like cards, so that no run of luck leaves a mode out.
constexpr std::array all_acts = {Act::sprint, Act::sprint, Act::walk,  Act::strafe, Act::hop,
                                 Act::hop,    Act::sneak,  Act::slide, Act::slide,  Act::slide,
                                 Act::dive,   Act::dive,   Act::crawl, Act::rest};

constexpr float longest_run_up = 3;

class RoamingBot {
 public:
  explicit RoamingBot(std::uint64_t seed) : random_(seed), course_(seed) {}

  void operator()(const World& world, Tick tick, const State& state, Command& command) {
    const float dt = 1 / static_cast<float>(world.tick_rate);
    time_left_ -= dt;
    if (time_left_ <= 0) deal();
    board(state, dt);
    const bool idle = act_ == Act::rest || ride_time_ > 0;
    course_.update(world, tick, state, !idle);
    const bool resting = idle || course_.at_edge();

    Input& input = command.input;
    const bool swimming = state.get(field::mode) == mode::swimming;
    const bool hurrying = course_.has_goal() || act_ == Act::sprint || act_ == Act::hop ||
                          act_ == Act::slide || act_ == Act::dive;
    const bool strafing = act_ == Act::strafe && !course_.has_goal();
    input.set(field::forward, resting ? 0.0F : strafing ? 0.7F : 1.0F);
    input.set(field::right, strafing && !resting ? side_ : 0);
    input.set(field::yaw, course_.yaw());
    const float pitch = input.get(field::pitch);
    const float wanted_pitch = swimming ? 4 * pitch_ : pitch_;
    input.set(field::pitch, pitch + std::clamp(wanted_pitch - pitch, -60 * dt, 60 * dt));

    const bool hopping = act_ == Act::hop && !resting && random_.chance(2 * dt);
    hold(input, flag::sprint, hurrying);
    hold(input, flag::jump, !held(input, flag::jump) && (hopping || course_.wants_jump()));
    hold(input, flag::crouch, crouch_button(*world.tuning, state, held(input, flag::crouch)));
  }

 private:
  void deal() {
    if (cards_left_ == 0) cards_left_ = deck_.size();
    const auto pick = static_cast<std::size_t>(random_.below(static_cast<int>(cards_left_)));
    std::swap(deck_[pick], deck_[--cards_left_]);
    act_ = deck_[cards_left_];
    presses_ = 0;
    side_ = random_.chance(0.5) ? 0.7F : -0.7F;
    pitch_ = random_.between(-12, 12);
    time_left_ = random_.between(1, 2.5F);
    if (act_ == Act::rest) time_left_ = random_.between(0.3F, 0.9F);
    if (act_ == Act::slide || act_ == Act::dive) time_left_ = longest_run_up;
  }

  // Having stepped onto a platform, it stays for the ride.
  void board(const State& state, float dt) {
    ride_time_ = std::max(0.0F, ride_time_ - dt);
    if (state.get(field::base) == BodyId{}) {
      time_aboard_ = ride_time_ = 0;
      return;
    }
    constexpr float walk_in = 0.1F;
    if (time_aboard_ < walk_in && time_aboard_ + dt >= walk_in) ride_time_ = random_.between(1, 4);
    time_aboard_ += dt;
  }

  // A press flips the crouch wish, so each needs the button up on the move before.
  bool crouch_button(const Tuning& tuning, const State& state, bool down) {
    const bool low = state.get(field::crouch_wish);
    const ModeId now = state.get(field::mode);
    const bool holding =
        (act_ == Act::dive && presses_ == 2) || (act_ == Act::crawl && presses_ > 0);
    if (down) return holding && now != mode::prone && time_left_ > 0;

    bool press = false;
    if (act_ == Act::sneak) {
      press = !low;
    } else if (presses_ == 0 && low) {
      return true;  // stand up first
    } else if (act_ == Act::crawl) {
      press = presses_ == 0 && now == mode::walking;
    } else if (act_ == Act::slide || act_ == Act::dive) {
      const float speed = length(horizontal(state.get(field::velocity)));
      const float enough = time_left_ > longest_run_up / 2
                               ? 0.9F * tuning.get(field::sprint_speed)
                               : tuning.get(field::slide_min_speed) + 0.8F;
      press = presses_ == 1 || (presses_ == 0 && now == mode::walking && speed > enough);
      if (presses_ == 1) time_left_ = act_ == Act::dive ? random_.between(1, 1.8F) : 0.9F;
    }
    if (press) ++presses_;
    return press;
  }

  detail::Random random_;
  detail::BotCourse course_;
  std::array<Act, all_acts.size()> deck_ = all_acts;
  std::size_t cards_left_ = 0;
  Act act_ = Act::rest;
  float time_left_ = 0;
  int presses_ = 0;  // of crouch, in this act
  float side_ = 0;
  float pitch_ = 0;
  float time_aboard_ = 0;
  float ride_time_ = 0;
};

}  // namespace

Pilot roaming_bot(std::uint64_t seed) { return RoamingBot(seed); }

}  // namespace surefoot
