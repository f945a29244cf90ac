#include "tools/playground/take.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "surefoot/script.hpp"

namespace surefoot::playground {
namespace {

/// On a server that has been up for longer, the wait would dwarf the play.
constexpr Tick longest_wait = 250'000;

std::size_t hash_of(const State& state) {
  return std::hash<Name>()({reinterpret_cast<const char*>(&state), sizeof state});
}

std::string request_line(Tick tick, const Request& request, const Rules& rules) {
  std::string line = fmt::format("{}t request {}", tick, rules.name(request.kind));
  for (const std::byte byte : request.payload.bytes())
    line += fmt::format(" uint8:{}", static_cast<int>(byte));
  return line + "\n";
}

}  // namespace

Take::Take(std::span<const KeyBinding> keys) {
  for (const KeyBinding& binding : keys) {
    if (const auto* request = std::get_if<Request>(&binding.action))
      key_requests_.push_back(request->kind);
  }
}

void Take::observe(const Change& change) {
  if (change.kind == Change::Kind::spawned) {
    moves_.clear();
    requests_.clear();
    start_.spawn = {change.state->get(field::spawn_point), change.state->get(field::spawn_yaw)};
  }
  if (change.kind != Change::Kind::moved || moves_.size() == max_moves) return;
  if (moves_.empty()) {
    first_tick_ = change.tick;
    start_.tuning = *change.world.tuning;
    start_.tick_rate = change.world.tick_rate;
  }
  for (const Request& request : change.move->requests) {
    if (std::ranges::find(key_requests_, request.kind) != key_requests_.end())
      requests_.emplace(std::ssize(moves_), request);
  }
  moves_.push_back({change.move->input, hash_of(*change.state)});
}

std::string Take::script(Tick wait, const Rules& rules) const {
  std::string text;
  const auto out = std::back_inserter(text);
  Input before;
  Tick tick = wait;
  for (const Played& move : moves_) {
    const Input& input = move.input;
    const auto pair = [&](Name verb, InputField<float> a, InputField<float> b) {
      if (input.get(a) == before.get(a) && input.get(b) == before.get(b)) return;
      fmt::format_to(out, "{}t {} {:.4f} {:.4f}\n", tick, verb, input.get(a), input.get(b));
    };
    pair("move", field::forward, field::right);
    pair("look", field::yaw, field::pitch);
    for (std::uint32_t bit = 1; bit != 0; bit <<= 1U) {
      const Flag button{bit};
      if (held(input, button) == held(before, button)) continue;
      fmt::format_to(out, "{}t {} {}\n", tick, held(input, button) ? "press" : "release",
                     rules.name(button));
    }
    for (auto [each, end] = requests_.equal_range(tick - wait); each != end; ++each)
      text += request_line(tick, each->second, rules);
    before = input;
    ++tick;
  }
  return text + fmt::format("{}t end\n", tick);
}

Retake Take::after_waiting(Tick wait, const Rules& rules, const Level& level) const {
  Retake made = start_;
  made.script = script(wait, rules);
  made.wait = wait;
  made.moves = moves_.size();
  const auto parsed = Script::parse(made.script, "take", rules);
  if (!parsed) return made;
  const WorldState state = rules.initial<Scope::world>();
  const World world{&rules, &level, &made.tuning, &state, made.tick_rate};
  simulate(world, spawn_state(world, made.spawn), parsed->play(),
           wait + static_cast<Tick>(made.moves), [&](const Change& change) {
             if (change.tick - wait - 1 == static_cast<Tick>(made.reproduced) &&
                 hash_of(*change.state) == moves_[made.reproduced].state_hash) {
               ++made.reproduced;
             }
           });
  return made;
}

// Offline, the first move is on world tick 1. Here it came later, which matters only to those who
// touch a platform.
Retake Take::retake(const Rules& rules, const Level& level) const {
  Retake at_once = after_waiting(0, rules, level);
  if (at_once.reproduced == at_once.moves || first_tick_ <= 1 || first_tick_ > longest_wait) {
    return at_once;
  }
  Retake in_step = after_waiting(first_tick_ - 1, rules, level);
  return in_step.reproduced > at_once.reproduced ? in_step : at_once;
}

}  // namespace surefoot::playground
