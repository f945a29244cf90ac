#include "tools/testing/src/rig/network.hpp"

#include "surefoot/mesh_level.hpp"

namespace surefoot::detail {

void Seat::frame(Time now, const Server& server) {
  if (before_advance_) before_advance_(now);
  client_.advance(now);
  for (ClientEvent event; client_.poll(event);) {
    if (handle_ && handle_(event)) continue;
    // This fails only if the level has changed again, and then another event follows.
    if (event.kind == ClientEvent::Kind::level) (void)client_.set_level(*server.world().level);
  }
  if (after_frame_) after_frame_();
}

void Network::serve(const std::function<void()>& receive, const std::function<void()>& send) {
  if (now() < server().next_tick()) return;
  const auto began = std::chrono::steady_clock::now();
  receive();
  const int ticks = match_.run(now());
  send();
  if (on_tick_time_ && ticks > 0) on_tick_time_((std::chrono::steady_clock::now() - began) / ticks);
}

Game with_level(Game game) {
  if (!game.level) game.level = *make_level(builtin_course(), game.rules);
  return game;
}

}  // namespace surefoot::detail
