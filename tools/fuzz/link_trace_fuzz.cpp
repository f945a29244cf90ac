// Any text as a link trace; one that parses must also play.
#include <cstdlib>

#include "tools/testing/src/link/wire.hpp"

using namespace surefoot;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto trace = parse_link_trace(Name(reinterpret_cast<const char*>(data), size));
  if (!trace) return 0;
  detail::Wire wire(Link{.trace = *trace}, detail::Random(1), Time{});
  for (Time now{}; now < std::chrono::hours(1); now = 2 * now + std::chrono::microseconds(500)) {
    const detail::Wire::Fate fate = wire.send(now, 1400);
    if (fate.copies > 0 && fate.arrival[0] < now) std::abort();
  }
  return 0;
}
