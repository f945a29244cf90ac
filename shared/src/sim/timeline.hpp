// Ticks, times and snapshot numbers, in exact integers.
#pragma once

#include <algorithm>

#include "surefoot/types.hpp"

namespace surefoot::detail {

using namespace std::chrono_literals;

/// Over four years at 240 Hz, and far from overflowing any time that is computed from it.
inline constexpr Tick max_tick = Tick{1} << 35;
/// Drawn times are whole 64ths of a tick.
inline constexpr std::int64_t subticks = 64;
/// A view names this many snapshots, and a delta's baseline is among as many.
inline constexpr int view_window = 24;
inline constexpr int tick_bits = 21;
inline constexpr int echo_bits = 14;
inline constexpr Time echo_unit = 250us;
inline constexpr Time interruption = 1s;

/// For a tick that came from the network.
constexpr bool plausible(Tick tick) { return tick >= 0 && tick <= max_tick; }

/// `b` must be positive.
constexpr std::int64_t floor_divide(std::int64_t a, std::int64_t b) {
  // Many processors divide 32 bits several times as fast as 64.
  if ((a | b) >> 32 == 0) return static_cast<std::uint32_t>(a) / static_cast<std::uint32_t>(b);
  return a / b - (a % b < 0 ? 1 : 0);
}
/// Where a numbered item goes in a ring of this size.
constexpr std::size_t ring_index(std::int64_t number, std::int64_t size) {
  return static_cast<std::size_t>(number - floor_divide(number, size) * size);
}

/// The settings that turn ticks into times. Both ends hold the same.
struct Timeline {
  int tick_rate = 60;
  int snapshot_rate = 20;
  int phase = 0;  // staggers one client's snapshots against the others'
  Tick wait_ticks = 15;
  Tick rewind_ticks = 30;

  static constexpr std::int64_t second = 1'000'000'000;

  /// Rounds up, so that `ticks_in(time_of(tick))` is `tick`.
  Time time_of(Tick tick) const {
    const std::int64_t seconds = floor_divide(tick, tick_rate);
    return Time(seconds * second +
                ((tick - seconds * tick_rate) * second + tick_rate - 1) / tick_rate);
  }
  std::int64_t subticks_in(Time time) const {
    const std::int64_t seconds = floor_divide(time.count(), second);
    const std::int64_t rate = tick_rate * subticks;
    return seconds * rate + (time.count() - seconds * second) * rate / second;
  }
  Tick ticks_in(Time time) const { return floor_divide(subticks_in(time), subticks); }
  Time period() const { return time_of(1); }

  /// The number of the newest snapshot sent on or before this tick.
  std::int64_t snapshot_at(Tick tick) const {
    return floor_divide((tick + phase) * snapshot_rate, tick_rate);
  }
  Tick tick_of_snapshot(std::int64_t number) const {
    return floor_divide(number * tick_rate + snapshot_rate - 1, snapshot_rate) - phase;
  }
  bool snapshot_due(Tick tick) const { return snapshot_at(tick) != snapshot_at(tick - 1); }
  /// The most ticks between two snapshots.
  Tick snapshot_ticks() const { return (tick_rate + snapshot_rate - 1) / snapshot_rate; }
  /// A pose is neither drawn nor used as a baseline once it is this much older than the newest.
  Tick pose_lifetime() const { return std::max<Tick>(tick_rate, 3 * snapshot_ticks()); }
  /// How far back any move's view can reach from the world tick.
  Tick history_ticks() const {
    return pose_lifetime() + rewind_ticks + wait_ticks + snapshot_ticks() + 4;
  }
};

/// Which of the newest numbered packets have arrived: bit n stands for `newest - n`.
struct Arrivals {
  std::int64_t newest = 0;
  std::uint32_t mask = 0;

  bool has(std::int64_t number) const {
    return number <= newest && newest - number < 32 && (mask >> (newest - number) & 1) != 0;
  }
  void add(std::int64_t number, std::uint32_t with = 1) {
    if (mask == 0) newest = number;
    if (number > newest) {
      mask = number - newest < 32 ? mask << (number - newest) : 0;
      newest = number;
    }
    if (newest - number < 32) mask |= with << (newest - number);
  }
};

}  // namespace surefoot::detail
