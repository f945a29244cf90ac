// Messages, joined from values of any kind.
#pragma once

#include <chrono>
#include <sstream>
#include <string>
#include <type_traits>

#include "surefoot/types.hpp"

namespace surefoot::random_match {

template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream out;
  const auto write = [&out]<class T>(const T& part) {
    if constexpr (std::is_enum_v<T>) {
      out << static_cast<std::int64_t>(part);
    } else if constexpr (std::is_same_v<T, Time>) {
      out << std::chrono::round<std::chrono::milliseconds>(part).count() << " ms";
    } else {
      out << part;
    }
  };
  (write(parts), ...);
  return out.str();
}

}  // namespace surefoot::random_match
