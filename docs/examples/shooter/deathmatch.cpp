#include "deathmatch.hpp"

using namespace surefoot;

Game Deathmatch::game() {
  LevelDef arena{.name = "arena"};
  add_box(arena, {{0, -0.5F, 0}, {26, 1, 26}});
  add_box(arena, {{0, 2, 0}, {2, 4, 2}});  // cover
  for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F}) {
    const Vec3 out = -look_direction(yaw);
    const Vec3 size = yaw == 0 || yaw == 180 ? Vec3{26, 6, 1} : Vec3{1, 6, 26};
    add_box(arena, {out * 12.5F + Vec3{0, 3, 0}, size});
    arena.spawns.push_back({out * 8, yaw});
  }
  return {.name = "shooter",
          .rules = rules,
          .level = *make_level(arena, rules),
          .on_event = [this](Server& server,
                             const ServerEvent& event) { return handle(server, event); },
          .on_tick = [this](Server& server) { spawn_those_due(server); },
          .on_start = [this](Server&) { spawn_at_.clear(); }};
}

bool Deathmatch::handle(Server& server, const ServerEvent& event) {
  using Kind = ServerEvent::Kind;
  if (event.kind == Kind::ready) spawn_at_[event.client] = server.tick();
  if (event.kind == Kind::left) spawn_at_.erase(event.client);
  if (event.kind == Kind::step && event.id == combat.fired) judge(server, event);
  return event.kind == Kind::ready;  // we spawn; admitting is left to the default
}

void Deathmatch::judge(Server& server, const ServerEvent& shot) {
  // The targets as the shooter saw them, and the shooter as it was on that move.
  poses_.resize(server.stats().characters + spawn_at_.size());
  poses_.resize(server.rewind(shot.view, poses_));
  const World world = server.world();
  Tuning tuning = *world.tuning;  // which stays if the shooter has just died
  server.tuning(shot.character, tuning);
  const Ray ray = line_of_fire(shot.character, shot.state, tuning);
  const auto hit = raycast(world, shot.tick, ray, poses_);

  // The damage goes to the victim as it is now, which may be already dead.
  ServerValues victim;
  if (!hit || !server.values(hit->character, victim)) return;
  ++hits;
  const float health = victim.get(combat.health) - weapon_.damage;
  if (health <= 0) return kill(server, shot.client, hit->character);
  (void)server.set(hit->character, combat.health, health);
  // This fails only if many effects are waiting, and then one more freeze is not missed.
  const std::int32_t frames = weapon_.hit_stop_frames;
  (void)server.apply(hit->character, combat.freeze, bytes_of(frames));
}

void Deathmatch::kill(Server& server, ClientId killer, CharacterId victim) {
  ++kills;
  const Kill news{killer, server.owner(victim)};
  if (news.victim != ClientId{}) {
    spawn_at_[news.victim] = server.tick() + respawn_seconds * server.world().tick_rate;
    (void)server.watch(news.victim, server.character(killer));
  }
  (void)server.despawn(victim);
  // A client whose queue is full misses the news, and nothing else.
  for (const auto& [client, tick] : spawn_at_) (void)server.send(client, bytes_of(news));
}

void Deathmatch::spawn_those_due(Server& server) {
  for (auto& [client, tick] : spawn_at_) {
    if (!tick || *tick > server.tick()) continue;
    tick.reset();
    const World world = server.world();
    const Spawn& spawn = world.level->spawns[spawned_++ % world.level->spawns.size()];
    // This fails if the client is loading another level, and then `ready` comes again.
    (void)server.spawn(spawn_state(world, spawn, server.tick()), client);
  }
}
