#include "server/src/session/admission.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "shared/src/protocol/rule_list.hpp"
#include "shared/src/sim/values.hpp"

namespace surefoot::detail {
namespace {

std::string other_protocol(std::uint32_t theirs) {
  return "the protocol versions differ: the server has " + std::to_string(protocol_version) +
         " and the client " + std::to_string(theirs);
}

bool same_token(const ClientLink& a, const ClientLink& b) {
  return a.ticket() != nullptr && b.ticket() != nullptr &&
         same_secret(a.ticket()->secret, b.ticket()->secret);
}

}  // namespace

Admission::Admission(const ServerConfig& config, const MatchWorld& world,
                     const ClientTable& clients)
    : config_(config),
      world_(world),
      clients_(clients),
      rule_lines_(rule_list(world.history().rules())),
      rules_hash_(rule_hash(rule_lines_)) {}

Admission::Verdict Admission::answer(ClientLink& link, const wire::Knock& knock) const {
  if (knock.protocol() != protocol_version) return {other_protocol(knock.protocol())};
  if (!config_.key) return {"this server has no key, so it takes no token"};
  Secret client_salt{};
  auto ticket = open_ticket(*config_.key, bytes_in(knock.ticket()));
  if (!ticket || knock.salt().size() != client_salt.size())
    return {"the token is not valid on this server"};
  std::memcpy(client_salt.data(), knock.salt().data(), client_salt.size());
  link.challenge(std::move(*ticket), client_salt, best_cipher(knock.aes()));
  return {};
}

Admission::Verdict Admission::answer(const ClientLink& link, const wire::Hello& hello) const {
  if (hello.protocol() != protocol_version) return {other_protocol(hello.protocol())};
  if (closed_because_) return {*closed_because_};
  if (hello.resume_client() != 0) return answer_resume(link, hello);
  if (std::string problem = token_problem(link); !problem.empty()) return {std::move(problem)};
  if (hello.rules_hash() != rules_hash_)
    return {.refusal = "the rules differ", .rules_differ = true};
  if (hello.level_hash() != 0 && !world_.has_played(hello.level_hash()))
    return {world_.level_refusal()};
  if (hello.game().size() > max_hello_size) return {"the hello is too large"};
  if (clients_.client_count() >= static_cast<std::size_t>(config_.max_clients))
    return {"the match is full"};
  return {};
}

Admission::Verdict Admission::answer_resume(const ClientLink& link,
                                            const wire::Hello& hello) const {
  ClientLink* const old = clients_.find(ClientId{hello.resume_client()});
  if (old == nullptr || !old->admitted() ||
      !same_secret(old->secret(), bytes_in(hello.resume_secret())) ||
      (config_.key && !same_token(*old, link))) {
    return {"the session is over, so it cannot be resumed"};
  }
  return {.resumes = old};
}

std::string Admission::token_problem(const ClientLink& link) const {
  if (!config_.key) return {};
  if (link.ticket() == nullptr) return "this server needs a connect token";
  if (config_.unix_time() >= link.ticket()->expires) return "the token has expired";
  if (const std::string& wanted = link.ticket()->server;
      !wanted.empty() && wanted != config_.name) {
    return "the token is for the server \"" + wanted + "\", and this one " +
           (config_.name.empty() ? "has no name" : "is \"" + config_.name + "\"");
  }
  const bool in_use = std::ranges::any_of(clients_.links(), [&](const auto& other) {
    return clients_.find(other->id()) != nullptr && same_token(*other, link);
  });
  return in_use ? "the token is in use by another client" : "";
}

}  // namespace surefoot::detail
