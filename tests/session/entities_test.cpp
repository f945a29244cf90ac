// Entities that are predicted with their owner: one of each at both ends, and the same hits.
#include <set>

#include "shared/src/protocol/event_codec.hpp"
#include "tests/session/rockets.hpp"

namespace surefoot::test {
namespace {

/// The shooter is at the origin and looks along -Z, at a wall 60 m away.
class Predicted : public testing::Test {
 protected:
  using ServerKind = ServerEvent::Kind;
  using ClientKind = ClientEvent::Kind;
  using Bang = std::tuple<Tick, EntityId, std::string>;

  Predicted() { listen(shooter, seen); }

  static Game arena() {
    LevelDef def = floor_with({{}, {{0, 0, -10}}});
    add_box(def, {{0, 10, -61}, {200, 20, 2}});
    Game made = game_on(def);
    made.config.self_check = true;
    return made;
  }
  Game game() {
    Game made = base;
    made.on_event = [this](Server& server, const ServerEvent& event) {
      log.add(event);
      if (on_hit && event.kind == ServerKind::hit) on_hit(server, event);
      return false;
    };
    return made;
  }
  void fire() { ASSERT_TRUE(shooter.client().request(rockets.fire)); }
  /// The explosions that the shooter was shown and that were not cancelled.
  std::multiset<Bang> shown_bangs() const {
    std::multiset<Bang> bangs;
    for (std::size_t i = 0; i < seen.events.size(); ++i) {
      const ClientEvent& event = seen.events[i];
      if (event.entity == EntityId{}) continue;
      const Bang bang{event.tick, event.entity, seen.bytes[i]};
      if (event.kind == ClientKind::entity) bangs.insert(bang);
      if (event.kind == ClientKind::cancelled) {
        EXPECT_EQ(bangs.erase(bang), 1);
      }
    }
    return bangs;
  }
  std::multiset<Bang> real_bangs() const {
    std::multiset<Bang> bangs;
    for (std::size_t i = 0; i < log.events.size(); ++i) {
      const ServerEvent& event = log.events[i];
      if (event.kind == ServerKind::entity) bangs.insert({event.tick, event.entity, log.bytes[i]});
    }
    return bangs;
  }
  void expect_agreement(std::size_t bangs) {
    rig.run(4s);
    EXPECT_EQ(real_bangs().size(), bangs);
    EXPECT_EQ(shown_bangs(), real_bangs());
    EXPECT_EQ(rig.server().stats().entities, 0);
    EXPECT_EQ(log.count(ServerKind::self_check) + seen.count(ClientKind::self_check), 0);
    EXPECT_TRUE(ends_in_agreement(rig, shooter));
  }

  Game base = arena();
  Rockets rockets{base.rules};
  ServerLog log;
  ClientLog seen;
  std::function<void(Server&, const ServerEvent&)> on_hit;
  Rig rig{game(), lossy};
  Player& shooter = playing(rig, script("0 look 0 0"), {.self_check = true});
};

TEST_F(Predicted, ARocketJumpCostsNoCorrection) {
  shooter.play(script("0 look 0 -80; 0 move 1 0"));
  rig.run(1s);
  fire();
  expect_agreement(1);
  float highest = 0;
  for (const State& state : shooter.server_trace())
    highest = std::max(highest, state.get(field::position).y);
  EXPECT_NEAR(highest, 8 * 8 / (2 * 17.15), 0.02);
  EXPECT_EQ(shooter.stats().corrections, 0);
}

TEST_F(Predicted, TwoInOneTickAreTwoAtBothEnds) {
  fire();
  fire();
  rig.run(1s);
  const auto drawn = entities_of(shooter.client());
  const auto real = entities_of(rig.server());
  ASSERT_EQ(drawn.size(), 2);
  ASSERT_EQ(real.size(), 2);
  EXPECT_EQ(drawn[0].id, real[0].id);
  EXPECT_EQ(drawn[1].id, real[1].id);
  EXPECT_NE(real[0].id, real[1].id);
  EXPECT_LT(drawn[0].position.z, real[0].position.z);
  expect_agreement(2);
  EXPECT_EQ(shooter.stats().corrections, 0);
  EXPECT_EQ(rig.server().stats().entities_spawned, 2);
}

TEST_F(Predicted, ACorrectionNeitherDoublesNorLosesOne) {
  rig.run(1s);
  fire();
  rig.run(20ms);
  ASSERT_TRUE(rig.shove(shooter));
  rig.run(1s);
  EXPECT_EQ(entities_of(shooter.client()).size(), 1);
  expect_agreement(1);
  EXPECT_EQ(shooter.stats().corrections, 1);
}

TEST_F(Predicted, OneFiredInAnOutageFliesLateOrIsCancelled) {
  rig.run(1s);
  shooter.uplink().cut(600ms);
  rig.run(200ms);
  fire();
  rig.run(3s);
  shooter.uplink().cut(2s);
  fire();
  rig.run(3s);
  expect_agreement(1);
  EXPECT_EQ(rig.server().stats().entities_spawned, 1);
}

TEST_F(Predicted, OneOutlivesItsOwnerUnderTheSameIdAndRemembersItsMaker) {
  const CharacterId maker = shooter.client().character();
  const CharacterId victim = add_driven(rig, {{0, 0, -40}});
  fire();
  rig.run(700ms);
  const EntityId id = entities_of(shooter.client()).at(0).id;
  ASSERT_TRUE(rig.server().despawn(maker));
  rig.run(2s);
  ASSERT_EQ(log.count(ServerKind::hit), 1);
  const ServerEvent hit = log.of(ServerKind::hit)[0];
  EXPECT_EQ(hit.entity, id);
  EXPECT_EQ(hit.character, maker);
  EXPECT_EQ(hit.victim, victim);
  EXPECT_NEAR(hit.position.z, -39.5, 0.1);
  EXPECT_EQ(rig.server().stats().entities, 0);
}

TEST_F(Predicted, OneFiredAfterTheOwnersLastMoveIsCancelled) {
  shooter.play(script("0 look 0 -90"));
  rig.run(1s);
  shooter.downlink().hold(400ms);
  ASSERT_TRUE(rig.server().despawn(shooter.client().character()));
  fire();
  rig.run(2s);
  EXPECT_EQ(seen.count(ClientKind::entity), 1);
  EXPECT_TRUE(shown_bangs().empty());
  EXPECT_EQ(rig.server().stats().entities_spawned, 0);
}

TEST_F(Predicted, TheShooterSeesEveryHitThatIsGrantedAndNobodyIsCorrected) {
  std::string weaving = "0 press sprint";
  for (int i = 0; i < 40; ++i)
    weaving += ";" + std::to_string(20 + 40 * i) + "t move 0 " + (i % 2 == 0 ? "1" : "-1");
  Player& victim = playing(rig, script("0 move 0 -1;" + weaving));
  shooter.uplink().set({.rtt = 300ms, .jitter = 20ms, .loss = 0.2});
  shooter.downlink().set({.rtt = 300ms, .jitter = 20ms, .loss = 0.2});
  rig.run(4s);
  const std::uint64_t before = shooter.stats().corrections;
  for (int i = 0; i < 60; ++i) {
    fire();
    rig.run(310ms);
  }
  expect_agreement(60);
  const std::size_t hits = log.count(ServerKind::hit);
  EXPECT_GT(hits, 2);
  EXPECT_LT(hits, 60);
  EXPECT_EQ(client_state(victim).get(rockets.knocks), hits);
  EXPECT_EQ(shooter.stats().corrections - before + victim.stats().corrections, 0);
}

TEST_F(Predicted, AReplayAsksAgainAndGetsTheServersAnswers) {
  add_driven(rig, {{-6, 0, -8}}, 0, 0.2F);
  rig.run(1s);
  for (int i = 0; i < 20; ++i) {
    fire();
    rig.run(100ms);
    edit(rig, shooter.client().character(),
         [&](State& state) { state.set(rockets.knocks, state.get(rockets.knocks) + 1); });
    rig.run(700ms);
  }
  expect_agreement(20);
  EXPECT_GT(log.count(ServerKind::hit), 0);
  EXPECT_EQ(shooter.stats().corrections, 20);
}

TEST_F(Predicted, AHiddenCharacterIsNotHit) {
  const CharacterId ghost = add_driven(rig, {{0, 0, -10}});
  ASSERT_TRUE(rig.server().hide(shooter.client().id(), ghost));
  rig.run(1s);
  fire();
  expect_agreement(1);
  EXPECT_EQ(log.count(ServerKind::hit), 0);
}

TEST_F(Predicted, AVetoedHitIsNoEffect) {
  add_driven(rig, {{0, 0, -10}});
  on_hit = [](Server& server, const ServerEvent&) {
    EXPECT_TRUE(server.veto());
    EXPECT_EQ(server.veto().code(), StatusCode::wrong_state);
  };
  rig.run(1s);
  fire();
  expect_agreement(1);
  EXPECT_EQ(log.count(ServerKind::hit), 1);
  EXPECT_EQ(rig.server().stats().effects_sent, 0);
}

TEST_F(Predicted, NoKnockbackFollowsTheRespawnThatAHitCaused) {
  const CharacterId victim = add_driven(rig, {{0, 0, -10}});
  on_hit = [&](Server&, const ServerEvent&) {
    if (log.count(ServerKind::hit) == 1)
      edit(rig, victim, [](State& state) { teleport(state, {{50, 0, 0}}); });
  };
  rig.run(1s);
  fire();
  fire();
  expect_agreement(2);
  ASSERT_EQ(log.count(ServerKind::effect), 2);
  for (const ServerEvent& event : log.of(ServerKind::effect))
    EXPECT_EQ(event.outcome, Outcome::dropped);
}

TEST_F(Predicted, RemovingOneCostsItsOwnerOneCorrection) {
  fire();
  rig.run(1s);
  ASSERT_TRUE(rig.server().remove_entity(entities_of(rig.server()).at(0).id));
  expect_agreement(0);
  EXPECT_EQ(shooter.stats().corrections, 1);
  EXPECT_TRUE(seen.of(ClientKind::corrected).at(0).causes.edit);
}

TEST_F(Predicted, AListedEventThatNoHookCouldEmitIsMalformed) {
  PeerId peer{};
  shooter.downlink().filter([&](const Packet& packet) {
    peer = packet.peer;
    return true;
  });
  rig.run(1s);
  const auto list = [&](EventId id, KindId kind, float x) {
    wire::PastEvents past;
    past.set_character(static_cast<std::uint32_t>(shooter.client().character()));
    past.set_until(shooter.client().tick());
    past.set_after(past.until() - 1);
    detail::write_event(*past.mutable_events(),
                        {past.until(), {id, {}}, kind, EntityId{7}, {x, 0, 0}}, past.until());
    std::string plain;
    detail::frame(wire::PAST_EVENTS, past, plain);
    shooter.client().receive(rig.now(), {peer, PacketKind::reliable, detail::bytes_in(plain)});
    rig.run(20ms);
  };
  list(EventId{999}, rockets.rocket, 0);
  list(rockets.exploded, KindId{9}, 0);
  list(rockets.exploded, rockets.rocket, NAN);
  EXPECT_EQ(shooter.stats().malformed, 3);
  EXPECT_EQ(seen.count(ClientKind::entity), 0);
  list(rockets.exploded, rockets.rocket, 0);
  EXPECT_EQ(seen.count(ClientKind::entity), 1);
}

/// A runner crosses the rocket's path, and is clear of it by the time that the shooter draws them
/// level. The shooter then claims to have been drawing the runner a quarter of a second earlier.
class Backdating : public Predicted {
 protected:
  std::size_t hits_if_claimed_from(float rocket_z) {
    shooter.uplink().set({});
    shooter.downlink().set({});
    rig.run(3s);
    add_driven(rig, {{-4, 0, -30}}, 0, 1);
    rig.run(100ms);
    rewrite_each_move(rig, shooter, [this](detail::SentMove& move) {
      if (move.view.tick >= cheat_from_) move.view.drawn = 20 * detail::subticks;
    });
    fire();
    EXPECT_TRUE(rig.run_until([&] {
      const auto flying = entities_of(shooter.client());
      return !flying.empty() && flying[0].position.z < rocket_z;
    }));
    cheat_from_ = shooter.client().tick() + 1;
    rig.run(3s);
    return log.count(ServerKind::hit);
  }

 private:
  Tick cheat_from_ = detail::max_tick;
};

TEST_F(Backdating, AViewThatIsSteadilyLateHits) { EXPECT_EQ(hits_if_claimed_from(0), 1); }

TEST_F(Backdating, AViewCannotGoBackAtTheLastMoment) { EXPECT_EQ(hits_if_claimed_from(-28), 0); }

struct Sandbags {
  explicit Sandbags(Rules& rules) : kind(rules.add_kind({"bag"})) {
    for (int i = 0; i < 16; ++i)
      last = rules.add_to<std::int32_t>(kind, {"f" + std::to_string(i)}, i);
    for (int i = 0; i < 128; ++i) rules.add<std::int32_t, Scope::state>({"s" + std::to_string(i)});
    rules.add_hook(Phase::after_mode, hook<&Sandbags::drop>(this));
  }
  void drop(Step& step) const { step.spawn(kind, step.capsule().feet); }

  KindId kind;
  EntityField<std::int32_t> last;
};

TEST(PredictedEntities, TheLargestCorrectionComesInPartsAndIsTakenOnce) {
  Game game = game_on();
  const Sandbags bags(game.rules);
  Rig rig(game, {.rtt = 300ms, .jitter = 40ms, .loss = 0.2});
  Player& player = playing(rig, script("0 move 1 0"));
  int parts = 0;
  player.downlink().filter([&](const Packet& packet) {
    parts += type_of(packet) == wire::AUTHORITY_PART ? 1 : 0;
    EXPECT_TRUE(packet.kind != PacketKind::unreliable ||
                packet.bytes.size() <= max_unreliable_size);
    return true;
  });
  rig.run(2s);
  Entity bag = entities_of(rig.server()).at(31);
  bag.fields.set(bags.last, 99);
  ASSERT_TRUE(rig.server().edit_entity(bag));
  rig.run(3s);
  EXPECT_EQ(entities_of(player.client()).at(31).fields.get(bags.last), 99);
  EXPECT_EQ(player.stats().corrections, 1);
  EXPECT_GE(parts, 4);
  parts = 0;
  EXPECT_TRUE(ends_in_agreement(rig, player));
  EXPECT_EQ(parts, 0);
  EXPECT_EQ(player.stats().malformed, 0);
}

TEST(PredictedEntities, TheSelfCheckNamesAnEntityThatReadsHiddenStateAtBothEnds) {
  struct Drifter {
    void drop(Step& step) const {
      if (step.entities().empty()) step.spawn(kind, {});
    }
    void drift(EntityStep& it) const { it.fields().set(fuse, ++hidden); }
    KindId kind{};
    EntityField<std::int32_t> fuse;
    mutable std::int32_t hidden = 0;
  } drifter;
  ServerLog log;
  Game game = heard_by(log);
  game.config.self_check = true;
  drifter.kind = game.rules.add_kind({"drifter", hook<&Drifter::drift>(&drifter)});
  drifter.fuse = game.rules.add_to<std::int32_t>(drifter.kind, {"fuse"});
  game.rules.add_hook(Phase::after_mode, hook<&Drifter::drop>(&drifter));
  Rig rig(game);
  ClientLog seen;
  listen(playing(rig, {}, {.self_check = true}), seen);
  rig.run(1s);
  for (const std::vector<std::string>& reports : {log.texts_of(ServerEvent::Kind::self_check),
                                                  seen.texts_of(ClientEvent::Kind::self_check)}) {
    ASSERT_EQ(reports.size(), 1);
    EXPECT_NE(reports[0].find("two results (drifter 1: fuse: "), std::string::npos) << reports[0];
  }
}

}  // namespace
}  // namespace surefoot::test
