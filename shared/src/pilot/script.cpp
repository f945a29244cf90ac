// Playing a parsed script.
#include "surefoot/script.hpp"

#include <algorithm>
#include <cmath>

#include "shared/src/pilot/script_lines.hpp"

namespace surefoot {
namespace {

using detail::ScriptLine;
using detail::ScriptLines;
using detail::Verb;

class Cursor {
 public:
  /// Takes the next line, if its time is at most `now` ticks.
  const ScriptLine* next(const detail::ScriptTrack& timeline, Tick now, int tick_rate) {
    const auto due = [&](const std::vector<ScriptLine>& lines, std::size_t at) {
      return at < lines.size() && lines[at].time.ticks(tick_rate) <= now ? &lines[at] : nullptr;
    };
    const ScriptLine* a = due(timeline.in_seconds, seconds_);
    const ScriptLine* b = due(timeline.in_ticks, ticks_);
    if (a != nullptr && (b == nullptr || plays_before(*a, *b, tick_rate))) {
      ++seconds_;
      return a;
    }
    if (b != nullptr) ++ticks_;
    return b;
  }

 private:
  std::size_t seconds_ = 0;
  std::size_t ticks_ = 0;
};

class Player {
 public:
  explicit Player(std::shared_ptr<const ScriptLines> script) : script_(std::move(script)) {}

  void operator()(const World& world, Tick /*tick*/, const State& /*state*/, Command& command) {
    const int rate = world.tick_rate;
    hold(command.input, Flag{tapped_}, false);
    tapped_ = 0;
    play_due_lines(rate, command);

    if (const std::optional<ScriptLine>& finish = script_->finish) {
      const Tick length = std::max<Tick>(1, finish->time.ticks(rate));
      if (finish->verb == Verb::end) {
        command.last = moves_ + 1 >= length;
      } else if (moves_ >= length) {
        moves_ = 0;
        inputs_ = requests_ = {};
        play_due_lines(rate, command);
      }
    }
    if (turn_ != 0) look(yaw_ + turn_ / rate, command.input);
    ++moves_;
  }

 private:
  void play_due_lines(int rate, Command& command) {
    while (const ScriptLine* line = inputs_.next(script_->inputs, moves_, rate)) {
      apply(*line, command.input);
    }
    while (command.request_count < max_move_requests) {
      const ScriptLine* line = requests_.next(script_->requests, moves_, rate);
      if (line == nullptr) break;
      command.requests[command.request_count++] = line->request;
    }
  }

  void apply(const ScriptLine& line, Input& input) {
    const auto bit = static_cast<std::uint32_t>(line.button);
    switch (line.verb) {
      case Verb::move:
        input.set(field::forward, static_cast<float>(line.first));
        input.set(field::right, static_cast<float>(line.second.value_or(0)));
        break;
      case Verb::look:
        look(line.first, input);
        if (line.second) input.set(field::pitch, static_cast<float>(*line.second));
        turn_ = 0;
        break;
      case Verb::turn:
        turn_ = line.first;
        break;
      case Verb::set:
        for (std::size_t i = 0; i < line.field.count; ++i) {
          const InputField<std::int32_t> word{static_cast<std::uint16_t>(line.field.slot + i)};
          input.set(word, line.field.words[i]);
        }
        break;
      default:
        hold(input, line.button, line.verb != Verb::release);
        tapped_ = line.verb == Verb::tap ? tapped_ | bit : tapped_ & ~bit;
    }
  }

  void look(double yaw, Input& input) {
    yaw_ = std::fmod(yaw, 360);  // exact on every platform
    input.set(field::yaw, static_cast<float>(yaw_));
  }

  std::shared_ptr<const ScriptLines> script_;
  Cursor inputs_;
  Cursor requests_;
  Tick moves_ = 0;  // since the start, or the last loop
  double yaw_ = 0;  // a float would drift over a long turn
  double turn_ = 0;
  std::uint32_t tapped_ = 0;
};

}  // namespace

struct Script::Lines : ScriptLines {};

Result<Script> Script::parse(Name text, Name file, const Rules& rules) {
  Result<ScriptLines> lines = detail::parse_script(text, file, rules);
  if (!lines) return lines.status();
  Script script;
  script.lines_ = std::make_shared<const Lines>(Lines{std::move(*lines)});
  return script;
}

bool Script::ends() const { return lines_ && lines_->finish && lines_->finish->verb == Verb::end; }

Pilot Script::play() const { return Player(lines_ ? lines_ : std::make_shared<const Lines>()); }

}  // namespace surefoot
