// A match with things flying about, and a player who notes what it draws, for the stories about
// entities that others see.
#pragma once

#include <map>

#include "tests/session/rockets.hpp"

namespace surefoot::test {

struct Flyers {
  explicit Flyers(Rules& rules)
      : pickup(rules.add_kind({"pickup"})),
        amount(rules.add_to<std::int32_t>(pickup, {.name = "amount", .shown = true}, 25)),
        secret(rules.add_to<std::int32_t>(pickup, {.name = "secret"}, 7)),
        dart(rules.add_kind({"dart", hook<&Flyers::fly>(this)})),
        life(rules.add_to<std::int32_t>(dart, {.name = "life"}, 60)),
        grenade(rules.add_kind({"grenade", hook<&Flyers::bounce>(this)})),
        moon(rules.add_kind({"moon", hook<&Flyers::orbit>(this)})),
        glow(rules.add_to<float>(moon, {.name = "glow", .shown = true, .blended = true})),
        popped(rules.add_event("popped")),
        cluster(rules.add_kind({"cluster", hook<&Flyers::split>(this)})),
        lob(rules.add_request("lob", 0, hook<&Flyers::throw_cluster>(this))) {}

  /// Goes straight, through anything, and pops on the last tick of its life.
  void fly(EntityStep& it) const {
    it.set_position(it.position() + it.velocity() * it.dt());
    if (it.entity().age + 1 < it.fields().get(life)) return;
    it.emit(popped, bytes_of(it.entity().age + 1));
    it.remove();
  }
  void bounce(EntityStep& it) const {
    it.set_velocity(it.velocity() + Vec3{0, -20, 0} * it.dt());
    if (const auto impact = it.move(0.1F, Against::level)) {
      const Vec3 velocity = it.velocity();
      it.set_velocity((velocity - impact->normal * (2 * dot(velocity, impact->normal))) * 0.6F);
    }
  }
  /// Circles at 3 m/s with no velocity, and glows with its age.
  void orbit(EntityStep& it) const {
    const auto age = static_cast<float>(it.entity().age);
    it.set_position(it.position() + look_direction(3 * age) * (3 * it.dt()));
    it.fields().set(glow, age + 1);
  }
  void throw_cluster(Step& step) const { step.spawn(cluster, {0, 5, 0}, {1, 0, 0}); }
  /// After half a second it becomes three pickups.
  void split(EntityStep& it) const {
    if (it.entity().age < 30) return;
    for (int i = 0; i < 3; ++i) it.spawn(pickup, it.position(), {});
    it.emit(popped);
    it.remove();
  }

  KindId pickup;
  EntityField<std::int32_t> amount, secret;
  KindId dart;
  EntityField<std::int32_t> life;
  KindId grenade, moon;
  EntityField<float> glow;
  EventId popped;
  KindId cluster;
  RequestId lob;
};

/// One frame's picture of an entity.
struct Sighting {
  double time = 0;  // the drawn time, in ticks
  Entity entity;
};

/// Notes what a player draws in each frame, at 100 frames a second.
class Onlooker {
 public:
  explicit Onlooker(Player& watching) : player(watching) {
    player.set_frame_rate(100);
    player.on_frame([this](Time) {
      if (!noting) return;
      for (const Entity& entity : drawn()) sightings[entity.id].push_back({time(), entity});
    });
    player.on_event([this](const ClientEvent& event) {
      log.add(event);
      if (event.kind == ClientEvent::Kind::entity)
        waited.push_back(player.client().remote_time().tick - event.tick);
      return false;
    });
  }

  double time() const {
    const Instant instant = player.client().remote_time();
    return static_cast<double>(instant.tick) + instant.fraction;
  }
  std::vector<Entity> drawn(std::size_t most = 64) const {
    std::vector<Entity> entities(most);
    entities.resize(player.client().entities(entities));
    return entities;
  }
  std::vector<EntityId> ids(std::size_t most = 64) const {
    std::vector<EntityId> ids;
    for (const Entity& entity : drawn(most)) ids.push_back(entity.id);
    std::ranges::sort(ids);
    return ids;
  }
  /// Whose events it has had, in order.
  std::vector<EntityId> heard() const {
    std::vector<EntityId> ids;
    for (const ClientEvent& event : log.of(ClientEvent::Kind::entity)) ids.push_back(event.entity);
    return ids;
  }

  Player& player;
  bool noting = true;
  std::map<EntityId, std::vector<Sighting>> sightings;
  ClientLog log;
  std::vector<Tick> waited;  // for each entity event, how far the drawn time was past its tick
};

class Sky {
 public:
  explicit Sky(const Link& link, const ServerConfig& config = {}, std::uint64_t seed = 1)
      : game_(game_with(config)), rig(game_, link, seed) {
    rig.run(1s);
  }

  EntityId spawn(KindId kind, Vec3 position, Vec3 velocity = {}) {
    return *rig.server().spawn_entity(kind, position, velocity);
  }
  EntityId dart(Vec3 position, Vec3 velocity, std::int32_t life) {
    const EntityId id = spawn(flyers.dart, position, velocity);
    change(id, [&](Entity& entity) { entity.fields.set(flyers.life, life); });
    return id;
  }
  void change(EntityId id, const std::function<void(Entity&)>& edit) {
    Entity entity;
    ASSERT_TRUE(rig.server().entity(id, entity));
    edit(entity);
    ASSERT_TRUE(rig.server().edit_entity(entity));
  }
  /// Runs the server for some ticks, and notes where each entity is after each.
  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      const Tick before = rig.server().tick();
      rig.run_until([&] { return rig.server().tick() > before; });
      if (!watcher.noting) continue;
      for (const Entity& entity : entities_of(rig.server())) truth[entity.id][before + 1] = entity;
    }
  }
  /// The farthest that the watcher has drawn it from where it was at the drawn time.
  float worst_error(EntityId id) {
    float worst = 0;
    const std::map<Tick, Entity>& path = truth.at(id);
    for (const auto& [time, entity] : watcher.sightings.at(id)) {
      const auto from = path.find(static_cast<Tick>(time));
      if (from == path.end() || std::next(from) == path.end()) continue;
      const Vec3 start = from->second.position;
      const auto share = static_cast<float>(time - static_cast<double>(from->first));
      const Vec3 real = start + (std::next(from)->second.position - start) * share;
      worst = std::max(worst, length(entity.position - real));
    }
    return worst;
  }
  std::vector<EntityId> live_ids() {
    std::vector<Entity> entities(rig.server().stats().entities);
    std::vector<EntityId> ids;
    for (const Entity& entity : std::span(entities).first(rig.server().entities(entities)))
      ids.push_back(entity.id);
    std::ranges::sort(ids);
    return ids;
  }

 private:
  Game game_with(const ServerConfig& config) const {
    Game game = game_on(floor_with({{}, {{0, 0, 5}}}));
    game.rules = rules_;
    game.config = config;
    return game;
  }

  Rules rules_;

 public:
  Flyers flyers{rules_};
  Rockets rockets{rules_};

 private:
  Game game_;

 public:
  Rig rig;
  Onlooker watcher{playing(rig)};
  std::map<EntityId, std::map<Tick, Entity>> truth;
};

using Ids = std::vector<EntityId>;

inline const Link wretched{.rtt = 300ms, .jitter = 80ms, .loss = 0.3, .duplicate = 0.2};

/// In rings around the watcher, nearest first.
inline Vec3 spiral(int index) {
  return look_direction(static_cast<float>(index * 37)) * (2 + static_cast<float>(index) / 10);
}

}  // namespace surefoot::test
