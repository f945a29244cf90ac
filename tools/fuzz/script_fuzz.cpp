// Any text is either refused with a cause, or plays with finite input.
#include <cstdlib>

#include "surefoot/script.hpp"

namespace {

using namespace surefoot;

Rules rules_with_every_kind_of_input() {
  Rules rules;
  rules.add_flag("fire");
  rules.add_request("dash", 5, {});
  rules.add<std::int32_t, Scope::input>({.name = "slot", .min = 0, .max = 9});
  rules.add<std::int64_t, Scope::input>({.name = "seed"});
  rules.add<Vec3, Scope::input>({.name = "aim"});
  rules.add<bool, Scope::input>({.name = "lean"});
  return rules;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Rules rules = rules_with_every_kind_of_input();
  const Result<Script> script =
      Script::parse({reinterpret_cast<const char*>(data), size}, "script", rules);
  if (!script) {
    if (!script.status().message().starts_with("script")) std::abort();
    return 0;
  }
  for (const int tick_rate : {min_tick_rate, max_tick_rate}) {
    const Pilot pilot = script->play();
    Command command;
    for (Tick tick = 1; tick <= 50 && !command.last; ++tick) {
      command.request_count = 0;
      pilot({.rules = &rules, .tick_rate = tick_rate}, tick, {}, command);
      if (!(std::abs(command.input.get(field::yaw)) <= 360)) std::abort();
    }
  }
  return 0;
}
