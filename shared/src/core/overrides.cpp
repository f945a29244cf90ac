#include <bit>

#include "shared/src/core/words.hpp"

namespace surefoot {

void Overrides::apply_to(Tuning& tuning) const {
  for (std::size_t i = 0; i < mask_.size(); ++i) {
    for (std::uint64_t left = mask_[i]; left != 0; left &= left - 1) {
      const std::size_t word = 64 * i + static_cast<std::size_t>(std::countr_zero(left));
      detail::Words::of(tuning)[word] = detail::Words::of(values_)[word];
    }
  }
}

}  // namespace surefoot
