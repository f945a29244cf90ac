// Decides whether a new connection may join, may resume a session, or is refused.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/src/session/match_world.hpp"

namespace surefoot::detail {

class Admission {
 public:
  struct Verdict {
    std::string refusal;            // empty if it is let in
    bool rules_differ = false;      // so the refusal should list the server's
    ClientLink* resumes = nullptr;  // the session that it takes back, if any
  };

  Admission(const ServerConfig& config, const MatchWorld& world, const ClientTable& clients);

  /// Challenges a client whose token is good.
  Verdict answer(ClientLink& link, const wire::Knock& knock) const;
  Verdict answer(const ClientLink& link, const wire::Hello& hello) const;
  /// From now on everyone is refused, with this reason.
  void close(Name reason) { closed_because_ = reason; }
  const std::vector<std::string>& rule_lines() const { return rule_lines_; }

 private:
  Verdict answer_resume(const ClientLink& link, const wire::Hello& hello) const;
  std::string token_problem(const ClientLink& link) const;

  const ServerConfig& config_;
  const MatchWorld& world_;
  const ClientTable& clients_;
  std::vector<std::string> rule_lines_;
  std::uint64_t rules_hash_;
  std::optional<std::string> closed_because_;
};

}  // namespace surefoot::detail
