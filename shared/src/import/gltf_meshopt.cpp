// meshoptimizer is safe with any bytes but trusts the sizes that it is given, so they are checked.
#include <meshoptimizer.h>

#include "shared/src/files/files.hpp"
#include "shared/src/import/gltf.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t max_vertex_size = 256;
// No encoding packs tighter, so a few bytes cannot ask for a great deal of memory.
constexpr std::size_t max_ratio = 1024;

BadMesh unusable(const char* key, const std::string& value, std::size_t stride) {
  return BadMesh("its meshopt data cannot have the " + std::string(key) + " \"" +
                 printable(value, 40) + "\" with a byteStride of " + std::to_string(stride));
}

auto decoder_for(const std::string& mode, std::size_t count, std::size_t stride) {
  if (mode == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 && stride <= max_vertex_size) {
    return &meshopt_decodeVertexBuffer;
  }
  using Decoder = decltype(&meshopt_decodeVertexBuffer);
  if (mode == "INDICES" && (stride == 2 || stride == 4))
    return Decoder{meshopt_decodeIndexSequence};
  if (mode != "TRIANGLES" || (stride != 2 && stride != 4)) throw unusable("mode", mode, stride);
  if (count % 3 != 0) throw BadMesh("its meshopt data ends in part of a triangle");
  return Decoder{meshopt_decodeIndexBuffer};
}

void undo_filter(const std::string& filter, void* data, std::size_t count, std::size_t stride) {
  if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(data, count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(data, count, stride);
  } else if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(data, count, stride);
  } else if (filter != "NONE") {
    throw unusable("filter", filter, stride);
  }
}

}  // namespace

std::vector<char> decode_meshopt(Name bytes, const Json& layout) {
  const std::size_t count = member(layout, "count");
  const std::size_t stride = member(layout, "byteStride");
  const auto decode = decoder_for(layout.value("mode", ""), count, stride);
  if (count == 0 || count * stride / max_ratio > bytes.size()) {
    throw BadMesh("its meshopt data does not hold " + std::to_string(count) + " elements");
  }
  std::vector<char> data(count * stride);
  if (decode(data.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()),
             bytes.size()) != 0) {
    throw BadMesh(
        "its meshopt data is damaged, or too new for this build's meshoptimizer; export it again "
        "with EXT_meshopt_compression");
  }
  undo_filter(layout.value("filter", "NONE"), data.data(), count, stride);
  return data;
}

}  // namespace surefoot::detail
