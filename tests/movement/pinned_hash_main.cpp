// Prints the hash of the pinned run, and fails on another. It needs only surefoot::movement.
#include <cinttypes>
#include <cstdio>

#include "tests/movement/pinned_run.hpp"

int main() {
  const std::uint64_t hash = surefoot::test::pinned_run().hash;
  std::printf("%016" PRIx64 "\n", hash);
  return hash == surefoot::test::pinned_hash ? 0 : 1;
}
