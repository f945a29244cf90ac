#include "server/src/session/entity_motion.hpp"

#include <limits>

namespace surefoot::detail {
namespace {

/// How far a keyframe may be off before it is replaced: m, and m/s.
constexpr float position_tolerance = 0.02F;
constexpr float velocity_tolerance = 0.5F;
/// A keyframe's distance from the snapshot's tick must fit the wire.
constexpr Tick longest_keyframe = Tick{1} << 28;
constexpr std::int32_t trend_samples = 3;
constexpr Tick most_blended_snapshots = 8;

bool closer_than(Vec3 a, Vec3 b, float distance) {
  return dot(a - b, a - b) <= distance * distance;
}

}  // namespace

Vec3 EntityMotion::Trend::median() const {
  const auto middle = [](float a, float b, float c) {
    return std::clamp(c, std::min(a, b), std::max(a, b));
  };
  const auto& [a, b, c] = samples_;
  return {middle(a.x, b.x, c.x), middle(a.y, b.y, c.y), middle(a.z, b.z, c.z)};
}

void EntityMotion::start(const Entity& entity, Tick tick, const ShownKinds& kinds) {
  *this = {};
  tick_ = tick;
  position_ = entity.position;
  velocity_ = entity.velocity;
  key_.blend_ticks = 1;
  make_keyframe(entity, kinds);
}

EntityMotion::Verdict EntityMotion::update(const Entity& entity, Tick tick, const ShownKinds& kinds,
                                           const Timeline& timeline) {
  const Tick elapsed = tick - tick_;
  const bool unmoved = entity.position == position_ && entity.velocity == velocity_;
  const bool resting = unmoved && still_ == trend_samples;
  const bool teleported = !resting && measure(entity, tick, timeline.tick_rate);
  tick_ = tick;
  if (details_hold(entity, tick, kinds)) {
    if (resting) return Verdict::resting;
    if (course_holds(tick, timeline.tick_rate)) {
      still_ = unmoved && is_at_rest(key_) ? still_ + (elapsed > 0 ? 1 : 0) : 0;
      return Verdict::on_course;
    }
  }

  // Clients miss some of a run of short keyframes, so they blend across the whole run.
  const Tick lasted = tick - key_.tick;
  const Tick run = lasted <= timeline.snapshot_ticks() ? key_.blend_ticks + lasted : elapsed;
  key_.blend_ticks = static_cast<std::int32_t>(
      teleported ? 0
                 : std::clamp<Tick>(run, 1, most_blended_snapshots * timeline.snapshot_ticks()));
  make_keyframe(entity, kinds);
  still_ = 0;
  return teleported ? Verdict::teleported : Verdict::changed;
}

bool EntityMotion::measure(const Entity& entity, Tick tick, int tick_rate) {
  const auto ticks = static_cast<float>(tick - tick_);
  const float dt = 1 / static_cast<float>(tick_rate);
  const Vec3 step = entity.position - position_;
  const Vec3 last_motion = velocity_ + drift_.newest();
  const float speed =
      std::sqrt(std::max({dot(entity.velocity, entity.velocity), dot(velocity_, velocity_),
                          dot(last_motion, last_motion)}));
  const bool teleported = is_teleport(step, speed, ticks * dt);
  if (ticks > 0) {
    const float per_second = 1 / (ticks * dt);
    const Vec3 acceleration = (entity.velocity - velocity_) * per_second;
    const Vec3 mean_velocity = entity.velocity - acceleration * ((ticks - 1) * dt / 2);
    acceleration_.add(acceleration);
    drift_.add(step * per_second - mean_velocity);
  }
  position_ = entity.position;
  velocity_ = entity.velocity;
  return teleported;
}

bool EntityMotion::details_hold(const Entity& entity, Tick tick, const ShownKinds& kinds) const {
  const Tick since = tick - key_.tick;
  const Tick age = std::min<Tick>(key_.age + since, std::numeric_limits<std::int32_t>::max());
  if (entity.age != age || entity.maker != key_.maker || since > longest_keyframe) return false;
  for (const ShownWord& word : kinds.words(key_.kind)) {
    if (Words::of(entity.fields)[word.slot] != Words::of(key_.fields)[word.slot]) return false;
  }
  return true;
}

bool EntityMotion::course_holds(Tick tick, int tick_rate) const {
  const auto since = static_cast<double>(tick - key_.tick);
  return closer_than(position_after(key_, since, tick_rate), position_, position_tolerance) &&
         closer_than(velocity_after(key_, since, tick_rate), velocity_, velocity_tolerance);
}

void EntityMotion::make_keyframe(const Entity& entity, const ShownKinds& kinds) {
  key_.id = entity.id;
  key_.kind = entity.kind;
  key_.maker = entity.maker;
  key_.tick = tick_;
  key_.age = entity.age;
  key_.position = rounded(entity.position, entity_position_unit);
  key_.velocity = rounded(entity.velocity, entity_velocity_unit);
  key_.acceleration = rounded(acceleration_.median(), entity_acceleration_unit);
  key_.drift = rounded(drift_.median(), entity_velocity_unit);
  for (const ShownWord& word : kinds.words(entity.kind))
    Words::of(key_.fields)[word.slot] = Words::of(entity.fields)[word.slot];
}

}  // namespace surefoot::detail
