// The recording reader, and the steps that it runs on what it has read.
#include <cstring>
#include <sstream>

#include "shared/src/recording/frames.hpp"
#include "shared/src/recording/replay.hpp"
#include "tools/fuzz/seeker_game.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace surefoot;
  using detail::FramePrefix;
  // Checksums would stop nearly every mutation at the door, so they are mended first.
  std::string bytes(reinterpret_cast<const char*>(data), size);
  for (std::size_t at = detail::recording_signature.size(); at + sizeof(FramePrefix) <= size;) {
    FramePrefix prefix;
    std::memcpy(&prefix, &bytes[at], sizeof prefix);
    if (prefix.size > size - at - sizeof prefix) break;
    prefix = detail::prefix_for(Name(bytes).substr(at + sizeof prefix, prefix.size));
    std::memcpy(&bytes[at], &prefix, sizeof prefix);
    at += sizeof prefix + prefix.size;
  }
  const auto observer = [](std::uint32_t, const Change& change) { explain(change); };
  // Moves are run again only with the rules that a recording names.
  static const Rules plain;
  static const fuzz::SeekerGame seekers;
  for (const Rules* const rules : {&plain, &seekers.rules}) {
    std::istringstream in(bytes);
    static_cast<void>(detail::replay_stream(in, *rules, {.observer = observer}));
  }
  return 0;
}
