#include "shared/src/import/gltf_primitive.hpp"

namespace surefoot::detail {
namespace {

// The values of "mode" that make faces.
constexpr std::size_t triangle_list = 4;
constexpr std::size_t triangle_strip = 5;
constexpr std::size_t triangle_fan = 6;

}  // namespace

Primitive::Primitive(GltfFile& file, const Json& primitive)
    : mode_(member(primitive, "mode", triangle_list)) {
  if (mode_ < triangle_list || mode_ > triangle_fan) return;
  if (!primitive.at("attributes").contains("POSITION")) return;
  const std::size_t positions = member(primitive["attributes"], "POSITION");

  if (const Json* draco = extension(primitive, "KHR_draco_mesh_compression")) {
    unpacked_ = decode_draco(file.view(member(*draco, "bufferView")),
                             member(draco->at("attributes"), "POSITION"),
                             file.item("accessors", positions).value("normalized", false));
    triangle_count_ = unpacked_.size();
    return;
  }
  const std::size_t indices = member(primitive, "indices", positions);
  const std::size_t corners = member(file.item("accessors", indices), "count");
  if (corners < 3) return;
  if (mode_ == triangle_list && corners % 3 != 0) throw BadMesh("it ends in part of a triangle");
  positions_.emplace(file, positions, 3);
  if (primitive.contains("indices")) indices_.emplace(file, indices, 1);
  triangle_count_ = mode_ == triangle_list ? corners / 3 : corners - 2;
}

Triangle Primitive::assemble(std::size_t index) const {
  if (!positions_) return unpacked_[index];
  const Accessor& positions = *positions_;
  const Accessor* const indices = indices_ ? &*indices_ : nullptr;
  const auto corner = [&](std::size_t place) {
    const auto vertex = indices != nullptr ? static_cast<std::size_t>(indices->at(place)) : place;
    if (vertex >= positions.size()) throw BadMesh("an index names a vertex that does not exist");
    const auto along = [&](int axis) { return static_cast<float>(positions.at(vertex, axis)); };
    return Vec3{along(0), along(1), along(2)};
  };
  if (mode_ == triangle_list) {
    return {corner(3 * index), corner(3 * index + 1), corner(3 * index + 2)};
  }
  if (mode_ == triangle_strip) {
    const std::size_t odd = index % 2;  // swapped, so that all face the same way
    return {corner(index + odd), corner(index + 1 - odd), corner(index + 2)};
  }
  return {corner(0), corner(index + 1), corner(index + 2)};
}

Triangle Primitive::triangle(std::size_t index) const {
  const Triangle made = assemble(index);
  if (made.a * 0 + made.b * 0 + made.c * 0 != Vec3{}) throw BadMesh("a vertex is NaN or infinite");
  return made;
}

}  // namespace surefoot::detail
