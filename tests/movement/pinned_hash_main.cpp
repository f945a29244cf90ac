// Prints the hash of the pinned run. It needs only the sources of movement and collision.
#include <cinttypes>
#include <cstdio>

#include "tests/movement/pinned_run.hpp"

int main() { std::printf("%016" PRIx64 "\n", surefoot::test::pinned_run().hash); }
