// An id with its place in a table, so that the tables can refer to each other without pointers or
// searching.
#pragma once

#include "surefoot/types.hpp"

namespace surefoot::detail {

struct ClientHandle {
  ClientId id{};  // zero for none
  std::uint32_t slot = 0;
  explicit operator bool() const { return id != ClientId{}; }
};

struct CharacterHandle {
  CharacterId id{};  // zero for none
  std::uint32_t slot = 0;
  explicit operator bool() const { return id != CharacterId{}; }
};

}  // namespace surefoot::detail
