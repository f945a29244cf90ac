// The built-in collision, and a view of it that remembers the faces near one character.
#pragma once

#include <memory>

#include "shared/src/collision/kernels.hpp"
#include "shared/src/collision/platform.hpp"

namespace surefoot::detail {

class Places;
struct Mesh;

/// A platform is a box of one surface, or a mesh of its own.
struct PlatformShape {
  SurfaceId surface{};
  std::shared_ptr<const Mesh> mesh;
};

struct Mesh {
  Bvh bvh;
  std::vector<PlatformMotion> platforms;
  std::vector<Bounds> water;
  const Kernels* kernels = nullptr;
  std::vector<std::uint16_t> face_surfaces;    // by `Face::index`; empty if none has one
  std::vector<PlatformShape> platform_shapes;  // one for each of `platforms`
  std::shared_ptr<const Places> places;        // null if there are no surfaces or volumes
};

Collision collision_of(const Mesh& mesh);
/// The mesh behind a table, or null if a game supplied any of its shapes.
const Mesh* mesh_of(const Collision& collision);

/// Answers as the mesh's table does, to the bit, but searches the tree once for many queries.
class MeshView {
 public:
  /// Each search of the tree takes in this much more to the sides, below and above, m.
  void set_margins(float side, float below, float above) {
    margins_ = {{-side, -below, -side}, {side, above, side}};
  }
  /// A hint: no platform ever comes within these bounds.
  void note_no_platforms(const Bounds& bounds) { no_platforms_ = bounds; }
  bool sweep(const Mesh& mesh, const Moment& moment, const Sweep& sweep, Hit& hit);
  bool overlap(const Mesh& mesh, const Moment& moment, const Capsule& capsule, Overlap& overlap);

 private:
  bool cover(const Mesh& mesh, const Bounds& bounds);
  template <class Visit>
  void for_each_batch(const Mesh& mesh, const Bounds& bounds, Visit visit);
  bool sweep_faces(const Mesh& mesh, const Sweep& sweep, Hit& hit);

  Bounds covered_;  // `batch_` holds every face that meets it
  Bounds margins_{{}, {}};
  Bounds no_platforms_;
  bool crowded_ = false;
  Batch batch_;
};

/// About 32 places on the main stretch of open, connected floor. Never empty.
std::vector<Spawn> find_spawns(const Mesh& mesh, const Bounds& bounds);

}  // namespace surefoot::detail
