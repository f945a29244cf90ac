// Writing the numbers, deltas and parts that packed changes are made of.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>

#include "shared/src/recording/packing.hpp"

namespace surefoot::detail {

/// It checks no bounds: the caller makes room first.
class ByteWriter {
 public:
  static constexpr std::size_t max_number_size = 10;

  /// The room that a delta of this many words needs.
  static constexpr std::size_t delta_room(std::size_t words) { return 5 * words + 8; }

  explicit ByteWriter(char* at) : at_(at) {}

  char* position() const { return at_; }

  void byte(unsigned value) { *at_++ = static_cast<char>(value); }

  void bytes(const void* data, std::size_t size) {
    std::memcpy(at_, data, size);
    at_ += size;
  }

  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) byte(static_cast<unsigned>(value) | 0x80);
    byte(static_cast<unsigned>(value));
  }

  /// Writes how the words at `now` differ from `last`, and copies them to `last`.
  void delta(const std::uint32_t* now, std::span<std::uint32_t> last) {
    const std::size_t groups = (last.size() + group_words - 1) / group_words;
    char* const group_mask = at_;
    char* out = at_ + (groups + 7) / 8;
    unsigned changed_groups = 0;
    for (std::size_t group = 0; group < groups; ++group) {
      const std::size_t first = group * group_words;
      const std::size_t count = std::min(group_words, last.size() - first);
      char* const end = count == group_words
                            ? pack_group(out, now + first, &last[first], group_words)
                            : pack_group(out, now + first, &last[first], count);
      if (group % 8 == 0) changed_groups = 0;
      changed_groups |= (end != out ? 1U : 0U) << group % 8;
      group_mask[group / 8] = static_cast<char>(changed_groups);
      out = end;
    }
    at_ = out;
  }

  /// Writes a tag, a length, and whatever `write_body` writes.
  template <class WriteBody>
  void part(PartTag tag, const WriteBody& write_body) {
    number(static_cast<std::uint32_t>(tag));
    char* const length_at = at_;
    char* const body = at_ += max_number_size;
    write_body();
    const auto size = static_cast<std::size_t>(at_ - body);
    at_ = length_at;
    number(size);
    std::memmove(at_, body, size);
    at_ += size;
  }

 private:
  // Returns the end of what it wrote, which is `out` if nothing differs.
  [[gnu::always_inline]] static char* pack_group(char* out, const std::uint32_t* now,
                                                 std::uint32_t* last, std::size_t count) {
    if (count == group_words && std::memcmp(now, last, group_words * sizeof *now) == 0) return out;
    char* end = out + 1;
    unsigned mask = 0;
    // Which words differ is too random for a branch, so each is written and perhaps overwritten.
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t word = now[i];
      const unsigned differs = word != last[i] ? 1 : 0;
      last[i] = word;
      std::memcpy(end, &word, sizeof word);
      end += differs * sizeof word;
      mask |= differs << i;
    }
    *out = static_cast<char>(mask);
    return mask != 0 ? end : out;
  }

  char* at_;
};

}  // namespace surefoot::detail
