#include "tests/random_matches/setup.hpp"

#include "tests/random_matches/text.hpp"

namespace surefoot::random_match {

MatchSetup choose_match(Dice& dice) {
  MatchSetup setup;
  ServerConfig& config = setup.config;
  config.tick_rate = dice.one_of({10, 20, 30, 30, 60, 60, 60, 64, 128, 240});
  config.snapshot_rate = dice.one_of({10, 20, 20, 60});
  config.wait_limit = dice.one_of({0ms, 100ms, 250ms, 250ms, 250ms, 500ms, 1000ms});
  config.rewind_limit = dice.one_of({200ms, 500ms, 500ms, 1000ms});
  config.player_contact = dice.chance(0.5);
  config.first_tick = dice.one_of<Tick>({0, 0, 65'400, 4'294'967'200});
  config.effect_limit = dice.one_of({0ms, 250ms, 250ms, 250ms, 1000ms});
  // Time-outs are short, so that a short match can reach them.
  config.grace_period = dice.one_of({2500ms, 6000ms, 6000ms});
  setup.client_timeout = dice.one_of({3000ms, 7000ms, 7000ms});
  setup.axes = dice.one_of({0, 0, 3, 8, 11});
  setup.duration = dice.time(2s, config.tick_rate > 100 ? 4s : 7s);
  setup.armed = dice.chance(0.7);
  setup.quiet = dice.chance(0.25);
  config.entity_bytes = dice.one_of({100, 250, 250, 1000});
  config.self_check = dice.chance(0.15);
  config.jobs = dice.one_of({1, 1, 2, 5});
  // Backwards, so that anything that depends on the jobs' order shows.
  config.parallel_for = [](std::size_t count, const std::function<void(std::size_t)>& job) {
    while (count > 0) job(--count);
  };
  return setup;
}

GuestSetup choose_guest(Dice& dice, const ServerConfig& config) {
  GuestSetup setup;
  setup.link.rtt = dice.one_of({0ms, 30ms, 100ms, 150ms, 300ms, 450ms});
  setup.link.jitter = setup.link.rtt > 50ms ? dice.one_of({0ms, 5ms, 20ms}) : 0ms;
  setup.link.duplicate = dice.one_of({0.0, 0.0, 0.05});
  setup.frame_rate = dice.one_of({0.0, 0.0, 24.0, 60.0, 144.0});
  setup.clock_rate = dice.one_of({1.0, 1.0, 0.999, 1.001});
  setup.piloted = dice.chance(0.4);

  // A gap in the link is a longer one at the server: sending resumes only with the next frame.
  const Time tick = Time(1s) / config.tick_rate;
  const Time frame = setup.frame_rate > 0 ? Time(1s) / static_cast<int>(setup.frame_rate) : tick;
  const Time spare = config.wait_limit - tick - frame - 2 * setup.link.jitter - 2ms;
  if (spare >= 10ms && dice.chance(0.4)) {
    setup.longest_gap = spare;
  } else {
    setup.link.loss = dice.one_of({0.0, 0.0, 0.05, 0.2});
    setup.link.burst = dice.one_of({1.0, 1.0, 4.0});
  }
  return setup;
}

std::string describe(const MatchSetup& setup) {
  const ServerConfig& config = setup.config;
  return text(config.tick_rate, " Hz from tick ", config.first_tick, ", ", config.snapshot_rate,
              " snapshots a second, wait limit ", config.wait_limit, ", rewind limit ",
              config.rewind_limit, ", effect limit ", config.effect_limit, ", grace period ",
              config.grace_period, ", client time-out ", setup.client_timeout, ", ", setup.axes,
              " analog inputs, contact ", config.player_contact ? "on" : "off", ", ", config.jobs,
              " jobs", setup.armed ? text(", ", config.entity_bytes, " bytes for entities") : "",
              setup.quiet ? ", quiet" : "", config.self_check ? ", self-check" : "");
}

std::string describe(const GuestSetup& setup) {
  return text(setup.piloted ? "a pilot" : "input by frames", ", frame rate ", setup.frame_rate,
              ", clock rate ", setup.clock_rate, ", round trip ", setup.link.rtt, ", jitter ",
              setup.link.jitter, ", loss ", setup.link.loss, " in runs of ", setup.link.burst,
              setup.longest_gap > Time{} ? text(", no gap over ", setup.longest_gap) : "");
}

}  // namespace surefoot::random_match
