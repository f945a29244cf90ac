#include "client/src/session/keyframed_entity.hpp"

#include <limits>

#include "shared/src/sim/shown_fields.hpp"

namespace surefoot::detail {
namespace {

/// One that has just come into view may have no keyframe as old as the drawn time.
constexpr float seconds_guessed_back = 0.25F;
/// A keyframe that comes too late moves the entity over this long.
constexpr float entity_easing_seconds = 0.1F;
/// It is eased only if it could have strayed so far in this long.
constexpr float longest_straying = 0.5F;

double ticks_since(const Keyframe& key, std::int64_t time) {
  return static_cast<double>(time - key.tick * subticks) / subticks;
}

float speed_of(const Keyframe& key) {
  return length(unrounded(key.velocity, entity_velocity_unit) +
                unrounded(key.drift, entity_velocity_unit));
}

}  // namespace

void KeyframedEntity::erase(std::size_t index) {
  std::shift_left(keys_.begin() + static_cast<std::ptrdiff_t>(index),
                  keys_.begin() + static_cast<std::ptrdiff_t>(count_), 1);
  --count_;
}

void KeyframedEntity::add(const Keyframe& key, bool newest, std::int64_t time) {
  std::size_t place = 0;
  while (place < count_ && keys_[place].tick < key.tick) ++place;
  const bool repeated = place < count_ && keys_[place].tick == key.tick;
  if (repeated ? !newest || keys_[place] == key : !newest && count_ == keys_.size()) return;

  const std::optional<Vec3> before =
      visible(time) ? std::optional(position(time, blend_at(time)) + offset(time)) : std::nullopt;
  const float speed_before = speed_of(keys_[0]);
  if (newest) count_ = place;
  if (count_ == keys_.size()) {
    erase(1);
    --place;
  }
  std::shift_right(keys_.begin() + static_cast<std::ptrdiff_t>(place),
                   keys_.begin() + static_cast<std::ptrdiff_t>(++count_), 1);
  keys_[place] = key;
  advance(time);

  if (!before) return;
  const Vec3 now = position(time, blend_at(time));
  if (*before == now + offset(time)) return;
  const float speed = std::max(speed_before, speed_of(key));
  const bool teleported =
      key.blend_ticks == 0 || is_teleport(*before - now, speed, longest_straying);
  ease_from(teleported ? now : *before, time);
}

bool KeyframedEntity::advance(std::int64_t time) {
  while (count_ > 1 && keys_[1].tick * subticks <= time) erase(0);
  return !end_ || time < *end_ * subticks;
}

void KeyframedEntity::ease_from(Vec3 drawn, std::int64_t time) {
  offset_ = drawn - position(time, blend_at(time));
  eased_from_ = time;
}

Vec3 KeyframedEntity::offset(std::int64_t time) const {
  const float length = entity_easing_seconds * static_cast<float>(tick_rate_ * subticks);
  return offset_ * std::max(0.0F, 1 - static_cast<float>(time - eased_from_) / length);
}

bool KeyframedEntity::visible(std::int64_t time) const {
  const Keyframe& key = keys_[0];
  const auto longest =
      static_cast<std::int32_t>(seconds_guessed_back * static_cast<float>(tick_rate_));
  // It is of age 1 after the tick that spawned it.
  const Tick back = key.blend_ticks == 0 ? 0 : std::clamp(key.age - 1, 0, longest);
  return time >= (key.tick - back) * subticks && (!end_ || time < *end_ * subticks);
}

std::int32_t KeyframedEntity::age(std::int64_t time) const {
  const Tick age = keys_[0].age + floor_divide(time, subticks) - keys_[0].tick;
  return static_cast<std::int32_t>(
      std::clamp<Tick>(age, 0, std::numeric_limits<std::int32_t>::max()));
}

KeyframedEntity::Blend KeyframedEntity::blend_at(std::int64_t time) const {
  if (count_ == 1) return {};
  const Keyframe& from = keys_[0];
  const Keyframe& to = keys_[1];
  const Tick start = std::max(from.tick, to.tick - to.blend_ticks);
  if (time <= start * subticks || start >= to.tick) return {};
  // The keyframe that told of a teleport may be among those that never came.
  const auto ticks = static_cast<float>(to.tick - start);
  if (is_teleport(position_after(to, 0, tick_rate_) -
                      position_after(from, ticks_since(from, start * subticks), tick_rate_),
                  std::max(speed_of(from), speed_of(to)), ticks / static_cast<float>(tick_rate_))) {
    return {};
  }
  return {start, static_cast<float>(time - start * subticks) / (ticks * subticks)};
}

Vec3 KeyframedEntity::position(std::int64_t time, Blend blend) const {
  const Keyframe& from = keys_[0];
  if (blend.share == 0) return position_after(from, ticks_since(from, time), tick_rate_);
  const Vec3 start = position_after(from, ticks_since(from, blend.start * subticks), tick_rate_);
  return start + (position_after(keys_[1], 0, tick_rate_) - start) * blend.share;
}

void KeyframedEntity::draw(const ShownKinds& kinds, std::int64_t time, Entity& entity) const {
  const Keyframe& key = keys_[0];
  const Blend blend = blend_at(time);
  entity = {.id = key.id,
            .kind = key.kind,
            .maker = key.maker,
            .position = position(time, blend) + offset(time),
            .velocity = velocity_after(key, ticks_since(key, time), tick_rate_),
            .age = age(time),
            .fields = key.fields};
  if (blend.share == 0) return;
  entity.velocity += (velocity_after(keys_[1], 0, tick_rate_) - entity.velocity) * blend.share;
  for (const ShownWord& word : kinds.words(key.kind)) {
    std::uint32_t& value = Words::of(entity.fields)[word.slot];
    if (word.blended) value = blend_word(value, Words::of(keys_[1].fields)[word.slot], blend.share);
  }
}

}  // namespace surefoot::detail
