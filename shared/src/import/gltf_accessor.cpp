#include <cstring>
#include <limits>

#include "shared/src/import/gltf.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t max_stride = 252;

template <class T>
double load(const char* bytes, bool normalized) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  if (!normalized || std::is_floating_point_v<T>) return value;
  return std::max(static_cast<double>(value) / std::numeric_limits<T>::max(), -1.0);
}

// A checked run of elements in a buffer view.
struct Elements {
  const char* first = nullptr;
  std::size_t stride = 0;
  std::size_t component_size = 0;
  double (*convert)(const char*, bool) = nullptr;

  double at(std::size_t element, std::size_t component, bool normalized) const {
    return convert(first + element * stride + component * component_size, normalized);
  }
};

Elements of_type(std::size_t component_type) {
  switch (component_type) {
    case 5120:
      return {.component_size = 1, .convert = load<std::int8_t>};
    case 5121:
      return {.component_size = 1, .convert = load<std::uint8_t>};
    case 5122:
      return {.component_size = 2, .convert = load<std::int16_t>};
    case 5123:
      return {.component_size = 2, .convert = load<std::uint16_t>};
    case gltf_uint:
      return {.component_size = 4, .convert = load<std::uint32_t>};
    case gltf_float:
      return {.component_size = 4, .convert = load<float>};
    default:
      throw BadMesh(std::to_string(component_type) + " is not a componentType");
  }
}

Elements locate(GltfFile& file, const Json& place, std::size_t component_type, std::size_t count,
                std::size_t components) {
  Elements elements = of_type(component_type);
  const std::size_t view = member(place, "bufferView");
  const Name bytes = file.view(view);
  const std::size_t offset = member(place, "byteOffset", 0);
  const std::size_t size = elements.component_size * components;
  elements.stride = member(file.item("bufferViews", view), "byteStride", 0);
  if (elements.stride == 0) elements.stride = size;
  if (elements.stride < size || elements.stride > max_stride || count == 0 ||
      offset + (count - 1) * elements.stride + size > bytes.size()) {
    throw BadMesh("an accessor does not fit in bufferViews[" + std::to_string(view) + "]");
  }
  elements.first = bytes.data() + offset;
  return elements;
}

}  // namespace

void check_accessor(GltfFile& file, std::size_t index, std::size_t components) {
  const Json& accessor = file.item("accessors", index);
  const std::string type = components == 1 ? "SCALAR" : "VEC" + std::to_string(components);
  if (accessor.value("type", "") != type) {
    throw BadMesh("accessors[" + std::to_string(index) + "] should be a " + type);
  }
  if (member(accessor, "count") > 3 * max_triangles) throw too_many_triangles();
  if (accessor.contains("bufferView")) {
    locate(file, accessor, member(accessor, "componentType"), member(accessor, "count"),
           components);
  }
}

std::vector<double> read_accessor(GltfFile& file, std::size_t index, std::size_t components) {
  check_accessor(file, index, components);
  const Json& accessor = file.item("accessors", index);
  const std::size_t type = member(accessor, "componentType");
  const std::size_t count = member(accessor, "count");
  const bool normalized = accessor.value("normalized", false);
  std::vector<double> numbers(count * components);
  const auto copy = [&](const Elements& source, std::size_t from, std::size_t to) {
    for (std::size_t k = 0; k < components; ++k) {
      numbers[to * components + k] = source.at(from, k, normalized);
    }
  };
  if (accessor.contains("bufferView")) {
    const Elements dense = locate(file, accessor, type, count, components);
    for (std::size_t i = 0; i < count; ++i) copy(dense, i, i);
  }
  if (const auto sparse = accessor.find("sparse"); sparse != accessor.end()) {
    const std::size_t changes = member(*sparse, "count");
    const Json& where = sparse->at("indices");
    const Elements places = locate(file, where, member(where, "componentType"), changes, 1);
    const Elements values = locate(file, sparse->at("values"), type, changes, components);
    for (std::size_t i = 0; i < changes; ++i) {
      const double place = places.at(i, 0, false);
      if (!(place >= 0 && place < static_cast<double>(count))) {
        throw BadMesh("accessors[" + std::to_string(index) + "] has a sparse index out of range");
      }
      copy(values, i, static_cast<std::size_t>(place));
    }
  }
  return numbers;
}

}  // namespace surefoot::detail
