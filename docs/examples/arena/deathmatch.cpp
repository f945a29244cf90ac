// A call on the server fails if its player has just died or left. Nothing is then left to do, so
// the results are dropped.
#include "deathmatch.hpp"

namespace arena {

Deathmatch::Deathmatch(Rules& rules, const Combat& combat) : combat_(combat) {
  score = rules.add<std::int32_t, Scope::server>({.name = "score", .shown = true});
  heavy = rules.add<bool, Scope::server>({.name = "heavy", .shown = true});
  // Neither changes how anyone moves, so neither has a hook.
  heal = rules.add_effect("heal", 0, {});
  change_class = rules.add_request("change_class", 0, {});
}

void Deathmatch::start(const Overrides& scout_class, const Overrides& heavy_class) {
  scout_class_ = scout_class;
  heavy_class_ = heavy_class;
  fighters_.clear();
  spawned_ = 0;
}

void Deathmatch::handle(Server& server, const ServerEvent& event) {
  using Kind = ServerEvent::Kind;
  if (event.kind == Kind::ready) {
    const Fighter fighter{.heavy = fighters_.size() % 2 == 1, .spawn_at = server.tick()};
    fighters_[event.client] = fighter;
  } else if (event.kind == Kind::left) {
    fighters_.erase(event.client);
  } else if (event.kind == Kind::request && event.request == change_class) {
    if (Fighter* fighter = playing(event.character)) swap_class(server, *fighter);
  } else if (event.kind == Kind::hit && event.effect == heal) {
    if (const Fighter* fighter = playing(event.victim)) add_health(server, *fighter, healing);
  } else if (event.kind == Kind::hit && event.effect == combat_.hurt) {
    judge(server, event);
  }
}

// Unless this kills the victim, the hit goes on to become an effect, which is the push.
void Deathmatch::judge(Server& server, const ServerEvent& hit) {
  Fighter* victim = playing(hit.victim);
  if (victim == nullptr || victim->spawn_at) return;  // already dead
  if (add_health(server, *victim, -from_bytes<Blow>(hit.bytes).damage)) return;

  (void)server.despawn(victim->character);
  victim->spawn_at = after(server, respawn_time);
  if (Fighter* killer = playing(hit.character)) {
    ++killer->score;
    (void)server.set(killer->character, score, killer->score);
  }
}

bool Deathmatch::add_health(Server& server, const Fighter& fighter, float amount) const {
  ServerValues values;
  if (!server.values(fighter.character, values)) return false;
  const float full = tuning_of(server, fighter).get(combat_.full_health);
  const float health = std::min(values.get(combat_.health) + amount, full);
  (void)server.set(fighter.character, combat_.health, health);
  return health > 0;
}

void Deathmatch::swap_class(Server& server, Fighter& fighter) const {
  fighter.heavy = !fighter.heavy;
  (void)server.retune(fighter.character, class_of(fighter));
  (void)server.set(fighter.character, heavy, fighter.heavy);
  add_health(server, fighter, 0);  // a scout cannot keep a heavy's health
}

void Deathmatch::spawn_those_due(Server& server) {
  for (auto& [client, fighter] : fighters_) {
    if (fighter.spawn_at && *fighter.spawn_at <= server.tick()) spawn(server, client, fighter);
  }
}

void Deathmatch::spawn(Server& server, ClientId client, Fighter& fighter) {
  const Tuning tuning = tuning_of(server, fighter);
  World world = server.world();
  world.tuning = &tuning;  // so that the spawn fits the class's capsule
  const std::vector<Spawn>& places = world.level->spawns;
  const State state = spawn_state(world, places[spawned_++ % places.size()], server.tick());

  ServerValues values = world.rules->initial<Scope::server>();
  values.set(combat_.health, tuning.get(combat_.full_health));
  values.set(score, fighter.score);
  values.set(heavy, fighter.heavy);
  const auto character =
      server.spawn(state, client, {.overrides = class_of(fighter), .values = values});
  if (!character) return;
  fighter.character = *character;
  fighter.spawn_at.reset();
}

const Overrides& Deathmatch::class_of(const Fighter& fighter) const {
  return fighter.heavy ? heavy_class_ : scout_class_;
}

Tuning Deathmatch::tuning_of(const Server& server, const Fighter& fighter) const {
  Tuning tuning = *server.world().tuning;
  class_of(fighter).apply_to(tuning);
  return tuning;
}

Deathmatch::Fighter* Deathmatch::playing(CharacterId character) {
  for (auto& [client, fighter] : fighters_) {
    if (fighter.character == character) return &fighter;
  }
  return nullptr;
}

}  // namespace arena
