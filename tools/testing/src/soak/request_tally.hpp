// Follows one client's requests from its pilot to the server, and back as outcomes.
#pragma once

#include <map>
#include <string>

#include "surefoot/client.hpp"

namespace surefoot::detail {

class RequestTally {
 public:
  /// The pilot asked for this many on one move.
  void note_asked(std::size_t count) { unsent_ += count; }
  /// The client's `requests_sent` now, which also counts those that the pilot did not ask for.
  void note_sent(std::uint64_t total);
  void note_run_on_server() { ++run_; }
  void handle(const ClientEvent& event);

  /// All that were asked for, whatever became of them.
  std::uint64_t made() const { return sent_ + unsent_; }
  /// Those that never ran because the game removed their character first.
  std::uint64_t dropped() const;
  /// What went wrong, once the client has left; empty if nothing did.
  std::string fault() const;

 private:
  std::uint64_t unsent_ = 0, sent_ = 0, run_ = 0, outcomes_ = 0;
  std::map<CharacterId, std::uint64_t> dropped_;
  CharacterId left_with_{};  // the character that ended because the client left
};

}  // namespace surefoot::detail
