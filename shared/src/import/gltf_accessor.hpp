// A glTF accessor: an array of scalars or vectors, read where it lies in its buffer view.
#pragma once

#include <cstdint>
#include <vector>

#include "shared/src/import/gltf.hpp"

namespace surefoot::detail {

class Accessor {
 public:
  /// Refuses one that has another number of components, or reaches outside its buffer view. One
  /// component means indices, which must be whole numbers. `file` must outlive it.
  Accessor(GltfFile& file, std::size_t index, std::size_t components);

  std::size_t size() const { return size_; }
  /// A number of any stored type, with sparse changes made. `element` must be below `size()`.
  double at(std::size_t element, std::size_t component = 0) const;

 private:
  // A checked run of elements in a buffer view.
  class Elements {
   public:
    Elements() = default;  // all zeros
    Elements(GltfFile& file, const Json& place, std::size_t type, std::size_t count,
             std::size_t components);
    double at(std::size_t element, std::size_t component, bool normalized) const;

   private:
    const char* first_ = nullptr;
    std::size_t stride_ = 0;
    std::size_t component_size_ = 0;
    double (*convert_)(const char*, bool) = nullptr;
  };

  std::size_t size_ = 0;
  bool normalized_ = false;
  Elements dense_;
  Elements sparse_;
  // For each element, 1 + its place in `sparse_`, or 0. Empty unless the accessor is sparse.
  std::vector<std::uint32_t> replaced_by_;
};

}  // namespace surefoot::detail
