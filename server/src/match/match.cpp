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

int Match::run(Time now, const std::function<void()>& send_early) {
  if (handle_events()) give_classes();
  int ticks = 0;
  for (; server_.tick(now, send_early); ++ticks) {
    handle_events();
    if (game_.on_tick) game_.on_tick(server_);
    give_classes();
    shove_those_due();
  }
  return ticks;
}

// A call below fails only if its client has left since the event, which needs no handling.
bool Match::handle_events() {
  using Kind = ServerEvent::Kind;
  bool any = false;
  for (ServerEvent event; server_.poll(event); any = true) {
    effects_.add(event);
    if (on_event) on_event(event);
    if (event.kind == Kind::ready) {
      auto player = place_of(event.client);
      if (player == players_.end() || player->client != event.client)
        player = players_.insert(player, {.client = event.client, .turn = players_seen_++});
      player->next_shove.reset();
    }
    if (event.kind == Kind::left)
      std::erase_if(players_, [&](const Player& player) { return player.client == event.client; });
    if (game_.on_event && game_.on_event(server_, event)) continue;
    if (event.kind == Kind::hello) (void)server_.admit(event.client);
    if (event.kind == Kind::ready) spawn(event.client);
  }
  return any;
}

std::vector<Match::Player>::iterator Match::place_of(ClientId client) {
  return std::ranges::lower_bound(players_, client, {}, &Player::client);
}

const Overrides& Match::class_of(const Player& player) const {
  return classes_[player.turn % classes_.size()];
}

void Match::spawn(ClientId client) {
  const World world = server_.world();
  const auto& spawns = world.level->spawns;
  const Spawn place = spawns.empty() ? Spawn{} : spawns[spawned_++ % spawns.size()];
  if (!classes_.empty()) {
    Player& player = *place_of(client);
    Tuning tuning = *world.tuning;
    class_of(player).apply_to(tuning);
    // The game may have changed the tuning to one that contradicts the class.
    if (world.rules->check(tuning)) {
      World classed = world;
      classed.tuning = &tuning;
      const auto character = server_.spawn(spawn_state(classed, place, server_.tick()), client,
                                           {.overrides = class_of(player)});
      if (character) player.classed = *character;
      return;
    }
  }
  (void)server_.spawn(spawn_state(world, place, server_.tick()), client);
}

// For characters that the game spawned. The change travels with the news of the spawn, so it runs
// on the first move.
void Match::give_classes() {
  if (classes_.empty()) return;
  for (Player& player : players_) {
    const CharacterId character = server_.character(player.client);
    if (character == CharacterId{} || character == player.classed) continue;
    if (server_.retune(character, class_of(player))) player.classed = character;
  }
}

void Match::shove_every(Time interval, ShoveBy by) {
  const double ticks = std::chrono::duration<double>(interval).count() * server_.world().tick_rate;
  shove_interval_ = interval > Time{} ? std::max<Tick>(1, std::llround(ticks)) : 0;
  shove_by_ = by;
}

Status Match::shove(CharacterId character, ShoveBy by) {
  State state;
  server_.state(character, state);
  // One draw a statement: compilers differ on the order of operands.
  const float speed = random_.between(3, 6);
  const Vec3 push = look_direction(random_.between(-180, 180)) * speed;
  const Vec3 velocity = state.get(field::velocity) + push + Vec3{0, random_.between(2, 4), 0};
  state.set(field::velocity, velocity);
  state.set(field::mode, mode::falling);
  state.set(field::base, BodyId{});
  Status status = by == ShoveBy::edit
                      ? server_.edit(character, state)
                      : server_.apply(character, effect::launch, bytes_of(velocity));
  if (status) ++shoves_;
  return status;
}

void Match::shove_those_due() {
  if (shove_interval_ == 0) return;
  const Tick now = server_.tick();
  for (Player& player : players_) {
    std::optional<Tick>& due = player.next_shove;
    // No character is ahead of the world, and this saves looking most of them up.
    if (due && now < *due) continue;
    const CharacterId character = server_.character(player.client);
    const std::optional<Tick> tick = server_.last_move(character);
    if (!tick || (due && *tick < *due)) continue;
    if (due) (void)shove(character, shove_by_);
    due = *tick + shove_interval_;
  }
}

}  // namespace surefoot::detail
