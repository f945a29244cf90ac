#include "shared/src/recording/frames.hpp"

#include <algorithm>
#include <cstring>
#include <istream>

namespace surefoot::detail {
namespace {

// Reading in pieces keeps a false size from claiming memory that the file cannot fill.
constexpr std::size_t read_piece = 1 << 20;

std::uint32_t checksum_of(Name bytes) {
  std::uint64_t sum = bytes.size();
  const auto mix = [&](std::uint64_t word) {
    sum = std::rotl((sum ^ word) * 0x9E3779B97F4A7C15U, 29);
  };
  std::uint64_t word = 0;
  for (; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    mix(word);
  }
  for (const char byte : bytes) mix(static_cast<unsigned char>(byte));
  return static_cast<std::uint32_t>(sum ^ sum >> 32);
}

// After a power cut, a file system may give zeros for the blocks that it never wrote.
bool ends_in_zeros(std::istream& in, Name read) {
  const bool more = in.peek() != std::istream::traits_type::eof();
  if (!read.ends_with(Name("\0\0\0\0", more ? 1 : 4))) return false;
  return std::all_of(std::istreambuf_iterator<char>(in), {}, [](char byte) { return byte == 0; });
}

}  // namespace

FramePrefix prefix_for(Name payload) {
  const auto size = static_cast<std::uint32_t>(payload.size());
  return {size, ~size, checksum_of(payload)};
}

FrameRead read_frame(std::istream& in, std::string& payload) {
  std::array<char, sizeof(FramePrefix)> bytes{};
  if (!in.read(bytes.data(), bytes.size())) {
    return in.gcount() == 0 ? FrameRead::none : FrameRead::cut_short;
  }
  const auto prefix = std::bit_cast<FramePrefix>(bytes);
  if (prefix.inverted_size != ~prefix.size || prefix.size > max_frame_size) {
    return ends_in_zeros(in, {bytes.data(), bytes.size()}) ? FrameRead::cut_short
                                                           : FrameRead::damaged;
  }
  payload.clear();
  while (payload.size() < prefix.size) {
    const std::size_t piece = std::min(read_piece, prefix.size - payload.size());
    payload.resize(payload.size() + piece);
    if (!in.read(&payload[payload.size() - piece], static_cast<std::streamsize>(piece))) {
      return FrameRead::cut_short;
    }
  }
  if (checksum_of(payload) == prefix.checksum) return FrameRead::whole;
  return ends_in_zeros(in, payload) ? FrameRead::cut_short : FrameRead::damaged;
}

}  // namespace surefoot::detail
