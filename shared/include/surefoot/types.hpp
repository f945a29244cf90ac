// Units and ids that every part of Surefoot shares.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "Surefoot needs exact floating point so that both ends agree: remove -ffast-math or /fp:fast"
#endif

namespace surefoot {

/// A step of the match's one timeline. There are 10 to 240 a second.
using Tick = std::int64_t;
/// A duration, or an instant on any steady clock of the caller's.
using Time = std::chrono::nanoseconds;
/// Bytes that the callee only borrows.
using Bytes = std::span<const std::byte>;
/// Text that the callee copies if it needs it later.
using Name = std::string_view;

/// A client of a match. Never reused; zero means none.
enum class ClientId : std::uint32_t {};
/// A character of a match. Never reused; zero means none.
enum class CharacterId : std::uint32_t {};
/// A movement mode: one of `mode::`, or from `Rules::add_mode`.
enum class ModeId : std::int32_t {};
/// A kind of one-shot request: one of `request::`, or from `Rules::add_request`.
enum class RequestId : std::int32_t {};
/// A kind of event that a step emits: one of `event::`, or from `Rules::add_event`.
enum class EventId : std::int32_t {};
/// A kind of thing that the server does to a character: one of `effect::`, or from
/// `Rules::add_effect`.
enum class EffectId : std::int32_t {};
/// One bit of a move's buttons: one of `flag::`, or from `Rules::add_flag`.
enum class Flag : std::uint32_t {};
/// A moving part of a level, such as a lift. Zero is the fixed geometry.
enum class BodyId : std::int32_t {};
/// A kind of entity, from `Rules::add_kind`.
enum class KindId : std::int32_t {};
/// An entity of a match. It is the same at every end, and zero means none.
enum class EntityId : std::uint64_t {};

/// How tall the capsule is.
enum class Stance : std::int32_t {
  stand,   ///< `field::stand_height` tall.
  crouch,  ///< `field::crouch_height` tall.
  prone,   ///< `field::prone_height` tall.
};

/// The slowest tick rate, in ticks a second.
inline constexpr int min_tick_rate = 10;
/// The fastest tick rate, in ticks a second.
inline constexpr int max_tick_rate = 240;

}  // namespace surefoot
