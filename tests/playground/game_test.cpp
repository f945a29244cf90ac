// The playground, with a game's own rules, level, logic and keys.
#include <gmock/gmock.h>

#include "surefoot/step.hpp"
#include "tests/files/scratch.hpp"
#include "tests/playground/sitting.hpp"
#include "tools/playground/saving.hpp"

namespace surefoot::playground {
namespace {

using testing::HasSubstr;

/// A request that throws the character up as fast as its payload says, and a button for low
/// gravity.
struct Moon {
  Moon() {
    LevelDef def{.name = "moon", .spawns = {{{5, 0, 5}}}};
    add_box(def, {{0, -0.5F, 0}, {200, 1, 200}});
    game.level = *make_level(def);
    game.rules.add_hook(Phase::before_mode, hook<&Moon::lighten>(this));
  }
  void throw_up(Step& step) const { step.jump(from_bytes<float>(step.payload())); }
  void lighten(Step& step) const {
    if (step.held(glide)) step.tuning().set(field::gravity, 2);
  }

  Game game{.name = "moon"};
  Flag glide = game.rules.add_flag("glide");
  Request boost{game.rules.add_request("boost", sizeof(float), hook<&Moon::throw_up>(this)),
                bytes_of(8.0F)};
  PlaygroundConfig config{.keys = {{"G", glide}, {"E", boost}}};
};

TEST(PlaygroundGame, ItsButtonsAndRequestsArePlayedAndSaved) {
  const Moon moon;
  const Scratch folder;
  Sitting sitting({.link = {.rtt = 150}, .bots = 0, .out = folder.path()}, moon.game, moon.config);
  sitting.run(500ms);
  hold(sitting.input, moon.glide);
  EXPECT_TRUE(sitting.play->request(moon.boost));
  sitting.run(1s);
  EXPECT_NEAR(sitting.state().get(field::position).y, 7, 0.2F);
  EXPECT_EQ(sitting.state().get(field::position).x, 5);
  EXPECT_EQ(sitting.play->client().stats().corrections, 0U);

  const Retake retake = sitting.play->take().retake(sitting.setup.rules, sitting.setup.level);
  EXPECT_EQ(retake.reproduced, retake.moves);
  EXPECT_THAT(*save_take(sitting.setup, sitting.play->take()),
              HasSubstr("moon-soak --clients 1 --script"));
}

TEST(PlaygroundGame, ItsLogicRunsAndBotsThatItRemovesAreReplaced) {
  Moon moon;
  int made = 0;
  moon.config.bots = [&](std::uint64_t seed) {
    ++made;
    return roaming_bot(seed);
  };
  CharacterId bot{};
  moon.game.config.observer = [&](const Change& change) {
    if (change.owner == ClientId{}) bot = change.character;
  };
  moon.game.on_tick = [&](Server& server) {
    if (server.tick() == 30) (void)server.despawn(bot);
  };
  Sitting sitting({.link = {}, .bots = 2}, moon.game, moon.config);
  sitting.run(2s);
  EXPECT_EQ(made, 3);
  EXPECT_EQ(sitting.cast().others.size(), 2U);
}

TEST(PlaygroundGame, ClientBotsSeeThePlayerAndComeAndGo) {
  Moon moon;
  std::size_t most_seen = 0;
  moon.config.client_bots = [&](std::uint64_t, Client& client) -> Pilot {
    return [&](const World&, Tick, const State&, Command& command) {
      std::array<Pose, 8> poses;
      most_seen = std::max(most_seen, client.poses(poses));
      command.input.set(field::forward, 1);
    };
  };
  Sitting sitting({.link = {.rtt = 100}, .bots = 2}, moon.game, moon.config);
  sitting.run(2s);
  EXPECT_EQ(most_seen, 3U);
  EXPECT_EQ(sitting.cast().others.size(), 2U);
  // The ghost is the player's own character, and not a bot's.
  EXPECT_NEAR(sitting.cast().ghost.value_or(Pose{}).capsule.feet.z, 5, 0.01F);
  sitting.settings.bots = 1;
  sitting.run(1s);
  EXPECT_EQ(sitting.cast().others.size(), 1U);
}

/// A flare that rises for half a second, and bursts.
struct Flares : Moon {
  void light(Step& step) const { step.spawn(flare, step.capsule().feet, {0, 10, 0}); }
  void burn(EntityStep& it) const {
    it.set_position(it.position() + it.velocity() * it.dt());
    if (it.entity().age < 29) return;
    it.emit(burst);
    it.remove();
  }

  KindId flare = game.rules.add_kind({.name = "flare", .run = hook<&Flares::burn>(this)});
  EventId burst = game.rules.add_event("burst");
  Request signal{game.rules.add_request("signal", 0, hook<&Flares::light>(this))};
};

TEST(PlaygroundGame, AnEntityIsDrawnAndItsEventFlashesAndFades) {
  const Flares flares;
  Sitting sitting({.link = {.rtt = 150}, .bots = 0}, flares.game, flares.config);
  EXPECT_TRUE(sitting.play->request(flares.signal));
  sitting.run(250ms);
  ASSERT_EQ(sitting.cast().entities.size(), 1U);
  EXPECT_NEAR(sitting.cast().entities[0].position.y, 2.4F, 0.5F);
  sitting.run(400ms);
  EXPECT_TRUE(sitting.cast().entities.empty());
  ASSERT_EQ(sitting.cast().flashes.size(), 1U);
  EXPECT_NEAR(sitting.cast().flashes[0].look.position.y, 5, 0.1F);
  sitting.run(400ms);
  EXPECT_TRUE(sitting.cast().flashes.empty());
}

TEST(PlaygroundGame, TheGameChoosesWhatEntitiesAndEventsLookLike) {
  Flares flares;
  flares.config.entity_look = [](const Entity&) { return Look{.radius = 3}; };
  flares.config.event_look = [](const ClientEvent&) { return std::nullopt; };
  Sitting sitting({.link = {}, .bots = 0}, flares.game, flares.config);
  EXPECT_TRUE(sitting.play->request(flares.signal));
  sitting.run(250ms);
  EXPECT_EQ(sitting.cast().entities.at(0).radius, 3);
  sitting.run(400ms);
  EXPECT_TRUE(sitting.cast().flashes.empty());
}

TEST(PlaygroundGame, AKeyForNothingOrALevelWithNoMeshIsRefused) {
  Moon moon;
  EXPECT_THAT(load_setup({}, {}, moon.config).status().message(), HasSubstr("the key \"G\""));
  EXPECT_EQ(load_setup({.spawns = {"1,2,3"}}, moon.game)->level.spawns.at(0).position.z, 3);
  Level bare = *make_level(builtin_course());
  bare.mesh = nullptr;
  moon.game.level = bare;
  EXPECT_THAT(load_setup({}, moon.game).status().message(), HasSubstr("--level"));
}

}  // namespace
}  // namespace surefoot::playground
