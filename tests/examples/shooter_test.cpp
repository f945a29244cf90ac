#include "deathmatch.hpp"
#include "tests/examples/soaked.hpp"
#include "tests/files/scratch.hpp"

namespace surefoot::story {
namespace {

Ability rifle() {
  const Result<Ability> ability = load_ability(RIFLE_ASSET);
  EXPECT_TRUE(works(ability.status()));
  return *ability;
}

/// Points the view at the middle of someone as this client draws them.
bool aim(const Guest& shooter, CharacterId target, const State& state, Input& input) {
  const auto pose = shooter.sees(target);
  if (!pose) return false;
  const Ray eyes = line_of_fire({}, state, *shooter.client.world().tuning);
  const Vec3 way = pose->capsule.feet + Vec3{0, pose->capsule.height / 2, 0} - eyes.origin;
  input.set(field::yaw, std::atan2(-way.x, -way.z) * 57.29578F);
  input.set(field::pitch, std::atan2(way.y, length(horizontal(way))) * 57.29578F);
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
  EXPECT_EQ(duel.bob.state().get(health), 66);
  EXPECT_EQ(duel.ann.sees(duel.bob.client.character()).value_or(Pose{}).shown.get(health), 66);
  EXPECT_EQ(duel.ann.corrections(), 0U);
  EXPECT_EQ(duel.bob.corrections(), 1U);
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
    EXPECT_EQ(duel.bob.state().get(duel.logic.combat.health), 90);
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
    combat.freeze(state, 12);
    EXPECT_EQ(simulate(world, state, mashing.play(), 11).get(field::mode), combat.hit_stop);
    state = simulate(world, state, mashing.play(), 12);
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
  EXPECT_EQ(duel.bob.state().get(duel.logic.combat.health), 100);
}

TEST(ShooterExample, InAFightBetweenBotsOnlyHitsCostCorrections) {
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
  std::uint64_t corrections = 0;
  for (const Guest* guest : guests) {
    corrections += guest->corrections();
    for (const auto& event : guest->of(OnClient::corrected)) EXPECT_TRUE(event.causes.edit);
    EXPECT_TRUE(guest->of(OnClient::self_check).empty());
  }
  EXPECT_LE(corrections, static_cast<std::uint64_t>(logic.hits - logic.kills));
  EXPECT_TRUE(match.of(OnServer::self_check).empty());
}

}  // namespace
}  // namespace surefoot::story
