// A script after parsing. It holds no tick rate, so one script plays at any.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "surefoot/move.hpp"

namespace surefoot::detail {

inline constexpr std::size_t max_script_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_script_lines = 2'000'000;
inline constexpr std::size_t max_script_line_bytes = 4096;
inline constexpr double max_script_seconds = 30 * 24 * 3600;
inline constexpr double max_script_ticks = max_script_seconds * max_tick_rate;
inline constexpr double max_script_degrees = 1e6;

/// Times are whole billionths, so that 0.1 s and 6 ticks are the same instant at 60 Hz.
struct ScriptTime {
  static constexpr std::int64_t unit = 1'000'000'000;

  std::int64_t billionths = 0;
  bool in_ticks = false;  // otherwise in seconds

  std::int64_t exact(int tick_rate) const { return in_ticks ? billionths : billionths * tick_rate; }
  Tick ticks(int tick_rate) const { return (exact(tick_rate) + unit / 2) / unit; }
};

/// Up to three 32-bit words of a game's input field.
struct FieldValue {
  std::uint16_t slot = 0;
  std::size_t count = 0;
  std::array<std::int32_t, 3> words = {};
};

enum class Verb { move, look, turn, press, release, tap, set, request, end, loop };

struct ScriptLine {
  ScriptTime time;
  std::size_t number = 0;  // in the file, from 1
  Verb verb = Verb::move;
  double first = 0;
  std::optional<double> second;
  Flag button{};
  FieldValue field;
  Request request;
};

/// The order of play. A look stops a turn, so of the two at one instant the turn goes last.
inline bool plays_before(const ScriptLine& a, const ScriptLine& b, int tick_rate) {
  const std::int64_t time_a = a.time.exact(tick_rate);
  const std::int64_t time_b = b.time.exact(tick_rate);
  if (time_a != time_b) return time_a < time_b;
  if ((a.verb == Verb::turn) != (b.verb == Verb::turn)) return b.verb == Verb::turn;
  return a.number < b.number;
}

/// Lines in order of play. How the two lists interleave depends on the tick rate.
struct ScriptTrack {
  std::vector<ScriptLine> in_seconds;
  std::vector<ScriptLine> in_ticks;
};

struct ScriptLines {
  ScriptTrack inputs;
  ScriptTrack requests;  // apart, because a request waits when its move is full
  std::optional<ScriptLine> finish;
};

Result<ScriptLines> parse_script(Name text, Name file, const Rules& rules);

}  // namespace surefoot::detail
