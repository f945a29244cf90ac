// The outer form of a recording: a signature, then frames that each carry their size and checksums.
#pragma once

#include <array>
#include <bit>
#include <iosfwd>
#include <string>

#include "surefoot/types.hpp"

namespace surefoot::detail {

static_assert(std::endian::native == std::endian::little, "recordings copy words as they lie");

/// Its line ends and high bit show up a transfer as text.
inline constexpr Name recording_signature = "\x89SFREC\r\n";
inline constexpr std::size_t max_frame_size = std::size_t{1} << 30;

/// The size has a check of its own, which tells a damaged size from a file that ends early.
struct FramePrefix {
  std::uint32_t size = 0;
  std::uint32_t inverted_size = 0;
  std::uint32_t checksum = 0;
};

FramePrefix prefix_for(Name payload);

enum class FrameRead { whole, none, cut_short, damaged };

FrameRead read_frame(std::istream& in, std::string& payload);

}  // namespace surefoot::detail
