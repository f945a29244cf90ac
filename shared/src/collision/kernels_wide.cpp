// Eight faces at a time, with AVX2 where the processor has it.
#include <bit>

#include "shared/src/collision/kernels.hpp"

// GCC for Windows does not align the stack for these vectors.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#include <immintrin.h>

// Whatever other files share is included above, so that only the kernels hold AVX2 instructions.
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#include "shared/src/collision/kernel_body.hpp"

namespace surefoot::detail {
namespace {

struct EightLanes {
  static constexpr int width = 8;
  using Real = float __attribute__((vector_size(32)));
  using Mask = int __attribute__((vector_size(32)));
  static Real all(float value) { return _mm256_set1_ps(value); }
  static Real root(Real value) { return _mm256_sqrt_ps(value); }
  static Real load_pair(const Face* const* faces, int row) {
    return _mm256_loadu2_m128(static_cast<const float*>(faces[4]->numbers_from(row)),
                              static_cast<const float*>(faces[0]->numbers_from(row)));
  }
  static void load_columns(const Face* const* faces, int row, Real* columns) {
    const Real a = load_pair(faces, row);
    const Real b = load_pair(faces + 1, row);
    const Real c = load_pair(faces + 2, row);
    const Real d = load_pair(faces + 3, row);
    const Real ab_low = _mm256_unpacklo_ps(a, b);
    const Real cd_low = _mm256_unpacklo_ps(c, d);
    const Real ab_high = _mm256_unpackhi_ps(a, b);
    const Real cd_high = _mm256_unpackhi_ps(c, d);
    columns[0] = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
    columns[1] = _mm256_shuffle_ps(ab_low, cd_low, 0xee);
    columns[2] = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
    columns[3] = _mm256_shuffle_ps(ab_high, cd_high, 0xee);
  }
  static void add_bytes(std::uint32_t number, const std::uint8_t* bytes, std::uint32_t* sums) {
    using Numbers = std::uint32_t __attribute__((vector_size(32)));
    const Numbers all_sums =
        reinterpret_cast<Numbers>(_mm256_cvtepu8_epi32(_mm_loadu_si64(bytes))) + number;
    std::memcpy(sums, &all_sums, sizeof all_sums);
  }
  static unsigned bits(Mask mask) { return _mm256_movemask_ps(reinterpret_cast<Real>(mask)); }
};

}  // namespace

template struct KernelBody<EightLanes>;

}  // namespace surefoot::detail

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

const surefoot::detail::Kernels* surefoot::detail::wide_kernels() {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") ? &KernelBody<EightLanes>::table : nullptr;
}

#else

const surefoot::detail::Kernels* surefoot::detail::wide_kernels() { return nullptr; }

#endif
