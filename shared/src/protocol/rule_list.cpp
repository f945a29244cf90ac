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

std::string describe(const std::string& holder, const FieldInfo& info, bool with_range) {
  constexpr std::array types{"bool", "int32", "int64", "float", "Vec3"};
  std::string line =
      holder + " field " + info.name + " (" + types[static_cast<std::size_t>(info.type)];
  if (info.shown) line += ", shown";
  if (info.blended) line += ", blended";
  if (info.release_when_filled) line += ", released when filled";
  if (with_range) line += ", " + exact(info.min) + " to " + exact(info.max);
  return line + ")";
}

template <class Entry>
std::string changes_to(const Entry& entry) {
  return std::string(entry.replaced ? " (replaced)" : "") + (entry.enabled ? "" : " (disabled)");
}

template <class Kind>
std::string with_payload(const char* what, const Kind& kind) {
  return what + kind.name + " (" + std::to_string(kind.payload_size) + " bytes)";
}

std::string describe(const Rules& rules, const RuleTables::Hold& hold) {
  std::string line = "request " + std::string(rules.name(hold.request)) + " on holding " +
                     std::string(rules.name(hold.button));
  for (const FieldInfo& info : rules.fields(Scope::tuning)) {
    if (info.slot == hold.seconds.slot) line += " for " + info.name;
  }
  return line;
}

std::string describe_hooks(const RuleTables& tables) {
  // The phases of the first release always count, and a later one once it is in use.
  std::size_t phases = phase_count;
  while (phases > 3 && tables.game_hooks(static_cast<Phase>(phases - 1)) == 0) --phases;
  std::string line = "hooks in each phase:";
  for (std::size_t i = 0; i < phases; ++i) {
    line += " " + std::to_string(tables.game_hooks(static_cast<Phase>(i)));
  }
  return line;
}

bool lists(const std::vector<std::string>& lines, const std::string& line) {
  return std::find(lines.begin(), lines.end(), line) != lines.end();
}

}  // namespace

std::vector<std::string> rule_list(const Rules& rules) {
  const RuleTables& tables = RuleTables::of(rules);
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < scope_count; ++i) {
    const auto scope = static_cast<Scope>(i);
    // Each end clamps input by itself, so the ranges must match too.
    for (const FieldInfo& info : rules.fields(scope))
      lines.push_back(describe(scope_names[i], info, scope == Scope::input));
  }
  for (const auto& kind : tables.kinds) {
    lines.push_back("kind " + kind.name);
    for (const FieldInfo& info : kind.fields) lines.push_back(describe(kind.name, info, false));
  }
  for (const std::string& name : tables.flags) {
    if (!name.empty()) lines.push_back("flag " + name);
  }
  for (const auto& mode : tables.modes) {
    if (mode.name.empty()) continue;
    lines.push_back("mode " + mode.name + (mode.grounded ? " (grounded)" : "") + changes_to(mode));
  }
  for (const auto& kind : tables.requests) {
    if (!kind.name.empty()) lines.push_back(with_payload("request ", kind) + changes_to(kind));
  }
  // The protocol's version stands for the built-in holds and effects.
  for (const auto& hold : std::span(tables.holds).subspan(tables.builtin_holds)) {
    lines.push_back(describe(rules, hold));
  }
  for (std::size_t id = effect_ids.game.begin; id < tables.effects.size(); ++id) {
    lines.push_back(with_payload("effect ", tables.effects[id]));
  }
  for (const std::string& name : tables.events) {
    if (!name.empty()) lines.push_back("event " + name);
  }
  lines.push_back(describe_hooks(tables));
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
