#include "shared/src/collision/mesh.hpp"

#include <utility>

#include "shared/src/collision/places.hpp"
#include "shared/src/core/rotation.hpp"

namespace surefoot::detail {
namespace {

// A long sweep searches the tree piece by piece, nearest first, and stops at its first hit.
constexpr float piece_length = 4;
constexpr float max_pieces = 1024;
// Two touches whose normals agree this well, and that lie this close, are one contact.
constexpr float same_normal = 0.9999F;
constexpr float same_height = 0.005F;
// Nothing that a query names is beyond this, m. It keeps squares finite.
constexpr float query_range = 1e7F;

bool is_sane(const Capsule& capsule, Vec3 delta) {
  const Vec3 feet = capsule.feet;
  const float sum = (std::abs(feet.x) + std::abs(feet.y)) + (std::abs(feet.z) + std::abs(delta.x)) +
                    (std::abs(delta.y) + std::abs(delta.z)) +
                    (std::abs(capsule.radius) + std::abs(capsule.height));
  return sum < query_range;
}

Vec3 normal_at(const Touches& touches, int lane) {
  return {touches.normal[0][lane], touches.normal[1][lane], touches.normal[2][lane]};
}

/// The touch with the least `sign * value`.
int extreme(const Batch& batch, const Touches& touches, float sign) {
  int best = touches.lanes[0];
  for (int i = 1; i < touches.count; ++i) {
    const int lane = touches.lanes[i];
    const float lead = sign * (touches.value[best] - touches.value[lane]);
    if (lead > 0 || (lead == 0 && batch.index[lane] < batch.index[best])) best = lane;
  }
  return best;
}

/// The side of a face that a contact is on. From above, an edge belongs to the upper side.
Vec3 face_normal_at(const Batch& batch, int lane, Vec3 contact_normal) {
  const auto* rows = &batch.rows[Batch::normal_row];
  const Vec3 normal{rows[0][lane], rows[1][lane], rows[2][lane]};
  if (normal == Vec3{}) return contact_normal;
  const bool by_height = contact_normal.y > 0 && std::abs(normal.y) > 0.01F;
  return (by_height ? normal.y : dot(normal, contact_normal)) < 0 ? Vec3{} - normal : normal;
}

SurfaceId surface_at(const Mesh& mesh, std::uint32_t face_index) {
  return mesh.face_surfaces.empty() ? SurfaceId{} : SurfaceId{mesh.face_surfaces[face_index]};
}

[[gnu::always_inline]] inline void read_first_hit(const Mesh& mesh, const Batch& batch,
                                                  const Touches& touches, const Sweep& sweep,
                                                  Hit& hit) {
  const int first = extreme(batch, touches, 1);
  hit.fraction = touches.value[first];
  hit.normal = normal_at(touches, first);
  hit.body = {};
  hit.surface = surface_at(mesh, batch.index[first]);
  hit.face_normal = face_normal_at(batch, first, hit.normal);
  float height = touches.height[first];
  if (touches.count > 1) {
    const float latest = hit.fraction + tie_distance / length(sweep.delta);
    const auto is_tied = [&](int lane) {
      return touches.value[lane] <= latest &&
             dot(normal_at(touches, lane), hit.normal) > same_normal;
    };
    const std::span lanes(touches.lanes, static_cast<std::size_t>(touches.count));
    // A wall touches the capsule all along a line. Its highest point tells the most.
    for (const int lane : lanes) {
      if (is_tied(lane)) height = std::max(height, touches.height[lane]);
    }
    int chosen = -1;
    for (const int lane : lanes) {
      if (!is_tied(lane) || touches.height[lane] < height - same_height) continue;
      const Vec3 face = face_normal_at(batch, lane, hit.normal);
      if (chosen < 0 || face.y > hit.face_normal.y ||
          (face.y == hit.face_normal.y && batch.index[lane] < batch.index[chosen])) {
        chosen = lane;
        hit.face_normal = face;
        hit.surface = surface_at(mesh, batch.index[lane]);
      }
    }
  }
  const float radius = sweep.capsule.radius;
  hit.point = sweep.delta * hit.fraction + Vec3{0, radius + height, 0} - hit.normal * radius;
}

bool cast_mesh_ray(const Mesh& mesh, Vec3 origin, Vec3 delta, Hit& hit) {
  std::uint32_t face_index = 0;
  if (!cast_ray(mesh.bvh, origin, delta, hit, face_index)) return false;
  hit.surface = surface_at(mesh, face_index);
  return true;
}

// A platform turns only about Y, so in its own frame a capsule is still upright. These two stay out
// of line, so that a level without such platforms does not pay for their stack.
[[gnu::noinline]] bool sweep_placed(const Mesh& mesh, const Placement& at, Sweep sweep, Hit& hit) {
  const Rotation turn = rotation(at.yaw);
  sweep.capsule.feet = turn.undo(sweep.capsule.feet - at.origin);
  sweep.delta = turn.undo(sweep.delta);
  MeshView view;
  const bool is_ray = sweep.capsule.radius == 0 && sweep.capsule.height == 0;
  if (!(is_ray ? cast_mesh_ray(mesh, sweep.capsule.feet, sweep.delta, hit)
               : view.sweep(mesh, {}, sweep, hit))) {
    return false;
  }
  for (Vec3* local : {&hit.point, &hit.normal, &hit.face_normal}) *local = turn.apply(*local);
  return true;
}

[[gnu::noinline]] bool overlap_placed(const Mesh& mesh, const Placement& at, Capsule capsule,
                                      Overlap& overlap) {
  const Rotation turn = rotation(at.yaw);
  capsule.feet = turn.undo(capsule.feet - at.origin);
  MeshView view;
  if (!view.overlap(mesh, {}, capsule, overlap)) return false;
  overlap.normal = turn.apply(overlap.normal);
  return true;
}

const PlatformShape& shape_of(const Mesh& mesh, BodyId platform) {
  return mesh.platform_shapes[static_cast<std::size_t>(platform) - 1];
}

/// Calls `visit` with each platform that is there and may meet the bounds.
template <class Visit>
void for_each_platform(const Mesh& mesh, const Moment& moment, const Bounds& bounds, Visit visit) {
  std::int32_t id = 0;
  for (const PlatformMotion& platform : mesh.platforms) {
    ++id;
    if (platform.reach().meets(bounds) && platform.present(moment)) {
      visit(platform.at(moment), BodyId{id});
    }
  }
}

bool sweep_platforms(const Mesh& mesh, const Moment& moment, const Sweep& sweep, bool found,
                     Hit& hit) {
  const Bounds bounds = bounds_of(sweep.capsule, sweep.delta);
  for_each_platform(mesh, moment, bounds, [&](const PlacedBox& box, BodyId body) {
    if (body == sweep.ignore) return;
    const PlatformShape& shape = shape_of(mesh, body);
    Hit other;
    if (!(shape.mesh ? sweep_placed(*shape.mesh, box.placement, sweep, other)
                     : sweep_box(box, sweep, other))) {
      return;
    }
    if (found && other.fraction >= hit.fraction) return;
    hit = other;
    hit.body = body;
    if (!shape.mesh) hit.surface = shape.surface;
    found = true;
  });
  return found;
}

const Mesh& as_mesh(const void* user) { return *static_cast<const Mesh*>(user); }

bool table_sweep(const void* user, const Moment& moment, const Sweep& sweep, Hit& hit) noexcept {
  MeshView view;
  return view.sweep(as_mesh(user), moment, sweep, hit);
}

bool table_overlap(const void* user, const Moment& moment, const Capsule& capsule,
                   Overlap& overlap) noexcept {
  MeshView view;
  return view.overlap(as_mesh(user), moment, capsule, overlap);
}

bool table_ray(const void* user, const Moment& moment, Vec3 origin, Vec3 delta, Hit& hit) noexcept {
  const Sweep line{{origin, 0, 0}, delta};
  if (!is_sane(line.capsule, delta)) return false;
  const bool found = cast_mesh_ray(as_mesh(user), origin, delta, hit);
  return sweep_platforms(as_mesh(user), moment, line, found, hit);
}

bool table_water(const void* user, const Moment&, Vec3 point, float& surface_y) noexcept {
  const std::vector<Bounds>& water = as_mesh(user).water;
  bool found = false;
  // Boxes are in order of their tops, so one pass climbs through a stack of them.
  for (const Bounds& box : water) {
    if (!box.holds({point, point})) continue;
    point.y = surface_y = box.high.y;
    found = true;
  }
  return found;
}

bool table_place(const void* user, const Moment& moment, BodyId body,
                 Placement& placement) noexcept {
  const std::vector<PlatformMotion>& platforms = as_mesh(user).platforms;
  const std::size_t index = static_cast<std::size_t>(body) - 1;
  if (index >= platforms.size()) return false;
  placement = platforms[index].at(moment).placement;
  return true;
}

const SurfaceInfo* table_surface(const void* user, SurfaceId id) noexcept {
  return as_mesh(user).places->surface(id);
}

const VolumeInfo* table_volume(const void* user, VolumeId id) noexcept {
  return as_mesh(user).places->volume(id);
}

std::size_t table_crossings(const void* user, const Moment&, const Sweep& sweep,
                            std::span<Crossing> out) noexcept {
  return as_mesh(user).places->crossings(sweep, out);
}

}  // namespace

Collision collision_of(const Mesh& mesh) {
  Collision table{&mesh, table_sweep, table_overlap, table_ray, table_water, table_place};
  // A step skips what a table leaves out.
  if (mesh.places && mesh.places->surface(SurfaceId{1}) != nullptr) table.surface = table_surface;
  if (mesh.places && mesh.places->volume(VolumeId{1}) != nullptr) {
    table.volume = table_volume;
    table.crossings = table_crossings;
  }
  return table;
}

const Mesh* mesh_of(const Collision& collision) {
  const bool ours = collision.sweep == table_sweep && collision.overlap == table_overlap;
  return ours ? &as_mesh(collision.user) : nullptr;
}

bool MeshView::cover(const Mesh& mesh, const Bounds& bounds) {
  if (covered_.holds(bounds)) return true;
  if (crowded_) return false;
  Search search({bounds.low + margins_.low, bounds.high + margins_.high});
  mesh.kernels->gather(mesh.bvh, search, batch_);
  crowded_ = !search.done();
  covered_ = crowded_ ? Bounds{} : search.bounds;
  return !crowded_;
}

template <class Visit>
void MeshView::for_each_batch(const Mesh& mesh, const Bounds& bounds, Visit visit) {
  if (cover(mesh, bounds)) return visit();
  for (Search search(bounds); !search.done();) {
    mesh.kernels->gather(mesh.bvh, search, batch_);
    visit();
  }
}

bool MeshView::sweep_faces(const Mesh& mesh, const Sweep& sweep, Hit& hit) {
  bool found = false;
  const auto test_batch = [&] {
    Touches touches;
    mesh.kernels->sweep(batch_, sweep, touches);
    if (touches.count == 0) return;
    if (!std::exchange(found, true)) return read_first_hit(mesh, batch_, touches, sweep, hit);
    Hit other;
    read_first_hit(mesh, batch_, touches, sweep, other);
    // The faces of one edge may come in different batches.
    const bool one_contact = length(other.point - hit.point) < same_height;
    const Hit upper = other.face_normal.y > hit.face_normal.y ? other : hit;
    if (other.fraction < hit.fraction) hit = other;
    if (!one_contact) return;
    hit.face_normal = upper.face_normal;
    hit.surface = upper.surface;
  };

  const float square = dot(sweep.delta, sweep.delta);
  if (square < 1e-20F) return false;
  if (square <= piece_length * piece_length) {
    for_each_batch(mesh, bounds_of(sweep.capsule, sweep.delta), test_batch);
    return found;
  }
  const int pieces = static_cast<int>(std::min(std::sqrt(square) / piece_length + 1, max_pieces));
  const float share = 1 / static_cast<float>(pieces);
  for (int piece = 0; piece < pieces; ++piece) {
    const float start = share * static_cast<float>(piece);
    if (found && hit.fraction < start) break;
    Capsule capsule = sweep.capsule;
    capsule.feet += sweep.delta * start;
    for_each_batch(mesh, bounds_of(capsule, sweep.delta * share), test_batch);
  }
  return found;
}

// Inlining the whole path keeps its small structs in registers.
[[gnu::flatten]] bool MeshView::sweep(const Mesh& mesh, const Moment& moment, const Sweep& sweep,
                                      Hit& hit) {
  if (!is_sane(sweep.capsule, sweep.delta)) return false;
  const bool found = sweep_faces(mesh, sweep, hit);
  if (mesh.platforms.empty() || no_platforms_.holds(bounds_of(sweep.capsule, sweep.delta)))
    return found;
  return sweep_platforms(mesh, moment, sweep, found, hit);
}

bool MeshView::overlap(const Mesh& mesh, const Moment& moment, const Capsule& capsule,
                       Overlap& overlap) {
  if (!is_sane(capsule, {})) return false;
  const Bounds bounds = bounds_of(capsule);
  Overlap deepest;
  for_each_batch(mesh, bounds, [&] {
    Touches touches;
    mesh.kernels->overlap(batch_, capsule, touches);
    if (touches.count == 0) return;
    const int lane = extreme(batch_, touches, -1);
    if (touches.value[lane] > deepest.depth)
      deepest = {normal_at(touches, lane), touches.value[lane]};
  });
  for_each_platform(mesh, moment, bounds, [&](const PlacedBox& box, BodyId body) {
    Overlap other;
    const Mesh* own = shape_of(mesh, body).mesh.get();
    const bool inside = own != nullptr ? overlap_placed(*own, box.placement, capsule, other)
                                       : overlap_box(box, capsule, other);
    if (inside && other.depth > deepest.depth) {
      deepest = {other.normal, other.depth, body};
    }
  });
  if (deepest.depth > 0) overlap = deepest;
  return deepest.depth > 0;
}

}  // namespace surefoot::detail
