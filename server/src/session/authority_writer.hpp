// Writes the server's state of a character, for its owner to compare with its prediction.
#pragma once

#include <string>

#include "server/src/session/character.hpp"
#include "shared/src/protocol/connection.hpp"

namespace surefoot::detail {

class AuthorityWriter {
 public:
  AuthorityWriter();
  void write(const Character& character, const WorldHistory& history, std::string& bytes);
  /// True if what was last written should go by `send_in_parts`, and not in a snapshot.
  bool needs_parts() const;
  /// `tick` is that of the snapshot that it belongs to.
  void send_in_parts(const Character& character, const WorldHistory& history, Tick tick,
                     Connection& connection);

 private:
  wire::Authority authority_;
  wire::AuthorityPart part_;
  std::string whole_;
};

}  // namespace surefoot::detail
