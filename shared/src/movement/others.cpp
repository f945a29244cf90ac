#include "shared/src/movement/others.hpp"

#include <algorithm>
#include <utility>

#include "shared/src/movement/level_ray.hpp"

namespace surefoot {

Vec3 nearest_point(const Capsule& capsule, Vec3 point) {
  const Vec3 axis = detail::nearest_on_axis(capsule, point);
  const float distance = length(point - axis);
  return distance <= capsule.radius ? point : axis + (point - axis) * (capsule.radius / distance);
}

namespace detail {

Query::Query(Vec3 origin, Vec3 delta, float radius)
    : origin_(origin),
      direction_(normalized(delta)),
      length_(direction_ == Vec3{} ? 0 : length(delta)),
      radius_(radius),
      bounds_(bounds_of({origin - up * radius, radius, 2 * radius}, delta)) {}

float Query::distance_to(const Capsule& capsule) const {
  if (!bounds_.meets(bounds_of(capsule))) return infinity;
  if (!moves()) {
    const float distance = length(nearest_point(capsule, origin_) - origin_);
    return distance <= radius_ ? distance : infinity;
  }
  const Capsule grown{capsule.feet - up * radius_, capsule.radius + radius_,
                      capsule.height + 2 * radius_};
  // A ball that starts in a capsule is let out of it, or nothing could bounce off one.
  const float distance = enter_capsule(grown, origin_, direction_);
  if (distance == 0 && radius_ > 0 &&
      dot(direction_, origin_ - nearest_on_axis(capsule, origin_)) > 0)
    return infinity;
  return distance <= length_ ? std::max(distance, 0.0F) / length_ : infinity;
}

std::span<const Seen> Others::ask(const Query& query) {
  std::vector<Seen>& found = query.moves() ? in_the_way_ : around_;
  found.clear();
  find(query, found);
  // The lower id wins a tie, so that the order of finding cannot matter.
  std::ranges::sort(found, {}, [&](const Seen& other) {
    return std::pair(query.distance_to(other.capsule), other.character);
  });
  const std::span<const Seen> answer =
      std::span(found).first(query.moves() ? std::min<std::size_t>(found.size(), 1) : found.size());
  if (log_ != nullptr) log_->add(answer);
  return answer;
}

void RepeatedOthers::find(const Query& query, std::vector<Seen>& found) {
  if (answers_ == nullptr || next_ == answers_->size()) return;
  // Hooks that have changed since may ask something else.
  for (const Seen& other : (*answers_)[next_++]) {
    if (query.reaches(other.capsule)) found.push_back(other);
  }
}

}  // namespace detail
}  // namespace surefoot
