// The packed form of changes. These numbers are stored in users' files, and docs/recordings.md has
// the layout. To record something new, add a part; never change or extend one that was released.
#pragma once

#include <array>
#include <cstdint>

#include "surefoot/session.hpp"

namespace surefoot::detail {

/// The bits of a record's first byte. Kinds 0 to 5 are those of Change::Kind.
namespace lead {
inline constexpr unsigned kind_bits = 7;
inline constexpr unsigned parts_only = 6;  // the whole byte of a record that is not a change
inline constexpr unsigned filled = 8;
inline constexpr unsigned has_track = 16;  // otherwise the last change's track plus one
inline constexpr unsigned has_tick = 32;   // otherwise the track's last tick plus one
inline constexpr unsigned has_parts = 64;
inline constexpr unsigned unused = 128;
}  // namespace lead

static_assert(static_cast<int>(Change::Kind::moved) == 1 &&
              static_cast<int>(Change::Kind::removed) == 5);

enum class PartTag : std::uint32_t {
  end = 0,  // closes a list of parts, and has no length
  identity = 1,
  level = 2,
  tuning = 3,
  world = 4,
  requests = 5,
  contacts = 6,
  correction = 7,
  effects = 8,
  bodies = 9,
  server_fields = 10,
  entities = 11,
  predicted_entities = 12,
  answers = 13,
};

struct PartKind {
  PartTag tag;
  const char* name;
  bool affects_moves;
  bool needs_kinds = false;  // only rules with kinds of entity list it
};

/// A header lists these, for readers older than a part.
inline constexpr std::array part_kinds = {
    PartKind{PartTag::identity, "identity", true},
    PartKind{PartTag::level, "level", true},
    PartKind{PartTag::tuning, "tuning", true},
    PartKind{PartTag::world, "world fields", true},
    PartKind{PartTag::requests, "requests", true},
    PartKind{PartTag::contacts, "contacts", true},
    PartKind{PartTag::correction, "correction", false},
    PartKind{PartTag::effects, "effects", true},
    PartKind{PartTag::bodies, "bodies", true},
    PartKind{PartTag::server_fields, "server fields", false},
    PartKind{PartTag::entities, "entities", true, true},
    PartKind{PartTag::predicted_entities, "predicted entities", false, true},
    PartKind{PartTag::answers, "answers", true},
};

struct CauseKind {
  bool Causes::*member;
  const char* name;    // stored in headers, so it never changes
  const char* phrase;  // for `explain`
};

/// A cause's bit in a recording is its place in this list.
inline constexpr std::array cause_kinds = {
    CauseKind{&Causes::edit, "edit", "a server edit"},
    CauseKind{&Causes::filled, "filled", "filled ticks"},
    CauseKind{&Causes::late_request, "late_request", "a late request"},
    CauseKind{&Causes::late_change, "late_change", "a late world change"},
    CauseKind{&Causes::effect, "effect", "an effect that the server did not wait for"},
};

static_assert(sizeof(Causes) == cause_kinds.size(), "list each member of Causes above");

/// A delta has one mask byte for each group of this many words in which any word differs.
inline constexpr std::size_t group_words = 8;
/// A reader keeps this many levels, the most recently written, and a change may name any of them.
inline constexpr std::size_t held_levels = 16;
inline constexpr std::size_t max_tracks = 1 << 16;
inline constexpr std::size_t max_recorded_contacts = 4096;
/// Of one move's queries and the characters in their answers, together.
inline constexpr std::size_t max_recorded_answers = 1 << 16;
/// An entity's position, velocity and age, which come before its fields.
inline constexpr std::size_t motion_words = 7;
inline constexpr std::size_t packed_contact_size = sizeof(Capsule) + sizeof(Vec3);

static_assert(packed_contact_size == 32);

/// The scopes whose blocks changes hold.
inline constexpr std::array recorded_scopes = {Scope::state, Scope::input, Scope::tuning,
                                               Scope::world, Scope::server};

constexpr std::size_t index_of(Scope scope) { return static_cast<std::size_t>(scope); }

inline bool has_move(Change::Kind kind) {
  return kind == Change::Kind::moved || kind == Change::Kind::replayed;
}

/// Added to the number that gives a request's size, if holding a button made it.
inline constexpr std::size_t by_hold_mark = 2 * max_payload + 2;

}  // namespace surefoot::detail
