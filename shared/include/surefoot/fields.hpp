// Fields: typed handles into fixed blocks of values.
#pragma once

#include <array>
#include <cstring>
#include <type_traits>

#include "surefoot/math.hpp"
#include "surefoot/types.hpp"

namespace surefoot {

/// Which block a field lives in.
enum class Scope {
  state,   ///< One character's. Predicted, compared and corrected.
  input,   ///< One move's. Sent from client to server.
  tuning,  ///< The match's settings. Each move gets a copy that hooks may change.
  world,   ///< The match's doors and switches. Changed by the server for a named tick.
  server,  ///< One character's, written by the server alone. Hooks cannot read it.
  entity,  ///< One entity's. Each kind has fields of its own: see `Rules::add_to`.
};

namespace detail {
// Not API. A block holds the built-in fields, then the game's. Each has room of its own, in words,
// so that a new built-in field takes nothing from a game.
struct BlockRoom {
  std::size_t builtin;
  std::size_t game;
};
inline constexpr std::array<BlockRoom, 6> block_room = {
    {{37, 128}, {7, 12}, {54, 55}, {0, 61}, {0, 32}, {0, 16}}};
// The last three words of a block absorb writes through a handle that names no field.
constexpr std::uint16_t spare_slot(Scope scope) {
  const BlockRoom room = block_room[static_cast<std::size_t>(scope)];
  return static_cast<std::uint16_t>(room.builtin + room.game);
}
constexpr std::size_t block_words(Scope scope) { return std::size_t{spare_slot(scope)} + 3; }
struct Words;
}  // namespace detail

/// A handle to one value. `T` is bool, int32, int64, float, Vec3 or a 32-bit enum. Get one from
/// `Rules::add`. A default handle names no field: it is harmless, and nothing is sent for it.
template <class T, Scope S>
struct Field {
  /// Where the value lies in its block. It may differ between releases, so do not store it.
  std::uint16_t slot = detail::spare_slot(S);
};

/// A field of a character's state.
template <class T>
using StateField = Field<T, Scope::state>;
/// A field of a move's input.
template <class T>
using InputField = Field<T, Scope::input>;
/// A field of the tuning.
template <class T>
using TuningField = Field<T, Scope::tuning>;
/// A field of the world's state.
template <class T>
using WorldField = Field<T, Scope::world>;
/// A field that only the server writes.
template <class T>
using ServerField = Field<T, Scope::server>;
/// A field of one kind of entity. On another kind it reaches whatever that keeps in its place.
template <class T>
using EntityField = Field<T, Scope::entity>;

/// A fixed, trivially copyable block of values. A default block is all zeros; `Rules::initial`
/// gives one that holds each field's initial value.
template <Scope S>
class Values {
 public:
  /// The field's value.
  template <class T>
  T get(Field<T, S> field) const {
    if constexpr (std::is_same_v<T, bool>) {
      return words_[field.slot] != 0;
    } else {
      T value;
      std::memcpy(static_cast<void*>(&value), words_.data() + field.slot, sizeof value);
      return value;
    }
  }
  /// Changes the field's value.
  template <class T>
  void set(Field<T, S> field, std::type_identity_t<T> value) {
    if constexpr (std::is_same_v<T, bool>) {
      words_[field.slot] = value ? 1 : 0;
    } else {
      std::memcpy(words_.data() + field.slot, &value, sizeof value);
    }
  }
  /// True if every field has the same bits.
  friend bool operator==(const Values&, const Values&) = default;

 private:
  friend struct detail::Words;
  std::array<std::uint32_t, detail::block_words(S)> words_{};
};

/// Everything about a character that its next step reads.
using State = Values<Scope::state>;
/// What a player does during one tick.
using Input = Values<Scope::input>;
/// The numbers that a designer sets.
using Tuning = Values<Scope::tuning>;
/// What the level's moving parts, and hooks, may depend on besides the tick.
using WorldState = Values<Scope::world>;
/// What the server alone decides about a character, such as its health. It is not predicted.
using ServerValues = Values<Scope::server>;
/// The game's own fields of one entity.
using EntityValues = Values<Scope::entity>;

/// Some tuning fields, with values: a character's class. It starts with none.
class Overrides {
 public:
  /// Adds a field, or changes its value. A handle that names no field is ignored.
  template <class T>
  void set(TuningField<T> field, std::type_identity_t<T> value) {
    const std::size_t end = field.slot + (sizeof(T) + 3) / 4;
    if (end > detail::spare_slot(Scope::tuning)) return;
    values_.set(field, value);
    for (std::size_t i = field.slot; i < end; ++i) mask_[i / 64] |= std::uint64_t{1} << i % 64;
  }
  /// True if it has no field.
  bool empty() const { return *this == Overrides(); }
  /// Writes its fields into `tuning`, and leaves the others. Check the result with `Rules::check`.
  void apply_to(Tuning& tuning) const;
  /// True if both have the same fields, with the same bits.
  friend bool operator==(const Overrides&, const Overrides&) = default;

 private:
  friend struct detail::Words;
  std::array<std::uint64_t, (detail::block_words(Scope::tuning) + 63) / 64> mask_{};
  Tuning values_;
};

/// The built-in fields.
namespace field {

/// Where the feet are, m.
inline constexpr StateField<Vec3> position{0};
/// In m/s, relative to the base.
inline constexpr StateField<Vec3> velocity{3};
/// The movement mode. Hooks change it with `Step::set_mode`.
inline constexpr StateField<ModeId> mode{6};
/// The capsule's present size.
inline constexpr StateField<Stance> stance{7};
/// Whether the character wants to be low. A crouch press flips it.
inline constexpr StateField<bool> crouch_wish{8};
/// The flags that the last move held.
inline constexpr StateField<std::int32_t> last_buttons{9};
/// What the character stands on.
inline constexpr StateField<BodyId> base{10};
/// Where it returns after falling out of the world.
inline constexpr StateField<Vec3> spawn_point{11};
/// The facing that it gets there, degrees.
inline constexpr StateField<float> spawn_yaw{14};
/// Counts teleports. Nothing is drawn between two states that differ in it.
inline constexpr StateField<std::int32_t> teleports{15};
/// The last move's yaw, or the facing that a spawn or teleport has just given, degrees.
inline constexpr StateField<float> facing_yaw{16};
/// The last move's pitch, degrees.
inline constexpr StateField<float> facing_pitch{17};

/// The stick along the view, -1 to 1. Sent in 8 bits.
inline constexpr InputField<float> forward{0};
/// The stick across the view, -1 to 1. Sent in 8 bits.
inline constexpr InputField<float> right{1};
/// Degrees; any finite angle. Sent in 16 bits.
inline constexpr InputField<float> yaw{2};
/// Degrees, -90 to 90. Sent in 16 bits.
inline constexpr InputField<float> pitch{3};
/// The flags that are down. Use `hold` and `held`.
inline constexpr InputField<std::int32_t> buttons{4};

/// Top walking speed, m/s.
inline constexpr TuningField<float> walk_speed{0};
/// Top speed while sprint is held, m/s.
inline constexpr TuningField<float> sprint_speed{1};
/// Top walking speed with a low capsule, m/s.
inline constexpr TuningField<float> crouch_speed{2};
/// At full stick, m/s².
inline constexpr TuningField<float> acceleration{3};
/// How fast velocity turns towards the stick, 1/s.
inline constexpr TuningField<float> ground_friction{4};
/// Slowing with no input, m/s².
inline constexpr TuningField<float> walk_braking{5};
/// Extra slowing for each m/s of speed, 1/s.
inline constexpr TuningField<float> braking_friction{6};
/// Downward, m/s².
inline constexpr TuningField<float> gravity{7};
/// Upward speed at take-off, m/s.
inline constexpr TuningField<float> jump_speed{8};
/// The share of `acceleration` that acts in the air.
inline constexpr TuningField<float> air_control{9};
/// The fastest fall, m/s.
inline constexpr TuningField<float> terminal_speed{10};
/// Of the capsule, m.
inline constexpr TuningField<float> radius{11};
/// Of the standing capsule, m.
inline constexpr TuningField<float> stand_height{12};
/// Of the crouched capsule, m.
inline constexpr TuningField<float> crouch_height{13};
/// Of the prone capsule, m.
inline constexpr TuningField<float> prone_height{14};
/// The tallest step that is walked up or down, m.
inline constexpr TuningField<float> step_height{15};
/// The steepest floor, degrees.
inline constexpr TuningField<float> max_slope{16};
/// The longest substep, s.
inline constexpr TuningField<float> max_substep{17};
/// Top crawling speed, m/s.
inline constexpr TuningField<float> prone_speed{18};
/// Slowing while prone, m/s².
inline constexpr TuningField<float> prone_braking{19};
/// Speed added by a dive out of a slide, m/s.
inline constexpr TuningField<float> prone_slide_impulse{20};
/// How long crouch is held to ask for prone, s.
inline constexpr TuningField<float> prone_hold_time{21};
/// A slide starts above this and ends at it, m/s.
inline constexpr TuningField<float> slide_min_speed{22};
/// The speed that steering alone can keep in a slide, m/s.
inline constexpr TuningField<float> slide_input_speed{23};
/// Speed added when a slide starts, m/s.
inline constexpr TuningField<float> slide_impulse{24};
/// Downhill pull in a slide, m/s² for each unit of the floor's tilt.
inline constexpr TuningField<float> slide_slope_pull{25};
/// The share of `ground_friction` that acts in a slide.
inline constexpr TuningField<float> slide_friction_scale{26};
/// Slowing in a slide, m/s².
inline constexpr TuningField<float> slide_braking{27};
/// The fastest slide, m/s.
inline constexpr TuningField<float> slide_max_speed{28};
/// Top swimming speed, m/s.
inline constexpr TuningField<float> swim_speed{29};
/// Lift on a submerged capsule, as a multiple of gravity.
inline constexpr TuningField<float> buoyancy{30};
/// Decay of a submerged swimmer's velocity, 1/s.
inline constexpr TuningField<float> water_friction{31};
/// Upward speed when climbing out at a bank, m/s.
inline constexpr TuningField<float> water_exit_speed{32};
/// If false, the character stops at ledges.
inline constexpr TuningField<bool> walk_off_ledges{33};
/// If false, it stops at ledges when crouched, sliding or prone.
inline constexpr TuningField<bool> walk_off_ledges_low{34};
/// The most substeps and mode changes in one move.
inline constexpr TuningField<std::int32_t> max_iterations{35};
/// If false, falling out emits `event::out_of_world` and does nothing more.
inline constexpr TuningField<bool> respawn_out_of_world{36};
/// The fastest that other players push the character, m/s.
inline constexpr TuningField<float> contact_speed{37};
/// Climbing speed on a ladder, m/s.
inline constexpr TuningField<float> ladder_speed{38};
/// The speed of a jump off a ladder, both away from it and upward, m/s.
inline constexpr TuningField<float> ladder_jump_speed{39};

}  // namespace field

/// The built-in buttons.
namespace flag {
/// A press jumps.
inline constexpr Flag jump{0x01};
/// A press crouches, stands or slides; a hold asks for prone.
inline constexpr Flag crouch{0x02};
/// Sprints while held.
inline constexpr Flag sprint{0x10};
}  // namespace flag

/// True if the button is down in this input.
inline bool held(const Input& input, Flag button) {
  return (static_cast<std::uint32_t>(input.get(field::buttons)) &
          static_cast<std::uint32_t>(button)) != 0;
}

/// Puts the button down, or lets it up.
inline void hold(Input& input, Flag button, bool down = true) {
  const auto now = static_cast<std::uint32_t>(input.get(field::buttons));
  const auto bit = static_cast<std::uint32_t>(button);
  input.set(field::buttons, static_cast<std::int32_t>(down ? now | bit : now & ~bit));
}

}  // namespace surefoot
