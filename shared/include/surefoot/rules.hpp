// The rule set: the fields, buttons, modes, requests, effects, events, kinds of entity and hooks
// that both ends share.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "surefoot/fields.hpp"
#include "surefoot/status.hpp"

namespace surefoot {

class EntityStep;
class Step;

/// Code that runs inside a step, on both ends and again in replays. It may read and write only
/// what `Step` lends it, and must use only + - * /, sqrt and the functions of math.hpp.
struct Hook {
  void (*call)(Step&, const void* user) noexcept = nullptr;  ///< Null does nothing.
  const void* user = nullptr;  ///< Constant data, such as field handles. It must outlive the rules.
};

/// A hook that calls a const member function, as in `hook<&Dash::run>(this)`.
template <auto Method, class T>
Hook hook(const T* object) {
  return {
      [](Step& step, const void* user) noexcept { (static_cast<const T*>(user)->*Method)(step); },
      object};
}

/// Code that runs an entity for one tick. What `Hook` says holds for it too.
struct EntityHook {
  void (*call)(EntityStep&, const void* user) noexcept = nullptr;  ///< Null does nothing.
  const void* user = nullptr;  ///< Constant data, such as field handles. It must outlive the rules.
};

/// An entity's hook that calls a const member function, as in `hook<&Launcher::fly>(this)`.
template <auto Method, class T>
requires std::is_invocable_v<decltype(Method), const T*, EntityStep&> EntityHook
hook(const T* object) {
  return {
      [](EntityStep& it, const void* user) noexcept { (static_cast<const T*>(user)->*Method)(it); },
      object};
}

/// A kind of entity, such as a rocket.
struct KindDef {
  Name name;            ///< Unique among kinds.
  EntityHook run = {};  ///< Runs once a tick. Without it the entity stays as it is.
};

/// When a hook runs. Hooks of one phase run in the order of adding.
enum class Phase {
  before_mode,  ///< Once a move, after buttons, requests and stance and before any motion.
  after_mode,   ///< Once a move, after all motion.
  /// Once a move, before the built-in buttons and any request act. The place to ignore a button, or
  /// to change tuning that they read, such as `field::jump_speed`.
  before_buttons,
  /// Once a move, after the built-in buttons have acted and the base has carried the character, and
  /// before any request runs. A slide starts and ends here.
  before_requests,
  /// Once a move, after the requests and before the stance follows the mode. Prone ends here.
  after_requests,
};

/// A movement mode.
struct ModeDef {
  Name name;              ///< Unique among modes; appears in traces.
  bool grounded = false;  ///< True if the character is on a floor, and so rides its base.
  Hook enter = {};        ///< Runs after the old mode's `exit`.
  Hook run = {};          ///< Runs once a substep while the mode lasts.
  Hook exit = {};         ///< Runs on leaving. It cannot choose a mode.
};

/// A game's own hooks for a built-in mode. A null hook leaves the built-in one in place.
struct ModeHooks {
  Hook enter = {};  ///< As in `ModeDef`.
  Hook run = {};    ///< As in `ModeDef`.
  Hook exit = {};   ///< As in `ModeDef`.
};

/// A field to add.
struct FieldDef {
  Name name;           ///< Letters, digits and underscores; unique in its scope.
  bool shown = false;  ///< State, server and entity fields: other players get the value.
  /// The least value. Inputs are clamped to the range, and tuning outside it is refused.
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();  ///< The greatest value.
  /// Input only: when the server makes up moves for a silent player, the field goes back to its
  /// initial value as the stick does. Otherwise it keeps its last value.
  bool release_when_filled = false;
  /// A shown float or Vec3 only: other players see it blended between snapshots.
  bool blended = false;
};

/// How a field is stored. An enum is an int32.
enum class FieldType {
  boolean,  ///< bool
  int32,    ///< std::int32_t
  int64,    ///< std::int64_t
  real,     ///< float
  vec3,     ///< Vec3
};

/// A declared field, for code that walks over all of them.
struct FieldInfo {
  std::string name;                   ///< As declared.
  FieldType type = FieldType::int32;  ///< As declared.
  std::uint16_t slot = 0;             ///< The `slot` of its handle.
  bool shown = false;                 ///< As declared.
  double min = 0;                     ///< As declared.
  double max = 0;                     ///< As declared.
  bool release_when_filled = false;   ///< As declared.
  bool blended = false;               ///< As declared.
};

/// Every mode's id is less than this. Some ids below it name no mode.
inline constexpr std::size_t max_modes = 80;
/// The most bytes that a request, an effect or an event carries.
inline constexpr std::size_t max_payload = 32;

/// The built-in modes.
namespace mode {
inline constexpr ModeId walking{0};   ///< On a floor: walk, sprint or crouch.
inline constexpr ModeId falling{1};   ///< In the air.
inline constexpr ModeId slide{2};     ///< Sliding on a floor.
inline constexpr ModeId prone{3};     ///< Crawling.
inline constexpr ModeId swimming{4};  ///< In water.
inline constexpr ModeId ladder{64};   ///< On a ladder.
}  // namespace mode

/// The built-in requests.
namespace request {
/// Go prone. Granted in a slide, or when walking with a low capsule. No payload.
inline constexpr RequestId prone{0};
}  // namespace request

/// The built-in effects.
namespace effect {
/// Starts a fall. The payload is a Vec3: the new velocity, m/s.
inline constexpr EffectId launch{0};
/// Marks the move from which a character has a new class. It has no payload and no hook.
inline constexpr EffectId retune{1};
}  // namespace effect

/// The built-in events.
namespace event {
inline constexpr EventId jumped{0};        ///< No payload.
inline constexpr EventId landed{1};        ///< The payload is a float: the speed of the fall, m/s.
inline constexpr EventId mode_changed{2};  ///< The payload is a `ModeChange`.
inline constexpr EventId teleported{3};    ///< The payload is a float: the yaw to give the camera.
inline constexpr EventId out_of_world{4};  ///< Below the kill height, or in a volume that kills.
inline constexpr EventId entered_volume{256};  ///< The payload is a `VolumeId`.
inline constexpr EventId left_volume{257};     ///< The payload is a `VolumeId`.
}  // namespace event

/// The payload of `event::mode_changed`.
struct ModeChange {
  ModeId from{};  ///< The mode that ended.
  ModeId to{};    ///< The mode that began.
};

namespace detail {
struct RuleTables;
template <class T>
constexpr FieldType field_type() {
  if constexpr (std::is_same_v<T, bool>) {
    return FieldType::boolean;
  } else if constexpr (std::is_same_v<T, std::int64_t>) {
    return FieldType::int64;
  } else if constexpr (std::is_same_v<T, float>) {
    return FieldType::real;
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return FieldType::vec3;
  } else {
    static_assert(std::is_same_v<T, std::int32_t> || (std::is_enum_v<T> && sizeof(T) == 4),
                  "a field is a bool, int32, int64, float, Vec3 or 32-bit enum");
    return FieldType::int32;
  }
}
}  // namespace detail

/// A rule set. It is a value that starts with the built-ins; sessions keep a copy. Both ends must
/// add the same things in the same order.
///
/// An `add` that fails returns a harmless handle and sets `status`, which sessions check.
///
/// Built-ins take nothing from a game's quotas, and a later release leaves a game's ids and names
/// alone: if a game uses the name of a newer built-in, that one is called "builtin.NAME" instead.
class Rules {
 public:
  /// The built-in rules.
  Rules();
  /// Copies. Later additions to one do not reach the other.
  Rules(const Rules& other);
  /// Copies.
  Rules& operator=(const Rules& other);
  /// Leaves the hooks' user data alone.
  ~Rules();

  /// Success, or the first addition that failed.
  Status status() const;

  /// Declares a field. A game has 512 bytes of state, 48 of input, 220 of tuning, 244 of world
  /// state and 128 of server fields. At most 128 bytes are shown. A bool takes 4 bytes.
  template <class T, Scope S>
  Field<T, S> add(const FieldDef& def, T initial = {}) {
    static_assert(S != Scope::entity, "an entity's field belongs to a kind: use add_to");
    Values<S> scratch;
    scratch.set(Field<T, S>{0}, initial);
    return {add_field(S, detail::field_type<T>(), def, &scratch)};
  }
  /// Declares a button. A game has 27.
  Flag add_flag(Name name);
  /// Declares a mode. A game has 59.
  ModeId add_mode(const ModeDef& def);
  /// Declares a one-shot request whose payload is exactly `payload_size` bytes. The hook grants it
  /// by acting, or calls `Step::refuse`. A game has 255.
  RequestId add_request(Name name, std::size_t payload_size, Hook on_request);
  /// Declares an event that hooks may emit. A game has 251.
  EventId add_event(Name name);
  /// Adds a hook that runs on every move.
  void add_hook(Phase phase, Hook on_move);
  /// Declares an effect whose payload is exactly `payload_size` bytes. The hook runs at the start
  /// of the move that carries the effect, and reads `Step::payload`. A game has 256.
  EffectId add_effect(Name name, std::size_t payload_size, Hook on_effect);
  /// Holding the button makes the request, once for each hold. `seconds` says how long, from one
  /// tick to 60 s. The request must have no payload. It is refused on a move on which the button is
  /// ignored. A game has 8.
  void request_on_hold(Flag button, TuningField<float> seconds, RequestId request);
  /// Other players who see a character get this event of its too.
  void show(EventId id);
  /// Declares a kind of entity. A game has 256.
  KindId add_kind(const KindDef& def);
  /// Declares a field of a kind of entity. Each kind has 64 bytes, and any of them may be shown.
  template <class T>
  EntityField<T> add_to(KindId kind, const FieldDef& def, T initial = {}) {
    EntityValues scratch;
    scratch.set(EntityField<T>{0}, initial);
    return {add_entity_field(kind, detail::field_type<T>(), def, &scratch)};
  }

  /// Gives a built-in mode the game's own hooks, which may call `Step::run_builtin`. The mode keeps
  /// its id and name, and still hands over to swimming. It can be replaced once.
  void replace_mode(ModeId id, const ModeHooks& hooks);
  /// Gives a built-in request the game's own hook, which may call `Step::run_builtin`. It can be
  /// replaced once.
  void replace_request(RequestId id, Hook on_request);
  /// Turns a built-in mode off: nothing enters it. Walking and falling can only be replaced.
  void disable(ModeId id);
  /// Turns a built-in request off: no held button makes it, and it is always refused.
  void disable(RequestId id);

  /// A block that holds each field's initial value, as in `rules.initial<Scope::tuning>()`.
  template <Scope S>
  Values<S> initial() const {
    Values<S> values;
    copy_initial(S, &values);
    return values;
  }
  /// The fields of a scope, in the order of declaring.
  std::span<const FieldInfo> fields(Scope scope) const;
  /// The fields of a kind of entity, in the order of declaring.
  std::span<const FieldInfo> fields_of(KindId kind) const;
  /// The field with this name and type, if there is one.
  template <class T, Scope S>
  std::optional<Field<T, S>> find(Name name) const {
    for (const FieldInfo& info : fields(S)) {
      if (info.name == name && info.type == detail::field_type<T>()) return Field<T, S>{info.slot};
    }
    return std::nullopt;
  }
  /// The button with this name, in any letter case.
  std::optional<Flag> find_flag(Name name) const;
  /// The request with this name, in any letter case.
  std::optional<RequestId> find_request(Name name) const;
  /// The effect with this name, in any letter case.
  std::optional<EffectId> find_effect(Name name) const;
  /// The kind of entity with this name, in any letter case.
  std::optional<KindId> find_kind(Name name) const;
  /// The mode's name; empty if there is no such mode.
  Name name(ModeId id) const;
  /// The request's name; empty if there is no such request.
  Name name(RequestId id) const;
  /// The event's name; empty if there is no such event.
  Name name(EventId id) const;
  /// The effect's name; empty if there is no such effect.
  Name name(EffectId id) const;
  /// The button's name; empty if there is no such button.
  Name name(Flag id) const;
  /// The kind's name; empty if there is no such kind.
  Name name(KindId id) const;

  /// Refuses, naming the field, a value that is not finite, is out of range or contradicts another.
  Status check(const Tuning& tuning) const;
  /// Refuses, naming the field, a value that is not finite or is out of range, or an unknown mode.
  Status check(const State& state) const;
  /// Refuses, naming the field, a value that is not finite or is out of range.
  Status check(const WorldState& world) const;
  /// Refuses, naming the field, a value that is not finite or is out of range.
  Status check(const ServerValues& values) const;

 private:
  friend struct detail::RuleTables;
  std::uint16_t add_field(Scope scope, FieldType type, const FieldDef& def, const void* initial);
  std::uint16_t add_entity_field(KindId kind, FieldType type, const FieldDef& def,
                                 const void* initial);
  void copy_initial(Scope scope, void* values) const;
  std::unique_ptr<detail::RuleTables> tables_;
};

/// The fields in which two states differ, with both values, as in "velocity: (0, 0, -5) and
/// (3, 4, -5); stance: stand and crouch". Empty if they are the same.
std::string differences(const Rules& rules, const State& a, const State& b);

}  // namespace surefoot
