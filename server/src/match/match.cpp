#include "server/src/match/match.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::detail {

Match::Match(Game game, std::uint64_t seed)
    : game_(std::move(game)),
      server_(game_.rules, game_.level.value_or(Level{}), game_.config),
      random_(seed, 0x5407e) {
  if (game_.on_start && server_.status()) game_.on_start(server_);
}

int Match::run(Time now) {
  handle_events();
  int ticks = 0;
  for (; server_.tick(now); ++ticks) {
    handle_events();
    if (game_.on_tick) game_.on_tick(server_);
    shove_those_due();
  }
  return ticks;
}

// A call below fails only if its client has left since the event, which needs no handling.
void Match::handle_events() {
  for (ServerEvent event; server_.poll(event);) {
    if (on_event) on_event(event);
    if (event.kind == ServerEvent::Kind::ready) next_shove_[event.client].reset();
    if (event.kind == ServerEvent::Kind::left) next_shove_.erase(event.client);
    if (game_.on_event && game_.on_event(server_, event)) continue;
    if (event.kind == ServerEvent::Kind::hello) (void)server_.admit(event.client);
    if (event.kind == ServerEvent::Kind::ready) {
      const World world = server_.world();
      const auto& spawns = world.level->spawns;
      const Spawn spawn = spawns.empty() ? Spawn{} : spawns[spawned_++ % spawns.size()];
      (void)server_.spawn(spawn_state(world, spawn, server_.tick()), event.client);
    }
  }
}

void Match::shove_every(Time interval) {
  const double ticks = std::chrono::duration<double>(interval).count() * server_.world().tick_rate;
  shove_interval_ = interval > Time{} ? std::max<Tick>(1, std::llround(ticks)) : 0;
}

Status Match::shove(CharacterId character) {
  State state;
  server_.state(character, state);
  // One draw a statement: compilers differ on the order of operands.
  const float speed = random_.between(3, 6);
  const Vec3 push = look_direction(random_.between(-180, 180)) * speed;
  state.set(field::velocity, state.get(field::velocity) + push + Vec3{0, random_.between(2, 4), 0});
  state.set(field::mode, mode::falling);
  state.set(field::base, BodyId{});
  Status status = server_.edit(character, state);
  if (status) ++shoves_;
  return status;
}

void Match::shove_those_due() {
  if (shove_interval_ == 0) return;
  for (auto& [client, due] : next_shove_) {
    const CharacterId character = server_.character(client);
    const std::optional<Tick> tick = server_.last_move(character);
    if (!tick || (due && *tick < *due)) continue;
    if (due) (void)shove(character);
    due = *tick + shove_interval_;
  }
}

}  // namespace surefoot::detail
