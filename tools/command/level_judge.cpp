#include "tools/command/level_judge.hpp"

#include <algorithm>
#include <cstring>

namespace surefoot::cli {
namespace {

constexpr float deepest_allowed = 0.02F;
constexpr float widest_floor_gap = 0.06F;
constexpr float hang_radius = 0.05F;
constexpr float trap_radius = 1;
constexpr int trap_seconds = 4;
constexpr int escape_headings = 24;
constexpr int escape_seconds = 3;

bool is_on_floor(const State& state) {
  const ModeId now = state.get(field::mode);
  return now == mode::walking || now == mode::slide || now == mode::prone;
}

// What the level's volumes and surfaces did to a move, which is by design and so no fault.
struct Designed {
  bool killed = false;
  bool teleported = false;
  bool lifted = false;  // by a pad or a ladder
  bool scaled = false;
};

Designed designed_in(const Change& moved) {
  const Level& level = *moved.world.level;
  const State& state = *moved.state;
  Designed designed{.lifted = state.get(field::mode) == mode::ladder};
  for (std::size_t i = 0; moved.result != nullptr && i < moved.result->event_count; ++i) {
    const StepEvent& happened = moved.result->events[i];
    // After this it has respawned, and where it did so explains nothing.
    if (happened.id == event::out_of_world) break;
    if (happened.id != event::entered_volume) continue;
    VolumeId id{};
    std::memcpy(&id, happened.payload.bytes().data(), sizeof id);
    const VolumeInfo* volume = volume_info(level, id);
    if (volume == nullptr) continue;
    designed.killed = designed.killed || volume->kill;
    designed.teleported = designed.teleported || volume->exit.has_value();
    designed.lifted = designed.lifted || volume->launch.has_value();
  }
  const auto scales = [](const auto* info) { return info != nullptr && !info->factors.empty(); };
  designed.scaled = scales(surface_info(level, surface_of(state))) ||
                    std::ranges::any_of(volumes_of(state), [&](VolumeId id) {
                      return scales(volume_info(level, id));
                    });
  return designed;
}

enum class Gait { run, jump, crawl };

bool gets_away(const Change& from, float yaw, Gait gait) {
  const World& world = from.world;
  State state = *from.state;
  const Vec3 start = state.get(field::position);
  Input input = world.rules->initial<Scope::input>();
  input.set(field::forward, 1);
  input.set(field::yaw, yaw);
  hold(input, flag::sprint);
  const Request prone{request::prone};
  StepResult result;
  for (Tick tick = 1; tick <= escape_seconds * world.tick_rate; ++tick) {
    const bool crawling = gait == Gait::crawl;
    const bool may_press = tick % 2 == 0;
    hold(input, flag::crouch, may_press && state.get(field::crouch_wish) != crawling);
    hold(input, flag::jump, may_press && gait == Gait::jump);
    const std::span<const Request> requests(&prone, crawling ? 1 : 0);
    step(state, {from.tick + tick, quantized(*world.rules, input), requests}, world, result);
    // A jump on the spot is no escape.
    const Vec3 moved = state.get(field::position) - start;
    if (length(horizontal(moved)) > 2 * trap_radius || moved.y < -2 * trap_radius) return true;
  }
  return false;
}

// A bot may merely be slow to find the way out, so every way is tried before it counts as trapped.
bool can_escape(const Change& from) {
  for (const Gait gait : {Gait::run, Gait::jump, Gait::crawl}) {
    for (int i = 0; i < escape_headings; ++i) {
      if (gets_away(from, 360.0F * static_cast<float>(i) / escape_headings, gait)) return true;
    }
  }
  return false;
}

}  // namespace

Tick LevelJudge::Stay::update(Vec3 feet, float radius) {
  if (length(feet - at) > radius) *this = {feet};
  return ++ticks;
}

LevelJudge::LevelJudge(const LevelGauge& gauge, const State& start)
    : gauge_(gauge),
      previous_(start),
      last_footing_(start.get(field::position)),
      climb_(gauge, last_footing_) {}

std::optional<Fault> LevelJudge::judge(const Change& moved) {
  const State& state = *moved.state;
  const Vec3 feet = state.get(field::position);
  const Tick second = moved.world.tick_rate;
  const Designed designed = designed_in(moved);
  killed_ = killed_ || designed.killed;
  if (killed_) return std::nullopt;
  if (designed.teleported) {
    previous_ = state;
    last_footing_ = feet;
  }
  if (state.get(field::teleports) != previous_.get(field::teleports) ||
      !(feet.y >= moved.world.level->kill_height)) {
    return Fault{FaultKind::fell_out, last_footing_, moved.tick, 0, "after last standing here"};
  }
  const std::optional<Fault> contact_fault = judge_contact(moved);
  previous_ = state;
  if (contact_fault) return contact_fault;
  if (is_on_floor(state)) last_footing_ = feet;

  if (state.get(field::mode) != mode::falling || designed.scaled) in_air_.ticks = 0;
  if (in_air_.update(feet, hang_radius) > second) {
    return Fault{FaultKind::hung, feet, moved.tick, 0, "falling for a second without moving"};
  }
  if (anywhere_.update(horizontal(feet), trap_radius) > trap_seconds * second) {
    anywhere_.ticks = 0;
    if (!can_escape(moved)) {
      return Fault{FaultKind::trapped, feet, moved.tick, 0, "no run, jump or crawl gets away"};
    }
  }
  return judge_climb(moved);
}

std::optional<Fault> LevelJudge::judge_climb(const Change& moved) {
  const State& state = *moved.state;
  const Designed designed = designed_in(moved);
  if (designed.teleported || designed.lifted || designed.scaled) {
    climb_.excuse();
    return std::nullopt;
  }
  if (!climb_.update(*moved.world.tuning, state, is_on_floor(state))) return std::nullopt;
  return Fault{FaultKind::climbed, state.get(field::position), moved.tick, 0,
               "on a narrow foothold, higher than a jump from the floor"};
}

std::optional<Fault> LevelJudge::judge_contact(const Change& moved) const {
  const State& state = *moved.state;
  const World& world = moved.world;
  // A volume may have scaled the capsule.
  const Capsule capsule =
      moved.result != nullptr ? moved.result->capsule : capsule_of(state, *world.tuning);
  const auto fault = [&](FaultKind kind, float depth, Name detail) {
    return Fault{kind, capsule.feet, moved.tick, depth, detail};
  };

  const auto gap = static_cast<float>(gauge_.clearance(capsule, 2 * widest_floor_gap));
  if (gap < -deepest_allowed) return fault(FaultKind::penetrated, -gap, "inside the mesh");

  // A longer tick has several substeps, whose path may rightly bend round a corner.
  const Vec3 lift{0, capsule.radius, 0};
  const bool one_substep =
      world.tuning->get(field::max_substep) * static_cast<float>(world.tick_rate) > 0.999F;
  if (one_substep && gauge_.crosses(previous_.get(field::position) + lift, capsule.feet + lift)) {
    return fault(FaultKind::penetrated, capsule.radius, "through a surface");
  }

  // Only the level itself knows where its platforms are.
  const Collision& collision = world.level->collision;
  const Moment moment{moved.tick, world.tick_rate, world.state};
  const bool has_platforms = !world.level->mesh->platforms.empty();
  Overlap overlap;
  if (has_platforms && collision.overlap(collision.user, moment, capsule, overlap) &&
      overlap.body != BodyId{} && overlap.depth > deepest_allowed) {
    return fault(FaultKind::penetrated, overlap.depth, "inside a platform");
  }

  if (is_on_floor(state) && state.get(field::base) == BodyId{} && gap > widest_floor_gap) {
    return fault(FaultKind::hung, 0, "standing on nothing");
  }
  return std::nullopt;
}

}  // namespace surefoot::cli
