// One primitive of a glTF mesh, as triangles in the mesh's own space.
#pragma once

#include <optional>
#include <vector>

#include "shared/src/import/gltf_accessor.hpp"

namespace surefoot::detail {

class Primitive {
 public:
  /// Only Draco's triangles are made here, so a file with too many can be refused first. Points and
  /// lines give none. `file` must outlive it.
  Primitive(GltfFile& file, const Json& primitive);

  std::size_t triangle_count() const { return triangle_count_; }
  /// Refuses a corner that does not exist or is not finite.
  Triangle triangle(std::size_t index) const;

 private:
  Triangle assemble(std::size_t index) const;

  std::size_t mode_;
  std::size_t triangle_count_ = 0;
  std::optional<Accessor> positions_;  // absent if the triangles are in `unpacked_`
  std::optional<Accessor> indices_;
  std::vector<Triangle> unpacked_;
};

}  // namespace surefoot::detail
