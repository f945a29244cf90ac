// Reading and writing the caller's memory: pointers, text, arrays, and structs that can grow.
#pragma once

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <initializer_list>
#include <span>

#include "tools/bindings/c/errors.hpp"

namespace surefoot::c {

/// The size that a struct had when it was first released, which is the least that a caller may
/// give. Whoever adds a member pins the old size here, and starts the member at or past it: never
/// in the old padding. Its zero must mean what older programs expect, or its default must.
template <class T>
inline constexpr std::size_t first_size = sizeof(T);

/// Throws unless `size` can be that of the struct in some release.
void check_size(std::int32_t size, std::size_t least);
[[noreturn]] void fail_for_null(const char* name);

/// What a pointer argument points to.
template <class T>
T& at(T* pointer, const char* name) {
  if (pointer == nullptr) fail_for_null(name);
  return *pointer;
}

inline Name text_of(const char* text, const char* name) { return &at(text, name); }
inline std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }
std::filesystem::path path_of(const char* text);

template <class T>
std::span<const T> array_of(const T* items, std::int32_t count, const char* name) {
  require(count >= 0, "a count or a size is negative");
  if (count == 0) return {};
  return {&at(items, name), static_cast<std::size_t>(count)};
}

inline Bytes bytes_at(const void* bytes, std::int32_t size, const char* name) {
  return array_of(static_cast<const std::byte*>(bytes), size, name);
}

/// An enumerator whose number is the same in C.
template <class Enum>
Enum enum_of(std::int32_t value, Enum last, const char* name) {
  if (value < 0 || value > static_cast<std::int32_t>(last)) {
    fail(SF_INVALID_ARGUMENT, std::to_string(value) + " is not " + name);
  }
  return static_cast<Enum>(value);
}

/// Writes as much as fits, in whole characters, and then a zero.
void join_text(std::span<char> to, std::initializer_list<Name> parts) noexcept;

/// A struct of the caller's that is to be written. Make it first, so that a bad argument fails
/// before anything has changed.
template <class T>
class Out {
 public:
  Out(T* to, std::int32_t size, const char* name)
      : to_(reinterpret_cast<std::byte*>(&at(to, name))), size_(static_cast<std::size_t>(size)) {
    check_size(size, first_size<T>);
  }
  /// Members that this library does not know become zero.
  void write(const T& value, std::size_t index = 0) const {
    std::byte* const to = to_ + index * size_;
    const std::size_t known = std::min(size_, sizeof value);
    std::memcpy(to, &value, known);
    std::memset(to + known, 0, size_ - known);
  }

 private:
  std::byte* to_;
  std::size_t size_;
};

/// A struct of the caller's that has no size of its own, or one of an array of them.
template <class T>
T read_struct(const T* items, std::int32_t size, const char* name, std::size_t index = 0) {
  const auto* bytes = reinterpret_cast<const std::byte*>(&at(items, name));
  check_size(size, first_size<T>);
  const auto stride = static_cast<std::size_t>(size);
  T item{};
  std::memcpy(&item, bytes + index * stride, std::min(stride, sizeof item));
  return item;
}

/// Sets `count`. Returns true if there are items to write, and throws if they do not fit.
bool has_room(const void* items, std::int32_t capacity, std::size_t needed, std::int32_t* count);

/// Fills the caller's array with `item(0)`, `item(1)` and so on.
template <class T, class Item>
void give_array(T* items, std::int32_t size, std::int32_t capacity, std::int32_t* count,
                std::size_t needed, const Item& item) {
  if (!has_room(items, capacity, needed, count)) return;
  const Out out(items, size, "the array");
  for (std::size_t i = 0; i < needed; ++i) out.write(item(i), i);
}

/// The same for text. The count includes its zero.
void give_text(const std::string& line, char* text, std::int32_t capacity, std::int32_t* count);

/// The body of a `_defaults` function.
template <class Def>
sf_result give_defaults(Def* def, std::int32_t size, Def defaults = {},
                        const char* function = __builtin_FUNCTION()) {
  defaults.size = size;
  return guarded([&] { Out(def, size, "def").write(defaults); }, function);
}

/// A definition from any release. Members that it is too old to have keep their defaults.
template <class Def>
Def read_def(const Def* def, Def defaults = {}) {
  const std::int32_t size = at(def, "the definition").size;
  check_size(size, first_size<Def>);
  const Bytes bytes = bytes_at(def, size, "the definition");
  const std::size_t known = std::min(bytes.size(), sizeof defaults);
  require(std::ranges::all_of(bytes.subspan(known), [](std::byte b) { return b == std::byte{}; }),
          "the definition sets a member that this library is too old to know", SF_UNSUPPORTED);
  std::memcpy(&defaults, def, known);
  return defaults;
}

/// The same, for a definition that may be null.
template <class Def>
Def read_optional_def(const Def* def, const Def& defaults) {
  return def != nullptr ? read_def(def, defaults) : defaults;
}

}  // namespace surefoot::c
