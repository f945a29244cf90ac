#include <utility>

#include "shared/src/collision/body_table.hpp"
#include "shared/src/collision/level_checks.hpp"
#include "shared/src/collision/platform.hpp"
#include "shared/src/core/rotation.hpp"

namespace surefoot::detail {
namespace {

constexpr float max_body_size = 10'000;
constexpr Tick never = AddedBody().until;

PlacedBox box_of(const BodyDef& def) { return {{def.center, def.yaw}, def.size * 0.5F}; }

Bounds body_bounds(const BodyDef& def) {
  const Rotation turn = rotation(def.yaw);
  const float sin = std::abs(turn.sin);
  const float cos = std::abs(turn.cos);
  const Vec3 size{def.size.x * cos + def.size.z * sin, def.size.y,
                  def.size.z * cos + def.size.x * sin};
  return Bounds{def.center, def.center}.grown(size * 0.5F);
}

Status invalid(const std::string& what) {
  return Status::error(StatusCode::invalid_argument, "the body" + what);
}

Status too_many() {
  return Status::error(StatusCode::limit,
                       "there are " + std::to_string(max_bodies) +
                           " bodies already, which is the limit; remove some first");
}

}  // namespace

Status check_body(const BodyDef& def) {
  if (!within(def.center, level_range)) return invalid(std::string("'s centre") + out_of_range);
  if (!is_size(def.size) || !within(def.size, max_body_size)) {
    return invalid(" needs a size above 0 and up to 10 km on each axis");
  }
  if (!(std::abs(def.yaw) <= 360)) return invalid(" needs a yaw from -360 to 360");
  if (static_cast<std::uint32_t>(def.surface) > std::numeric_limits<std::uint16_t>::max()) {
    return invalid(" needs a surface from 0 to 65535");
  }
  return {};
}

Result<BodyId> BodyTable::add(const BodyDef& def, Tick from) {
  if (next_id_ > std::numeric_limits<std::int32_t>::max()) {
    return Status::error(StatusCode::limit, "the match has used every id for a body");
  }
  if (bodies_.size() >= max_bodies) return too_many();
  const auto id = static_cast<BodyId>(next_id_);
  if (Status status = put({id, def, from}); !status) return status;
  return id;
}

Status BodyTable::put(const AddedBody& body) {
  if (Status status = check_body(body.def); !status) return status;
  if (body.id < first_added_body) return invalid(" has the id of a platform");
  erase(body.id);
  if (bodies_.size() == max_held_bodies) return too_many();
  const auto index = static_cast<std::uint32_t>(bodies_.size());
  bodies_.push_back(body);
  index_of_.emplace(body.id, index);
  grid_.insert(index, body_bounds(body.def));
  next_id_ = std::max(next_id_, static_cast<std::int64_t>(body.id) + 1);
  first_removal_ = std::min(first_removal_, body.until);
  ++revision_;
  return {};
}

void BodyTable::erase(BodyId id) {
  const auto found = index_of_.find(id);
  if (found == index_of_.end()) return;
  const std::uint32_t index = found->second;
  const auto last = static_cast<std::uint32_t>(bodies_.size() - 1);
  index_of_.erase(found);
  grid_.erase(index);
  if (index != last) {
    grid_.erase(last);
    bodies_[index] = bodies_[last];
    grid_.insert(index, body_bounds(bodies_[index].def));
    index_of_[bodies_[index].id] = index;
  }
  bodies_.pop_back();
}

void BodyTable::forget_before(Tick tick) {
  // A step looks one tick back, to notice that a body has just gone.
  if (first_removal_ >= tick) return;
  first_removal_ = never;
  for (std::size_t i = bodies_.size(); i-- > 0;) {
    if (bodies_[i].until < tick) {
      erase(bodies_[i].id);
    } else {
      first_removal_ = std::min(first_removal_, bodies_[i].until);
    }
  }
}

void BodyTable::clear() {
  bodies_.clear();
  index_of_.clear();
  grid_ = {};
  first_removal_ = never;
  ++revision_;
}

const AddedBody* BodyTable::find(BodyId id) const {
  const auto found = index_of_.find(id);
  return found == index_of_.end() ? nullptr : &bodies_[found->second];
}

bool BodyTable::any_near(const Bounds& bounds, Tick tick) const {
  bool found = false;
  grid_.for_each(bounds, [&](std::uint32_t index) {
    found = found || (tick >= bodies_[index].from && tick <= bodies_[index].until);
  });
  return found;
}

bool BodyTable::sweep(Tick tick, const Sweep& sweep, bool found, Hit& hit) const {
  grid_.for_each_along(sweep, [&](std::uint32_t index) {
    const AddedBody& body = bodies_[index];
    Hit other;
    if (!body.stands_at(tick) || body.id == sweep.ignore) return;
    if (!sweep_box(box_of(body.def), sweep, other)) return;
    if (found && std::pair{other.fraction, body.id} >= std::pair{hit.fraction, hit.body}) return;
    hit = other;
    hit.body = body.id;
    hit.surface = body.def.surface;
    found = true;
  });
  return found;
}

bool BodyTable::overlap(Tick tick, const Capsule& capsule, bool found, Overlap& overlap) const {
  grid_.for_each(bounds_of(capsule), [&](std::uint32_t index) {
    const AddedBody& body = bodies_[index];
    Overlap other;
    if (!body.stands_at(tick) || !overlap_box(box_of(body.def), capsule, other)) return;
    if (found && std::pair{-other.depth, body.id} >= std::pair{-overlap.depth, overlap.body})
      return;
    overlap = {other.normal, other.depth, body.id};
    found = true;
  });
  return found;
}

}  // namespace surefoot::detail

namespace surefoot {

Bodies::Bodies() : table_(std::make_unique<detail::BodyTable>()) {}

Bodies::Bodies(const Bodies& other) : table_(std::make_unique<detail::BodyTable>(*other.table_)) {}

Bodies& Bodies::operator=(const Bodies& other) {
  if (this != &other) *table_ = *other.table_;
  return *this;
}

Bodies::~Bodies() = default;

Result<BodyId> Bodies::add(const BodyDef& def, Tick from) { return table_->add(def, from); }

Status Bodies::remove(BodyId id, Tick tick) {
  const AddedBody* body = find(id);
  if (body == nullptr || body->until != detail::never) {
    return Status::error(StatusCode::not_found, "there is no body " +
                                                    std::to_string(static_cast<std::int32_t>(id)) +
                                                    ", or it has been removed already");
  }
  return table_->put({id, body->def, body->from, tick});
}

void Bodies::forget_before(Tick tick) { table_->forget_before(tick); }

const AddedBody* Bodies::find(BodyId id) const { return table_->find(id); }

std::span<const AddedBody> Bodies::all() const { return table_->all(); }

}  // namespace surefoot
