// What client and server sessions have in common.
#pragma once

#include <functional>

#include "surefoot/entity.hpp"

namespace surefoot {

namespace detail {
class Answers;
}

/// The most bytes in one game message.
inline constexpr std::size_t max_message_size = 16384;
/// The most bytes in a client's hello.
inline constexpr std::size_t max_hello_size = 1024;

/// What became of a request on the server.
enum class Outcome {
  applied,  ///< Granted on its own tick.
  late,     ///< Granted on a later tick, because its own had been filled.
  expired,  ///< Refused for being over a second old.
  refused,  ///< Refused by the rules.
  dropped,  ///< Never run: its character or connection ended, or a pilot passed the rate limit.
  unknown,  ///< The connection was lost before the server's answer came.
};

/// Why a client was corrected. If none is set the correction is unexplained, which means that the
/// ends ran different code or a hook kept state outside its fields.
struct Causes {
  bool edit = false;          ///< The server edited the character.
  bool filled = false;        ///< The server filled ticks whose moves never came.
  bool late_request = false;  ///< A request ran after its tick.
  bool late_change = false;   ///< A world or tuning change came after its tick was predicted.
  bool effect = false;        ///< The server ran an effect without waiting for the client.
  /// True if any cause is set.
  bool explained() const { return edit || filled || late_request || late_change || effect; }
};

/// How a connection is doing, over the last few seconds.
struct LinkQuality {
  Time round_trip{};  ///< There and back.
  Time jitter{};      ///< How far the delay of an arriving packet typically strays.
  float loss = 0;     ///< The share of packets from the other end that were lost, 0 to 1.
  Time lead{};        ///< How long before their tick moves reach the server; negative if late.
  bool interrupted = false;  ///< Nothing has arrived for a second.
};

/// One change to a character's state, as a session makes it. Pointers last only for the call.
struct Change {
  /// What made the change.
  enum class Kind {
    spawned,    ///< The character exists, with this state.
    moved,      ///< A move ran for the first time.
    edited,     ///< Server: the game replaced the state after `tick`.
    corrected,  ///< Client: the server's state after `tick` replaced the predicted one.
    replayed,   ///< Client: a move ran again, after a correction.
    removed,    ///< The character is gone; this was its last state.
  };
  Kind kind = Kind::moved;             ///< What made the change.
  CharacterId character{};             ///< Whose state changed.
  ClientId owner{};                    ///< Zero if the server drives the character.
  Tick tick = 0;                       ///< The move's tick, or the tick that the change follows.
  World world = {};                    ///< What is in force on that tick.
  const State* state = nullptr;        ///< The state afterwards.
  const Move* move = nullptr;          ///< For `moved` and `replayed`.
  const State* before = nullptr;       ///< For `corrected`: what had been predicted for that tick.
  Causes causes = {};                  ///< For `corrected`.
  const StepResult* result = nullptr;  ///< With `move`, except from a recording.
  float distance = 0;  ///< For `corrected`: how far it moves the present position, m.
  /// On the server, if the rules have server fields: their values as the change was made.
  const ServerValues* values = nullptr;
  /// If the rules have kinds of entity: the character's entities afterwards.
  const Entities* entities = nullptr;
  /// With `before` and `entities`: those that had been predicted.
  const Entities* entities_before = nullptr;
  /// With `result`: what the entities emitted.
  std::span<const EntityEvent> entity_events = {};
  /// With `result`: what the hooks applied to other characters. On a client it is a prediction.
  std::span<const AppliedEffect> hits = {};
  /// Not API. With `move`, if its hooks asked about other characters: what they were told.
  const detail::Answers* answers = nullptr;
};

/// Sees every change, in order, on the thread that called the session: for traces and recordings.
/// It must not call into the session.
using Observer = std::function<void(const Change&)>;

}  // namespace surefoot
