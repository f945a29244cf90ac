// One face at a time, in standard C++: the reference for the vector builds, and their fallback.
#include "shared/src/collision/kernel_body.hpp"

namespace surefoot::detail {
namespace {

struct OneLane {
  static constexpr int width = 1;
  using Real = float;
  using Mask = int;
  static Real all(float value) { return value; }
  static Real root(Real value) { return std::sqrt(value); }
  static void load_columns(const Face* const* faces, int row, Real* columns) {
    std::memcpy(columns, faces[0]->numbers_from(row), 4 * sizeof(float));
  }
  static void add_bytes(std::uint32_t number, const std::uint8_t* bytes, std::uint32_t* sums) {
    for (int i = 0; i < bvh_width; ++i) sums[i] = number + bytes[i];
  }
  static unsigned bits(Mask mask) { return static_cast<unsigned>(mask); }
};

}  // namespace

const Kernels* scalar_kernels() { return &KernelBody<OneLane>::table; }

}  // namespace surefoot::detail
