// The client session, given any packets by its server.
#include "tools/fuzz/fuzzed_match.hpp"

using namespace surefoot;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::FuzzedMatch::run(fuzz::Victim::client, std::as_bytes(std::span(data, size)));
  return 0;
}
