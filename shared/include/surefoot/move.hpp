// One tick of one character: what goes into the step function, and what comes out.
#pragma once

#include <array>
#include <cstring>

#include "surefoot/bodies.hpp"
#include "surefoot/level.hpp"
#include "surefoot/rules.hpp"

namespace surefoot {

class Entities;
struct StepOutputs;
namespace detail {
class Others;
}

/// The most requests that one move runs.
inline constexpr std::size_t max_move_requests = 4;
/// The most effects that one move runs.
inline constexpr std::size_t max_move_effects = 16;
/// The most events that one move emits. Later ones are dropped.
inline constexpr std::size_t max_move_events = 16;

/// The bytes of a value, for a payload. The value must have no padding, and outlive the result.
template <class T>
Bytes bytes_of(const T& value) {
  static_assert(std::is_trivially_copyable_v<T>, "a payload must be trivially copyable");
  return std::as_bytes(std::span<const T, 1>(&value, 1));
}

/// The value in a payload, or `T{}` if the size is wrong.
template <class T>
T from_bytes(Bytes bytes) {
  static_assert(std::is_trivially_copyable_v<T>, "a payload must be trivially copyable");
  T value{};
  if (bytes.size() == sizeof value)
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
  return value;
}

/// Up to `max_payload` bytes, held in place.
class Payload {
 public:
  /// No bytes.
  Payload() = default;
  /// A copy of at most the first `max_payload` bytes.
  Payload(Bytes bytes)
      : size_(static_cast<std::uint8_t>(bytes.size() < max_payload ? bytes.size() : max_payload)) {
    if (size_ > 0) std::memcpy(data_.data(), bytes.data(), size_);
  }
  /// The bytes.
  Bytes bytes() const { return {data_.data(), size_}; }
  /// True if the bytes are the same.
  friend bool operator==(const Payload&, const Payload&) = default;

 private:
  std::uint8_t size_ = 0;
  std::array<std::byte, max_payload> data_{};
};

/// A one-shot request.
struct Request {
  RequestId kind{};      ///< What is asked.
  Payload payload = {};  ///< Of the size that was declared; otherwise the step refuses it.
  bool expired = false;  ///< It is over a second old, so the step refuses it.
  bool by_hold = false;  ///< Holding a button made it, so it is refused while that is ignored.
};

/// Something that the server does to a character, such as a knockback.
struct Effect {
  EffectId kind{};       ///< What is done.
  Payload payload = {};  ///< Of the size that was declared; otherwise the step skips it.
};

/// Another character that this move may touch.
struct Contact {
  Capsule capsule;  ///< Where it is taken to be on this tick.
  Vec3 away;        ///< The horizontal unit direction of the push if both are on one spot.
};

/// One tick of input.
struct Move {
  Tick tick = 0;                           ///< The world tick.
  Input input = {};                        ///< Already passed through `quantized`.
  std::span<const Request> requests = {};  ///< At most `max_move_requests`.
  std::span<const Contact> contacts = {};  ///< Empty unless player contact is on.
  /// Made up by the server because the real one never came. Hooks cannot tell.
  bool filled = false;
  /// At most `max_move_effects`. They run first, in order, on a filled move too. One that leaves a
  /// number that is not finite is undone.
  std::span<const Effect> effects = {};
  /// The character's entities, which the step changes as it does the state. Without them, no hook
  /// can spawn one.
  Entities* entities = nullptr;
  /// Optional: overwritten with what hooks applied to others, and with the entities' events.
  StepOutputs* outputs = nullptr;
  /// Not API. Sessions answer a hook's questions about other characters here; null is nobody.
  detail::Others* others = nullptr;
};

/// What a step reads besides the state and the move. It borrows; only `bodies` may be null.
struct World {
  const Rules* rules = nullptr;       ///< The modes and hooks.
  const Level* level = nullptr;       ///< The geometry.
  const Tuning* tuning = nullptr;     ///< The tuning in force. It must pass `Rules::check`.
  const WorldState* state = nullptr;  ///< The world fields in force.
  int tick_rate = 60;                 ///< Ticks a second.
  const Bodies* bodies = nullptr;     ///< Those added in play.
};

/// Something that happened during a step.
struct StepEvent {
  EventId id{};          ///< What happened.
  Payload payload = {};  ///< Its details.
};

/// What a step gives besides the new state.
struct StepResult {
  std::array<StepEvent, max_move_events> events = {};  ///< The first `event_count`, in order.
  std::size_t event_count = 0;                         ///< How many events there were.
  std::array<bool, max_move_requests> granted = {};    ///< For each of the move's requests.
  bool pushed = false;                                 ///< A contact moved the character.
  /// A hook chose an unknown mode or left a number that is not finite, or an effect was malformed.
  bool refused = false;
  /// The capsule as the move left it, with any size that a hook gave it.
  Capsule capsule = {};
};

/// Runs one move, and then the character's entities. It cannot tell which end it is on, does no I/O
/// and does not allocate. The same arguments give the same bits on every platform. `result` is
/// overwritten, so it can be reused.
void step(State& state, const Move& move, const World& world, StepResult& result);

/// The input as the wire carries it: rounded, within each field's range, and with unknown buttons
/// up. A number that is not finite becomes the field's initial value.
Input quantized(const Rules& rules, const Input& input);

/// A new character's state. Within a step of a floor it is at rest on it; otherwise it is falling.
State spawn_state(const World& world, const Spawn& spawn, Tick tick = 0);

/// Moves a state to a place, at rest, and marks the change as a teleport. For `Server::edit`.
void teleport(State& state, const Spawn& to);

/// The character's capsule under this tuning. `StepResult::capsule` has a hook's changes too.
Capsule capsule_of(const State& state, const Tuning& tuning);

/// The surface that the character's last move left it on. Zero in the air, or on plain ground.
SurfaceId surface_of(const State& state);

/// The volumes that the character's last move left it in.
VolumeList volumes_of(const State& state);

}  // namespace surefoot
