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
  static unsigned bits(Mask mask) { return static_cast<unsigned>(mask); }
};

}  // namespace

const Kernels* scalar_kernels() { return &KernelBody<OneLane>::table; }

}  // namespace surefoot::detail
