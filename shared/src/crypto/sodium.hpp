// libsodium, started on first use and given our kind of bytes.
#pragma once

#include <sodium.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace surefoot::detail {

inline void start_sodium() {
  // It fails only if the system has no source of randomness, and then no key would be safe.
  static const bool started = sodium_init() >= 0;
  if (!started) std::abort();
}

inline unsigned char* raw(std::byte* bytes) { return reinterpret_cast<unsigned char*>(bytes); }
inline const unsigned char* raw(const std::byte* bytes) {
  return reinterpret_cast<const unsigned char*>(bytes);
}

inline void put_little_endian(std::uint64_t value, std::byte* out, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) out[i] = static_cast<std::byte>(value >> (8 * i));
}

inline std::uint64_t get_little_endian(const std::byte* in, std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < size; ++i) value |= std::to_integer<std::uint64_t>(in[i]) << (8 * i);
  return value;
}

}  // namespace surefoot::detail
