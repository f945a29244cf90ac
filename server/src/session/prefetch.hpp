// With a thousand players, a tick mostly waits for memory that it last used a tick ago. Asking for
// all of an object at once, a little ahead, makes those waits overlap.
#pragma once

#include <cstddef>

namespace surefoot::detail {

inline void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t size) {
#if defined(__GNUC__)
  constexpr std::size_t cache_line = 64;
  for (std::size_t at = 0; at < size; at += cache_line)
    __builtin_prefetch(static_cast<const char*>(start) + at);
#endif
}

inline void prefetch_between(const void* start, const void* end) {
  prefetch(start, static_cast<std::size_t>(static_cast<const char*>(end) -
                                           static_cast<const char*>(start)));
}

}  // namespace surefoot::detail
