// With a thousand players, a tick mostly waits for memory that it last used a tick ago. Asking for
// all of an object at once, a little ahead, makes those waits overlap.
#pragma once

#include <cstddef>

namespace surefoot::detail {

/// More can be on its way to the second cache at once, which suits a long block.
enum class Cache { first = 3, second = 2 };

template <Cache into = Cache::first>
void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t size) {
#if defined(__GNUC__)
  constexpr std::size_t cache_line = 64;
  if (size == 0) return;
  const char* const bytes = static_cast<const char*>(start);
  for (std::size_t at = 0; at < size; at += cache_line)
    __builtin_prefetch(bytes + at, 0, static_cast<int>(into));
  __builtin_prefetch(bytes + size - 1, 0, static_cast<int>(into));
  // Without a side effect, GCC deletes calls to a function that only prefetches.
  __asm__ volatile("");
#endif
}

inline void prefetch_between(const void* start, const void* end) {
  prefetch(start, static_cast<std::size_t>(static_cast<const char*>(end) -
                                           static_cast<const char*>(start)));
}

}  // namespace surefoot::detail
