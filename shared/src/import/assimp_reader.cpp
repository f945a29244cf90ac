#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "shared/src/files/files.hpp"
#include "shared/src/import/polygon.hpp"
#include "shared/src/import/reader.hpp"

namespace surefoot::detail {
namespace {

void append_faces(const aiMesh& mesh, std::vector<Triangle>& triangles) {
  triangles.reserve(triangles.size() + mesh.mNumFaces);
  std::vector<Vec3> corners;
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    corners.clear();
    for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
      if (index >= mesh.mNumVertices) throw BadMesh("a face names a vertex that does not exist");
      const aiVector3D& at = mesh.mVertices[index];
      corners.push_back({at.x, at.y, at.z});
    }
    triangulate(corners, triangles);
  }
}

}  // namespace

std::vector<std::vector<Triangle>> read_with_assimp(Name bytes, const char* extension) {
  Assimp::Importer importer;
  // No post-processing: Assimp's triangulation fills the holes of some concave polygons, and its
  // arithmetic differs between builds, which would change the level's hash.
  const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    throw BadMesh("the geometry cannot be decoded: " + printable(importer.GetErrorString()));
  }
  std::vector<std::vector<Triangle>> parts;
  for (const aiNode* node :
       std::span(scene->mRootNode->mChildren, scene->mRootNode->mNumChildren)) {
    auto& triangles = parts.emplace_back();
    for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
      append_faces(*scene->mMeshes[mesh], triangles);
    }
  }
  return parts;
}

}  // namespace surefoot::detail
