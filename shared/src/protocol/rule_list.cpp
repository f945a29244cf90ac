#include "shared/src/protocol/rule_list.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "shared/src/core/random.hpp"
#include "shared/src/core/rule_tables.hpp"

namespace surefoot::detail {
namespace {

std::string exact(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string describe(Scope scope, const FieldInfo& info) {
  constexpr std::array scopes{"state", "input", "tuning", "world"};
  constexpr std::array types{"bool", "int32", "int64", "float", "Vec3"};
  std::string line = std::string(scopes[static_cast<std::size_t>(scope)]) + " field " + info.name +
                     " (" + types[static_cast<std::size_t>(info.type)];
  if (info.shown) line += ", shown";
  // Each end clamps input by itself, so the ranges must match too.
  if (scope == Scope::input) line += ", " + exact(info.min) + " to " + exact(info.max);
  return line + ")";
}

bool lists(const std::vector<std::string>& lines, const std::string& line) {
  return std::find(lines.begin(), lines.end(), line) != lines.end();
}

}  // namespace

std::vector<std::string> rule_list(const Rules& rules) {
  const RuleTables& tables = RuleTables::of(rules);
  std::vector<std::string> lines;
  for (const Scope scope : {Scope::state, Scope::input, Scope::tuning, Scope::world}) {
    for (const FieldInfo& info : rules.fields(scope)) lines.push_back(describe(scope, info));
  }
  for (const std::string& name : tables.flags) {
    if (!name.empty()) lines.push_back("flag " + name);
  }
  for (const auto& mode : tables.modes) {
    lines.push_back("mode " + mode.name + (mode.grounded ? " (grounded)" : ""));
  }
  for (const auto& request : tables.requests) {
    lines.push_back("request " + request.name + " (" + std::to_string(request.payload_size) +
                    " bytes)");
  }
  for (const std::string& name : tables.events) lines.push_back("event " + name);
  std::string hooks = "hooks in each phase:";
  for (const auto& phase : tables.hooks) hooks += " " + std::to_string(phase.size());
  lines.push_back(hooks);
  return lines;
}

std::uint64_t rule_hash(const std::vector<std::string>& lines) {
  std::uint64_t hash = 0;
  for (const std::string& line : lines) {
    for (const char letter : line) hash = mix(hash + static_cast<unsigned char>(letter));
    hash = mix(hash + line.size());
  }
  return hash;
}

std::string first_difference(const std::vector<std::string>& server,
                             const std::vector<std::string>& client) {
  const auto [theirs, ours] =
      std::mismatch(server.begin(), server.end(), client.begin(), client.end());
  const bool only_server = theirs != server.end() && !lists(client, *theirs);
  const bool only_client = ours != client.end() && !lists(server, *ours);
  if (only_server && !only_client) return "only the server has " + *theirs;
  if (only_client && !only_server) return "only the client has " + *ours;
  if (theirs == server.end() || ours == client.end()) return "the lists have different lengths";
  return "the server has " + *theirs + " where the client has " + *ours;
}

}  // namespace surefoot::detail
