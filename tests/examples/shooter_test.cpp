#include "docs/examples/shooter/deathmatch.hpp"
#include "tests/examples/soaked.hpp"
#include "tests/files/scratch.hpp"

namespace surefoot::story {
namespace {

Ability rifle() {
  const Result<Ability> ability = load_ability(RIFLE_ASSET);
  EXPECT_TRUE(works(ability.status()));
  return *ability;
}

void look_along(Vec3 way, Input& input) {
  input.set(field::yaw, std::atan2(-way.x, -way.z) * 57.29578F);
  input.set(field::pitch, std::atan2(way.y, length(horizontal(way))) * 57.29578F);
}

/// Points the view at the middle of someone as this client draws them.
bool aim(const Guest& shooter, CharacterId target, const State& state, Input& input) {
  const auto pose = shooter.sees(target);
  if (!pose) return false;
  const Ray eyes = line_of_fire({}, state, *shooter.client.world().tuning);
  look_along(pose->capsule.feet + Vec3{0, pose->capsule.height / 2, 0} - eyes.origin, input);
  return true;
}

/// Two players 10 m apart in the open.
struct Duel {
  explicit Duel(const Ability& weapon = rifle(), int tick_rate = 60, LevelDef def = plain())
      : logic(weapon), match(game(tick_rate, std::move(def))) {}

  Game game(int tick_rate, LevelDef def) {
    def.spawns = {Spawn{}, {{0, 0, -10}}};
    Game made = logic.game();
    made.level = *make_level(def);
    made.config.tick_rate = tick_rate;
    return made;
  }

  void ann_shoots() {
    ann.client.set_pilot(
        [this, moves = 0](const World&, Tick, const State& state, Command& command) mutable {
          aim(ann, bob.client.character(), state, command.input);
          hold(command.input, logic.combat.fire, moves++ == 0);
        });
    match.run(1500ms);
  }

  /// Fires at the point this high above Bob's feet, and says if it hit.
  bool ann_hits_at(float height) {
    ann.client.set_pilot([this, height, moves = 0](const World& world, Tick, const State& state,
                                                   Command& command) mutable {
      const Vec3 eyes = line_of_fire({}, state, *world.tuning).origin;
      look_along(place(bob.state()) + Vec3{0, height, 0} - eyes, command.input);
      hold(command.input, logic.combat.fire, moves++ == 0);
    });
    const int before = logic.hits;
    match.run(1s);
    return logic.hits > before;
  }

  void set_height(const Guest& guest, float height) {
    Overrides body;
    body.set(field::stand_height, height);
    EXPECT_TRUE(works(match.server.retune(guest.client.character(), body)));
    match.run(1s);
  }

  /// As the player's own screen has it.
  float health_of(const Guest& guest) const {
    ServerValues values;
    EXPECT_TRUE(guest.client.values(values));
    return values.get(logic.combat.health);
  }

  Deathmatch logic;
  Match match;
  Guest& ann = match.join();
  Guest& bob = match.join();
};

TEST(ShooterExample, AShotAtARunnerAsDrawnHitsAndEveryoneSeesTheDamage) {
  Duel duel;
  duel.match.play(duel.bob, "0 move 0 1\n0 press sprint");
  duel.match.run(1s);
  duel.ann_shoots();
  const auto health = duel.logic.combat.health;
  EXPECT_EQ(duel.health_of(duel.bob), 66);
  EXPECT_EQ(duel.ann.sees(duel.bob.client.character()).value_or(Pose{}).values.get(health), 66);
  EXPECT_EQ(duel.ann.corrections(), 0U);
  EXPECT_EQ(duel.bob.corrections(), 0U);
  const auto shots = duel.bob.of(OnClient::shown);
  ASSERT_EQ(shots.size(), 1U);
  EXPECT_EQ(shots[0].id, duel.logic.combat.fired);
  EXPECT_EQ(shots[0].character, duel.ann.client.character());
}

TEST(ShooterExample, AShotAtAHeavysHeadHitsAndOneOverAScoutsMisses) {
  Duel duel(Ability{.damage = 1});
  EXPECT_FALSE(duel.ann_hits_at(2.2F));
  EXPECT_TRUE(duel.ann_hits_at(1.6F));
  duel.set_height(duel.bob, 2.4F);
  EXPECT_TRUE(duel.ann_hits_at(2.2F));
  duel.set_height(duel.bob, 1.4F);
  EXPECT_FALSE(duel.ann_hits_at(1.6F));
  EXPECT_TRUE(duel.ann_hits_at(1.2F));
  EXPECT_EQ(duel.bob.corrections(), 0U);
}

TEST(ShooterExample, AHeavyShootsOverCoverThatStopsOthers) {
  LevelDef def = plain();
  add_box(def, {{0, 0.9F, -1}, {2, 1.8F, 0.1F}});
  Duel duel(rifle(), 60, def);
  EXPECT_FALSE(duel.ann_hits_at(1));
  duel.set_height(duel.ann, 2.4F);
  EXPECT_TRUE(duel.ann_hits_at(1));
}

TEST(ShooterExample, CoverStopsAShot) {
  LevelDef def = plain();
  add_box(def, {{0, 1, -5}, {2, 2, 0.1F}});
  Duel duel(rifle(), 60, def);
  duel.ann_shoots();
  EXPECT_EQ(duel.match.of(duel.logic.combat.fired).size(), 1U);
  EXPECT_EQ(duel.logic.hits, 0);
}

int ticks_standing_still(const Trace& trace, std::size_t from) {
  int count = 0;
  for (std::size_t i = from; i < trace.size(); ++i) count += place(trace[i]) == place(trace[i - 1]);
  return count;
}

TEST(ShooterExample, AnOldAssetsFourTenthsOfASecondFreezeTheVictimForTwentyFourFrames) {
  const Scratch folder;
  const auto jab =
      load_ability(folder.write("jab.ability.txtpb", "damage: 10\nhit_stop_time: 0.4"));
  ASSERT_TRUE(works(jab.status()));
  for (const int rate : {20, 30, 60, 120}) {
    Duel duel(*jab, rate);
    duel.match.play(duel.bob, "0 move 0 1");
    duel.match.run(1s);
    const std::size_t from = duel.bob.player.server_trace().size();
    duel.ann_shoots();
    EXPECT_EQ(ticks_standing_still(duel.bob.player.server_trace(), from), 24 * rate / 60) << rate;
    EXPECT_EQ(duel.health_of(duel.bob), 90);
  }
}

TEST(ShooterExample, AFrozenCharacterIgnoresButtonsAndThenCarriesOnAsItWas) {
  Game game = game_on();
  const Combat combat(game.rules);
  const Tuning tuning = game.rules.initial<Scope::tuning>();
  const WorldState fields = game.rules.initial<Scope::world>();
  const World world{&game.rules, &*game.level, &tuning, &fields};
  const Script mashing = script_of(
      "0 move 1 1\n0 press fire\n1t tap jump\n3t tap crouch\n5t request prone\n7t release fire\n"
      "8t move 0 0",
      game.rules);
  for (const Name lead_in : {"0 move 1 0\n1 end", "0 move 1 0\n0 tap jump\n10t end",
                             "0 move 1 0\n0 press sprint\n60t tap crouch\n62t tap crouch\n66t end",
                             "0 move 1 0\n0 press crouch\n1 end"}) {
    const State before = offline(game, lead_in).back();
    State state = before;
    const Effect freeze{combat.freeze, bytes_of(std::int32_t{12})};
    StepResult result;
    step(state, {.tick = 1, .effects = {&freeze, 1}}, world, result);
    EXPECT_EQ(simulate(world, state, mashing.play(), 10).get(field::mode), combat.hit_stop);
    state = simulate(world, state, mashing.play(), 11);
    EXPECT_EQ(place(state), place(before)) << lead_in;
    EXPECT_EQ(state.get(field::velocity), before.get(field::velocity)) << lead_in;
    EXPECT_EQ(state.get(field::mode), before.get(field::mode)) << lead_in;
    EXPECT_EQ(state.get(field::stance), before.get(field::stance)) << lead_in;
    EXPECT_EQ(state.get(field::crouch_wish), before.get(field::crouch_wish)) << lead_in;
  }
}

TEST(ShooterExample, TheThirdHitKillsAndTheVictimWatchesUntilItRespawns) {
  Duel duel;
  const CharacterId first_life = duel.bob.client.character();
  for (int shot = 0; shot < 3; ++shot) duel.ann_shoots();
  EXPECT_EQ(duel.bob.client.character(), CharacterId{});
  EXPECT_FALSE(duel.ann.sees(first_life));
  EXPECT_TRUE(duel.bob.sees(duel.ann.client.character()));
  const auto news = duel.ann.of(OnClient::message);
  ASSERT_EQ(news.size(), 1U);
  EXPECT_EQ(news[0].payload<Kill>().killer, duel.ann.client.id());
  EXPECT_EQ(news[0].payload<Kill>().victim, duel.bob.client.id());

  duel.match.run(2s);
  EXPECT_NE(duel.bob.client.character(), first_life);
  EXPECT_EQ(duel.health_of(duel.bob), 100);
}

TEST(ShooterExample, InAFightBetweenBotsNoHitCostsACorrection) {
  Deathmatch logic(rifle());
  Match match(logic.game());
  std::vector<Guest*> guests;
  guests.reserve(4);
  for (int i = 0; i < 4; ++i) guests.push_back(&match.knock());
  for (std::size_t i = 0; i < guests.size(); ++i) {
    guests[i]->client.set_pilot([&, i, roam = roaming_bot(i)](const World& world, Tick tick,
                                                              const State& state,
                                                              Command& command) {
      roam(world, tick, state, command);
      const CharacterId target = guests[(i + 1) % guests.size()]->client.character();
      hold(command.input, logic.combat.fire,
           tick % 50 == 0 && aim(*guests[i], target, state, command.input));
    });
  }
  match.run(60s);
  EXPECT_GT(logic.kills, 15);
  EXPECT_GT(match.server.stats().effects_run, 30U);
  for (const Guest* guest : guests) {
    EXPECT_EQ(guest->corrections(), 0U);
    EXPECT_TRUE(guest->of(OnClient::self_check).empty());
  }
  EXPECT_TRUE(match.of(OnServer::self_check).empty());
}

}  // namespace
}  // namespace surefoot::story
