// What a Rules value holds.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "surefoot/rules.hpp"

namespace surefoot::detail {

/// Less `Scope::entity`, whose fields belong to kinds.
inline constexpr std::size_t scope_count = block_room.size() - 1;
inline constexpr std::size_t phase_count = 5;
inline constexpr std::array<const char*, scope_count> scope_names = {"state", "input", "tuning",
                                                                     "world", "server"};

/// Who is declaring. The first release's names are closed to a game. Those of later built-ins are
/// not, since a game may have had them first.
enum class Author { first_release, later_builtin, game };

/// The indices from `begin` up to, but not including, `end`.
struct IndexRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  constexpr bool holds(std::size_t index) const { return index >= begin && index < end; }
  constexpr std::size_t size() const { return end - begin; }
};

/// The ids that each author gets. A game's never move.
struct IdRanges {
  IndexRange first_release, later_builtin, game;

  constexpr IndexRange of(Author author) const {
    if (author == Author::game) return game;
    return author == Author::first_release ? first_release : later_builtin;
  }
};

inline constexpr IdRanges flag_bits{{0, 5}, {2, 4}, {5, 32}};
inline constexpr IdRanges mode_ids{{0, 5}, {64, max_modes}, {5, 64}};
inline constexpr IdRanges request_ids{{0, 1}, {256, 272}, {1, 256}};
inline constexpr IdRanges event_ids{{0, 5}, {256, 288}, {5, 256}};
inline constexpr IdRanges effect_ids{{0, 0}, {0, 16}, {16, 272}};
inline constexpr IdRanges kind_ids{{0, 0}, {256, 256}, {0, 256}};

inline constexpr std::size_t max_game_holds = 8;
inline constexpr std::size_t max_builtin_holds = 2;

/// What a later built-in's name starts with once a game has taken the plain one.
inline constexpr Name builtin_prefix = "builtin.";

struct RuleTables {
  struct Mode {
    std::string name;
    bool grounded = false;
    bool enabled = false;
    bool replaced = false;
    Hook enter, run, exit;
    ModeHooks builtin = {};  // those that a game's have replaced
  };
  struct RequestKind {
    std::string name;
    std::size_t payload_size = 0;
    bool enabled = false;
    bool replaced = false;
    Hook hook;
    Hook builtin = {};  // the one that a game's has replaced
  };
  struct EffectKind {
    std::string name;
    std::size_t payload_size = 0;
    Hook hook;
  };
  struct EntityKind {
    std::string name;
    EntityHook run;
    std::vector<FieldInfo> fields = {};
    std::vector<std::uint32_t> initial = {};  // one entry for each used word
  };
  /// A request that holding a button makes.
  struct Hold {
    Flag button{};
    TuningField<float> seconds;
    RequestId request{};
  };
  /// How much of a scope is built in. The game's fields follow.
  struct BuiltinFields {
    IndexRange later;  // in `fields`; its end is the count of all built-in ones
    std::size_t words = 0;
  };

  static const RuleTables& of(const Rules& rules) { return *rules.tables_; }
  static RuleTables& edit(Rules& rules) { return *rules.tables_; }

  /// Null if the id names nothing, or something that is disabled.
  const Mode* find(ModeId id) const {
    const auto index = static_cast<std::size_t>(id);
    return index < modes.size() && modes[index].enabled ? &modes[index] : nullptr;
  }
  const RequestKind* find(RequestId id) const {
    const auto index = static_cast<std::size_t>(id);
    return index < requests.size() && requests[index].enabled ? &requests[index] : nullptr;
  }
  const EffectKind* find(EffectId id) const {
    const auto index = static_cast<std::size_t>(id);
    return index < effects.size() && !effects[index].name.empty() ? &effects[index] : nullptr;
  }
  const EntityKind* find(KindId id) const {
    const auto index = static_cast<std::size_t>(id);
    return index < kinds.size() ? &kinds[index] : nullptr;
  }
  bool is_shown(EventId id) const {
    const auto index = static_cast<std::size_t>(id);
    return index < shown_events.size() && shown_events[index];
  }
  /// How many hooks the game has added, to one phase or to all.
  std::size_t game_hooks(Phase phase) const;
  std::size_t game_hooks() const;

  // By Scope.
  std::array<std::vector<FieldInfo>, scope_count> fields;
  std::array<std::vector<std::uint32_t>, scope_count> initial;  // one entry for each used word
  std::array<BuiltinFields, scope_count> builtin_fields;

  // By bit or by id. An entry with an empty name is an id that is not in use.
  std::array<std::string, 32> flags;
  std::vector<Mode> modes;
  std::vector<RequestKind> requests;
  std::vector<EffectKind> effects;
  std::vector<std::string> events;
  std::vector<bool> shown_events;  // empty if none is
  std::vector<EntityKind> kinds;

  // The built-in ones come first.
  std::array<std::vector<Hook>, phase_count> hooks;  // by Phase
  std::array<std::size_t, phase_count> builtin_hooks{};
  std::vector<Hold> holds;
  std::size_t builtin_holds = 0;

  /// The words of a state that hold floats, less the first release's, which the step knows.
  std::vector<std::uint16_t> state_floats;
  Author author = Author::first_release;
  Status status;
};

inline bool has_entities(const Rules& rules) { return !RuleTables::of(rules).kinds.empty(); }

/// Runs `declare`, whose additions go into the built-ins' reserve. Call it before a game adds any.
void declare_builtins(Rules& rules, Author author, void (*declare)(Rules&));

/// A copy in which every later built-in is called "builtin.NAME". Files store and match these
/// names, so that a game's own `ladder` is never taken for the built-in one.
Rules with_stored_names(const Rules& rules);

/// A name without that prefix.
inline Name plain_name(Name name) {
  return name.starts_with(builtin_prefix) ? name.substr(builtin_prefix.size()) : name;
}

}  // namespace surefoot::detail
