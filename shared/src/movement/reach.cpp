#include "shared/src/movement/reach.hpp"

#include "shared/src/movement/level_ray.hpp"
#include "shared/src/movement/mover.hpp"
#include "shared/src/movement/others.hpp"

namespace surefoot::detail {
namespace {

constexpr float largest_ball = 10;

}  // namespace

std::span<const Seen> Reach::others_within(Vec3 point, float radius) const {
  if (others_ == nullptr || !within(point, world_range) || !(radius >= 0)) return {};
  return others_->ask({point, {}, std::min(radius, 4 * world_range)});
}

std::optional<Impact> Reach::trace_level(const Cast& cast, Vec3& end) const {
  Hit hit;
  Vec3 start = cast.origin;
  if (cast.radius == 0) {
    if (!cast_level_ray(world_, tick_, start, cast.delta, hit)) return std::nullopt;
    end = cast.origin + cast.delta * hit.fraction;
    return Impact{hit.fraction, end, hit.normal, nullptr, hit.body, hit.surface};
  }
  start -= up * cast.radius;
  Body body(world_.level->collision, {tick_, world_.tick_rate, world_.state}, world_.bodies);
  body.capsule = {start, cast.radius, 2 * cast.radius};
  if (!body.sweep({body.capsule, cast.delta}, hit)) return std::nullopt;
  end = cast.origin + cast.delta * body.stop_at(hit, cast.delta).share;
  return Impact{hit.fraction, start + hit.point, hit.normal, nullptr, hit.body, hit.surface};
}

std::optional<Impact> Reach::move(Cast cast, Vec3& end) const {
  end = cast.origin + cast.delta;
  if (!within(cast.origin, world_range) || !within(cast.delta, 4 * world_range) ||
      is_negligible(cast.delta)) {
    return std::nullopt;
  }
  cast.radius = bounded(cast.radius, 0, largest_ball);
  const std::optional<Impact> in_level = trace_level(cast, end);
  if (cast.against == Against::level || others_ == nullptr) return in_level;

  const Query query(cast.origin, cast.delta, cast.radius);
  const std::span<const Seen> others = others_->ask(query);
  if (others.empty()) return in_level;
  const Seen& other = others.front();
  const float fraction = query.distance_to(other.capsule);
  if (in_level && in_level->fraction < fraction) return in_level;
  end = cast.origin + cast.delta * fraction;
  Vec3 normal = normalized(end - nearest_on_axis(other.capsule, end));
  if (normal == Vec3{}) normal = -normalized(cast.delta);
  return Impact{fraction, nearest_point(other.capsule, end), normal, &other};
}

bool Reach::apply(const AppliedEffect& hit) const {
  const RuleTables::EffectKind* kind = RuleTables::of(*world_.rules).find(hit.effect.kind);
  if (kind == nullptr || hit.effect.kind == effect::retune ||
      hit.effect.payload.bytes().size() != kind->payload_size) {
    return false;
  }
  if (outputs_ != nullptr && outputs_->hit_count < max_move_hits)
    outputs_->hits[outputs_->hit_count++] = hit;
  return true;
}

void Reach::emit(const EntityEvent& event) const {
  if (outputs_ != nullptr && outputs_->event_count < max_entity_events &&
      !world_.rules->name(event.event.id).empty() && within(event.position, world_range)) {
    outputs_->events[outputs_->event_count++] = event;
  }
}

}  // namespace surefoot::detail
