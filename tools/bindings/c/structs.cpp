#include "tools/bindings/c/structs.hpp"

#include <limits>

#include "shared/src/files/files.hpp"

namespace surefoot::c {

void check_size(std::int32_t size, std::size_t least) {
  constexpr std::int32_t largest = 4096;
  if (size >= static_cast<std::int32_t>(least) && size <= largest) return;
  fail(size > largest ? SF_INVALID_ARGUMENT : SF_SHORT_BUFFER,
       "a struct's size is given as " + std::to_string(size) + " bytes, not " +
           std::to_string(least) +
           "; pass its sizeof, and start a definition with its _defaults function");
}

void fail_for_null(const char* name) { fail(SF_INVALID_ARGUMENT, std::string(name) + " is null"); }

std::filesystem::path path_of(const char* text) {
  return detail::path_from_utf8(std::string(text_of(text, "the path")));
}

void join_text(std::span<char> to, std::initializer_list<Name> parts) noexcept {
  std::size_t used = 0;
  for (const Name part : parts) {
    std::size_t size = std::min(part.size(), to.size() - 1 - used);
    const bool cut = size < part.size();
    while (cut && size > 0 && (static_cast<unsigned char>(part[size]) & 0xc0) == 0x80) --size;
    used += part.copy(to.data() + used, size);
    if (cut) break;
  }
  to[used] = '\0';
}

bool has_room(const void* items, std::int32_t capacity, std::size_t needed, std::int32_t* count) {
  require(capacity >= 0, "the capacity is negative");
  require(needed <= std::numeric_limits<std::int32_t>::max(), "there are too many", SF_LIMIT);
  at(count, "count") = static_cast<std::int32_t>(needed);
  if (items == nullptr && capacity == 0) return false;
  if (*count > capacity) {
    fail(SF_SHORT_BUFFER, "there is room for " + std::to_string(capacity) + ", and " +
                              std::to_string(needed) + " are needed");
  }
  return true;
}

void give_text(const std::string& line, char* text, std::int32_t capacity, std::int32_t* count) {
  give_array(text, 1, capacity, count, line.size() + 1, [&](std::size_t i) { return line[i]; });
}

}  // namespace surefoot::c
