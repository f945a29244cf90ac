// One entity that the server sends: the keyframes that are yet to be drawn, and how to draw them.
#pragma once

#include <optional>

#include "shared/src/sim/keyframe.hpp"
#include "shared/src/sim/timeline.hpp"

namespace surefoot::detail {

/// Times are in subticks, and do not go backwards from call to call.
class KeyframedEntity {
 public:
  KeyframedEntity(const Keyframe& key, int tick_rate) : tick_rate_(tick_rate), keys_{key} {}

  EntityId id() const { return keys_[0].id; }
  KindId kind() const { return keys_[0].kind; }
  /// Takes a keyframe at the drawn `time`. One that is not the `newest` to be sent only fills a
  /// gap.
  void add(const Keyframe& key, bool newest, std::int64_t time);
  /// The first tick without it, if that is known.
  void set_end(std::optional<Tick> end) { end_ = end; }
  /// Forgets the keyframes that this time has passed. False if it has passed the end.
  bool advance(std::int64_t time);
  /// It was drawn at this place until now, and should close the gap gradually.
  void ease_from(Vec3 drawn, std::int64_t time);

  bool visible(std::int64_t time) const;
  std::int32_t age(std::int64_t time) const;
  void draw(const ShownKinds& kinds, std::int64_t time, Entity& entity) const;

 private:
  /// How far the first keyframe has given way to the second, and from which tick.
  struct Blend {
    Tick start = 0;
    float share = 0;
  };

  Blend blend_at(std::int64_t time) const;
  Vec3 position(std::int64_t time, Blend blend) const;
  Vec3 offset(std::int64_t time) const;
  void erase(std::size_t index);

  int tick_rate_;
  std::optional<Tick> end_;
  Vec3 offset_;
  std::int64_t eased_from_ = 0;
  std::size_t count_ = 1;
  std::array<Keyframe, 8> keys_;  // oldest first
};

}  // namespace surefoot::detail
