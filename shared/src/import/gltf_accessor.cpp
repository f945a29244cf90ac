#include "shared/src/import/gltf_accessor.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <tuple>

namespace surefoot::detail {
namespace {

constexpr std::size_t max_stride = 252;

// The values of "componentType".
constexpr std::size_t int8 = 5120;
constexpr std::size_t uint8 = 5121;
constexpr std::size_t int16 = 5122;
constexpr std::size_t uint16 = 5123;
constexpr std::size_t uint32 = 5125;
constexpr std::size_t float32 = 5126;

template <class T>
double load(const char* bytes, bool normalized) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  if (!normalized || std::is_floating_point_v<T>) return value;
  return std::max(static_cast<double>(value) / std::numeric_limits<T>::max(), -1.0);
}

std::pair<std::size_t, double (*)(const char*, bool)> size_and_loader(std::size_t type) {
  if (type == int8) return {1, load<std::int8_t>};
  if (type == uint8) return {1, load<std::uint8_t>};
  if (type == int16) return {2, load<std::int16_t>};
  if (type == uint16) return {2, load<std::uint16_t>};
  if (type == uint32) return {4, load<std::uint32_t>};
  if (type == float32) return {4, load<float>};
  throw BadMesh(std::to_string(type) + " is not a componentType");
}

}  // namespace

Accessor::Elements::Elements(GltfFile& file, const Json& place, std::size_t type, std::size_t count,
                             std::size_t components) {
  std::tie(component_size_, convert_) = size_and_loader(type);
  const std::size_t view = member(place, "bufferView");
  const Name bytes = file.view(view);
  const std::size_t offset = member(place, "byteOffset", 0);
  const std::size_t size = component_size_ * components;
  stride_ = member(file.item("bufferViews", view), "byteStride", 0);
  if (stride_ == 0) stride_ = size;
  if (stride_ < size || stride_ > max_stride || count == 0 ||
      offset + (count - 1) * stride_ + size > bytes.size()) {
    throw BadMesh("an accessor does not fit in bufferViews[" + std::to_string(view) + "]");
  }
  first_ = bytes.data() + offset;
}

double Accessor::Elements::at(std::size_t element, std::size_t component, bool normalized) const {
  if (first_ == nullptr) return 0;
  return convert_(first_ + element * stride_ + component * component_size_, normalized);
}

Accessor::Accessor(GltfFile& file, std::size_t index, std::size_t components) {
  const Json& accessor = file.item("accessors", index);
  const std::string name = "accessors[" + std::to_string(index) + "]";
  const std::string shape = components == 1 ? "SCALAR" : "VEC" + std::to_string(components);
  if (accessor.value("type", "") != shape) throw BadMesh(name + " should be a " + shape);
  size_ = member(accessor, "count");
  if (size_ > 3 * max_triangles) throw too_many_triangles();
  normalized_ = accessor.value("normalized", false);

  std::size_t type = member(accessor, "componentType");
  if (components == 1) {
    if (type == float32 || normalized_) throw BadMesh("its indices are not whole numbers");
    // An index is never negative, whatever type the exporter gave it.
    if (type == int8) type = uint8;
    if (type == int16) type = uint16;
  }
  if (accessor.contains("bufferView")) dense_ = Elements(file, accessor, type, size_, components);

  const auto sparse = accessor.find("sparse");
  if (sparse == accessor.end()) return;
  const std::size_t changes = member(*sparse, "count");
  const Json& indices = sparse->at("indices");
  const Elements places(file, indices, member(indices, "componentType"), changes, 1);
  sparse_ = Elements(file, sparse->at("values"), type, changes, components);
  file.count_unpacked(std::max(size_, changes) * sizeof(std::uint32_t));
  replaced_by_.resize(size_);
  for (std::size_t i = 0; i < changes; ++i) {
    const double place = places.at(i, 0, false);
    if (!(place >= 0 && place < static_cast<double>(size_))) {
      throw BadMesh(name + " has a sparse index out of range");
    }
    replaced_by_[static_cast<std::size_t>(place)] = static_cast<std::uint32_t>(i + 1);
  }
}

double Accessor::at(std::size_t element, std::size_t component) const {
  const std::size_t change = replaced_by_.empty() ? 0 : replaced_by_[element];
  return change > 0 ? sparse_.at(change - 1, component, normalized_)
                    : dense_.at(element, component, normalized_);
}

}  // namespace surefoot::detail
