// Four faces at a time, with the vectors that every x86-64 and aarch64 processor has.
#include "shared/src/collision/kernel_body.hpp"

#if defined(__GNUC__) && defined(__SSE2__)
#include <emmintrin.h>
#define SUREFOOT_FOUR_LANES
#elif defined(__GNUC__) && defined(__aarch64__)
#include <arm_neon.h>
#define SUREFOOT_FOUR_LANES
#endif

namespace surefoot::detail {

#ifdef SUREFOOT_FOUR_LANES
namespace {

struct FourLanes {
  static constexpr int width = 4;
  using Real = float __attribute__((vector_size(16)));
  using Mask = int __attribute__((vector_size(16)));
  static Real all(float value) { return Real{value, value, value, value}; }
  static void load_columns(const Face* const* faces, int row, Real* columns) {
    Real rows[width];
    for (int i = 0; i < width; ++i)
      std::memcpy(&rows[i], faces[i]->numbers_from(row), sizeof(Real));
    for (int i = 0; i < 4; ++i) columns[i] = Real{rows[0][i], rows[1][i], rows[2][i], rows[3][i]};
  }
  static void add_bytes(std::uint32_t number, const std::uint8_t* bytes, std::uint32_t* sums) {
    for (int i = 0; i < bvh_width; ++i) sums[i] = number + bytes[i];
  }
#ifdef __SSE2__
  static Real root(Real value) { return _mm_sqrt_ps(value); }
  static unsigned bits(Mask mask) { return _mm_movemask_ps(reinterpret_cast<Real>(mask)); }
#else
  static Real root(Real value) { return vsqrtq_f32(value); }
  static unsigned bits(Mask mask) { return vaddvq_s32(mask & Mask{1, 2, 4, 8}); }
#endif
};

}  // namespace

const Kernels* narrow_kernels() { return &KernelBody<FourLanes>::table; }
#else
const Kernels* narrow_kernels() { return nullptr; }
#endif

}  // namespace surefoot::detail
