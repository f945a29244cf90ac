#include "tools/testing/src/rig/network.hpp"

#include "surefoot/mesh_level.hpp"

namespace surefoot::detail {

void Seat::frame(Time now, const Server& server) {
  if (before_advance) before_advance(now);
  session.advance(now);
  for (ClientEvent event; session.poll(event);) {
    if (handle_event && handle_event(event)) continue;
    // This fails only if the level has changed again, and then another event follows.
    if (event.kind == ClientEvent::Kind::level) (void)session.set_level(*server.world().level);
  }
  if (after_frame) after_frame();
}

void Network::serve(const std::function<void()>& take_in, const std::function<void()>& send_out) {
  if (now() < match.server().next_tick()) return;
  const auto began = std::chrono::steady_clock::now();
  take_in();
  const int ticks = match.run(now());
  send_out();
  if (on_tick_time && ticks > 0) on_tick_time((std::chrono::steady_clock::now() - began) / ticks);
}

Game with_level(Game game) {
  if (!game.level) game.level = *make_level(builtin_course(), game.rules);
  return game;
}

}  // namespace surefoot::detail
