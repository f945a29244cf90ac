// A short soak that keeps its events and traces, to show that the bots used what is being tested.
#pragma once

#include "surefoot/soak.hpp"
#include "tests/game_api/match.hpp"

namespace surefoot::story {

/// Bots play for a while, and then leave.
inline std::vector<Guest*> soak(Match& match, const std::function<Pilot(std::uint64_t seed)>& bots,
                                int count, Time duration) {
  std::vector<Guest*> guests;
  for (int seed = 1; seed <= count; ++seed) {
    guests.push_back(&match.knock());
    guests.back()->client.set_pilot(bots(static_cast<std::uint64_t>(seed)));
  }
  match.run(duration);
  for (Guest* guest : guests) guest->client.leave();
  match.run(3s);
  return guests;
}

/// The network changed nothing, and no hook keeps state of its own.
inline void expect_flawless(const Match& match, const std::vector<Guest*>& guests) {
  for (const Guest* guest : guests) {
    EXPECT_EQ(guest->corrections(), 0U);
    EXPECT_GT(guest->player.server_trace().size(), 600U);
    EXPECT_TRUE(guest->player.predicted_trace() == guest->player.server_trace());
    EXPECT_TRUE(guest->of(OnClient::self_check).empty());
  }
  EXPECT_TRUE(match.of(OnServer::self_check).empty());
  EXPECT_EQ(match.server.stats().moves_refused, 0U);
}

inline int ticks_in(const Trace& trace, ModeId mode) {
  return static_cast<int>(std::ranges::count_if(
      trace, [&](const State& state) { return state.get(field::mode) == mode; }));
}

inline Trace offline(const Game& game, Name script) {
  return offline_trace(game, script_of(script, game.rules));
}

inline float speed(const State& state) { return length(horizontal(state.get(field::velocity))); }
inline Vec3 place(const State& state) { return state.get(field::position); }

}  // namespace surefoot::story
