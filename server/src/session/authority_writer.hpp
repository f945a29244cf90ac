// Writes the server's state of a character, for its owner to compare with its prediction.
#pragma once

#include <string>

#include "server/src/session/character.hpp"

namespace surefoot::detail {

class AuthorityWriter {
 public:
  AuthorityWriter();
  void write(const Character& character, const WorldHistory& history, std::string& bytes);

 private:
  wire::Authority authority_;
};

}  // namespace surefoot::detail
