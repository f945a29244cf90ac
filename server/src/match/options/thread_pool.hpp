// Threads for ServerConfig::parallel_for.
#pragma once

#include <cstddef>
#include <functional>

namespace surefoot::cli {

/// A parallel-for on `threads` threads, of which the caller is one. Its copies share the threads,
/// which end with the last copy. Only one call may run at a time.
std::function<void(std::size_t, const std::function<void(std::size_t)>&)> thread_pool(int threads);

}  // namespace surefoot::cli
