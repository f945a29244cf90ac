#include <draco/compression/decode.h>

#include "shared/src/files/files.hpp"
#include "shared/src/import/gltf.hpp"

namespace surefoot::detail {

std::vector<Triangle> decode_draco(Name bytes, std::size_t position_id, bool normalized) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    throw BadMesh("its Draco data is damaged: " + printable(decoded.status().error_msg_string()));
  }
  const std::unique_ptr<draco::Mesh> mesh = std::move(decoded).value();
  const int id = mesh->GetAttributeIdByUniqueId(static_cast<std::uint32_t>(position_id));
  if (id < 0) throw BadMesh("its Draco data has no positions");
  if (mesh->num_faces() > max_triangles) throw too_many_triangles();
  draco::PointAttribute& positions = *mesh->attribute(id);
  positions.set_normalized(normalized);

  const auto corner = [&](draco::PointIndex point) {
    std::array<float, 3> at{};
    if (point.value() >= mesh->num_points() ||
        !positions.ConvertValue(positions.mapped_index(point), 3, at.data())) {
      throw BadMesh("an index names a vertex that does not exist");
    }
    return Vec3{at[0], at[1], at[2]};
  };
  std::vector<Triangle> triangles;
  triangles.reserve(mesh->num_faces());
  for (draco::FaceIndex i(0); i < mesh->num_faces(); ++i) {
    const draco::Mesh::Face& face = mesh->face(i);
    triangles.push_back({corner(face[0]), corner(face[1]), corner(face[2])});
  }
  return triangles;
}

}  // namespace surefoot::detail
