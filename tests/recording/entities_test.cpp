// Entities, and the answers to hooks' queries, in recordings.
#include <limits>

#include "shared/src/movement/entity_list.hpp"
#include "shared/src/movement/others.hpp"
#include "shared/src/recording/packing.hpp"
#include "tests/recording/fixture.hpp"
#include "tools/fuzz/seeker_game.hpp"

namespace surefoot {
namespace {

using Kind = Change::Kind;
using fuzz::SeekerGame;

/// Other characters who stand still.
class Bystanders final : public detail::Others {
 public:
  std::vector<Seen> all;

 private:
  void find(const detail::Query& query, std::vector<Seen>& found) override {
    for (const Seen& seen : all) {
      if (query.reaches(seen.capsule)) found.push_back(seen);
    }
  }
};

/// An actor that has entities, among three bystanders.
struct Shooter {
  Shooter(Observer to, const SeekerGame& game, std::uint32_t id = 5)
      : observer(std::move(to)),
        entities(CharacterId{id}),
        actor([this](const Change& change) { tell(change); }, id, game.rules) {
    for (std::uint32_t i = 0; i < 3; ++i) {
      Seen& seen = others.all.emplace_back();
      seen.character = CharacterId{20 + i};
      seen.capsule = {{3.0F * static_cast<float>(i) - 3, 0, -5}, 0.3F, 1.8F};
      seen.velocity = {0.5F, 0, static_cast<float>(i)};
      seen.yaw = 45;
      seen.shown.set(game.team, static_cast<std::int32_t>(i + 1));
    }
    others.log_to(&answers);
  }

  void tell(Change change) {
    change.entities = &entities;
    change.entities_before = predicted;
    change.answers = answers.size() > 0 ? &answers : nullptr;
    history.push_back(entities);
    observer(change);
    answers.clear();
  }

  void run(int ticks, Kind kind = Kind::moved) {
    actor.run(ticks, {.entities = &entities, .others = &others}, kind);
  }

  Entity& oldest() { return detail::EntityList::live(entities).front(); }

  /// Corrects it to what `change` makes of its entities.
  void correct(const std::function<void()>& change, Causes causes = {.edit = true}) {
    const Entities before = entities;
    change();
    predicted = &before;
    actor.tell(Kind::corrected, nullptr, &actor.state, causes);
    predicted = nullptr;
  }

  Observer observer;
  Entities entities;
  const Entities* predicted = nullptr;
  Bystanders others;
  detail::Answers answers;
  std::vector<Entities> history;  // after each change
  Actor actor;
};

class RecordedEntities : public Recording {
 protected:
  /// Gives the entities after each change.
  std::vector<Entities> record(const std::function<void(Shooter&)>& story) {
    Recorder recorder = open(game.rules);
    Shooter shooter(recorder.observer(), game);
    story(shooter);
    EXPECT_TRUE(recorder.finish());
    return shooter.history;
  }

  std::vector<Entities> read_back(const Rules& rules) {
    std::vector<Entities> found;
    const auto observer = [&](std::uint32_t, const Change& change) {
      if (change.entities != nullptr) found.push_back(*change.entities);
    };
    EXPECT_TRUE(replay(path, rules, {.observer = observer}));
    return found;
  }

  static void eventful(Shooter& shooter) {
    shooter.run(25);
    shooter.oldest().position = {1, 2, 3};
    shooter.actor.tell(Kind::edited);
    shooter.correct([&] {
      shooter.oldest().position.y = 4;
      detail::EntityList::remove(shooter.entities, 2);
    });
    shooter.run(15, Kind::replayed);
    shooter.run(40);
    shooter.actor.tell(Kind::removed);
  }

  static void expect_eventful_correction(const std::string& line) {
    EXPECT_EQ(line,
              "moved 0.000 m: character 5, tick 25: a server edit. Predicted and true: seeker 1: "
              "position: (1, 2, 3) and (1, 4, 3); seeker 2: live and missing");
  }

  SeekerGame game;
};

TEST_F(RecordedEntities, SpawnsEditsCorrectionsAndReplaysRerunToTheSameBits) {
  const std::vector<Entities> history = record(eventful);
  ASSERT_GT(history.back().spawned(), 8U) << "no seeker found a bystander and left a mine";
  expect_reruns(80, game.rules);
  EXPECT_EQ(read_back(game.rules), history);
  expect_eventful_correction(explained.at(0));
}

TEST_F(RecordedEntities, WithoutTheGamesRulesTheyAreStillGivenAndExplained) {
  const std::vector<Entities> history = record(eventful);
  EXPECT_EQ(play()->unchecked, 80U);
  expect_eventful_correction(explained.at(0));
  EXPECT_EQ(read_back(Rules()), history);

  record([&](Shooter& shooter) {
    shooter.run(12);
    shooter.correct([&] { shooter.oldest().fields.set(game.fuel, 99); });
  });
  ASSERT_TRUE(play());
  EXPECT_PRED2(mentions, explained.at(0), "true: seeker 1: fuel: 37 and 99");
}

TEST_F(RecordedEntities, AHookThatHasChangedIsCaughtByTheEntityAlone) {
  record([](Shooter& shooter) { shooter.run(12); });
  game.burn = 2;
  const auto report = play(game.rules);
  EXPECT_EQ(report->mismatches, 3U);
  EXPECT_EQ(report->first_mismatch,
            "character 5, tick 10, recorded and now: seeker 1: fuel: 39 and 38");
}

TEST_F(RecordedEntities, AnIdThatACorrectionGivesToAnotherKindKeepsNoOldField) {
  const std::vector<Entities> history = record([&](Shooter& shooter) {
    shooter.run(15);
    shooter.correct([&] {
      shooter.oldest().kind = game.mine;
      shooter.oldest().fields = {};
    });
    shooter.run(5, Kind::replayed);
  });
  expect_reruns(20, game.rules);
  EXPECT_EQ(read_back(game.rules), history);
  EXPECT_PRED2(mentions, explained.at(0), "seeker 1: kind: seeker and mine");
}

TEST_F(RecordedEntities, KindsAndFieldsAreMatchedByNameAndANewKindDoesNoHarm) {
  record(eventful);
  const SeekerGame reordered(true);
  ASSERT_NE(reordered.seeker, game.seeker);
  ASSERT_NE(reordered.fuel.slot, game.fuel.slot);
  expect_reruns(80, reordered.rules);
  expect_eventful_correction(explained.at(0));
}

TEST_F(RecordedEntities, AFieldThatWasGainedIsNamedAndTakesItsInitialValue) {
  record([](Shooter& shooter) { shooter.run(12); });
  const auto heat = game.rules.add_to<float>(game.seeker, {"heat"}, 7);
  EXPECT_PRED2(mentions, play(game.rules)->warnings.at(0),
               "these rules have the field heat of seeker, and the recording does not");
  const Entity last = read_back(game.rules).back().all().front();
  EXPECT_EQ(last.fields.get(heat), 7);
  EXPECT_EQ(last.fields.get(game.fuel), 37);
}

TEST_F(RecordedEntities, AKindOrAFieldThatWasLostIsNamed) {
  const SeekerGame later;
  game.rules.add_kind({"flare"});
  record(eventful);
  EXPECT_PRED2(mentions, play(later.rules)->warnings.at(0), "it has the kind flare, and these");
  game.rules.add_to<Vec3>(game.mine, {"axis"});
  record(eventful);
  EXPECT_PRED2(mentions, play(later.rules)->warnings.at(0), "it has the field axis of mine, and");
  expect_eventful_correction(explained.at(0));
}

TEST_F(RecordedEntities, ACorrectionInWhichNoFieldDifferedSaysWhatDid) {
  record([](Shooter& shooter) {
    shooter.run(12);
    shooter.correct([] {}, {.filled = true});
  });
  ASSERT_TRUE(play());
  EXPECT_EQ(
      explained.at(0),
      "moved 0.000 m: character 5, tick 12: filled ticks. No field differed, only the tick on "
      "which a request or an effect ran, or the view through which hooks saw other "
      "characters");
}

TEST_F(RecordedEntities, ATrackThatIsUsedAgainStartsWithNone) {
  Recorder recorder = open(game.rules);
  std::vector<Entities> history;
  for (const std::uint32_t id : {5U, 5U, 6U}) {
    Shooter shooter(recorder.observer(), game, id);
    shooter.run(12);
    shooter.actor.tell(Kind::removed);
    history.insert(history.end(), shooter.history.begin(), shooter.history.end());
  }
  ASSERT_TRUE(recorder.finish());
  expect_reruns(36, game.rules);
  EXPECT_EQ(read_back(game.rules), history);
}

TEST_F(RecordedEntities, ATemporaryOneKeepsThoseThatWereSpawnedInTheDroppedPart) {
  auto recorder = Recorder::open_temporary(game.rules, 40'000);
  Shooter shooter(recorder->observer(), game);
  shooter.run(600);
  ASSERT_TRUE(recorder->save(path));
  const std::vector<Entities> kept = read_back(game.rules);
  ASSERT_LT(kept.size(), 500U);
  EXPECT_GT(kept.front().all().front().age, 1);
  EXPECT_EQ(kept, std::vector(shooter.history.end() - std::ssize(kept), shooter.history.end()));
  // Each half starts with a move that has no state before it.
  expect_reruns(kept.size() - 2, game.rules);
}

TEST_F(RecordedEntities, AMoveWithMoreAnswersThanCanBeRecordedIsNotRunAgain) {
  record([](Shooter& shooter) {
    for (const std::size_t more : {0U, 1U}) {
      for (std::size_t i = 0; i < detail::max_recorded_answers - 4 + more; ++i)
        shooter.answers.add({});
      shooter.answers.add(shooter.others.all);
      shooter.run(1);
    }
    shooter.run(1);
  });
  const auto report = play(game.rules);
  ASSERT_TRUE(report) << report.status().message();
  EXPECT_EQ(report->moves, 3U);
  EXPECT_EQ(report->unchecked, 1U);
  EXPECT_PRED2(mentions, report->warnings.at(0),
               "more about other characters than can be recorded");
}

TEST_F(RecordedEntities, NoHookIsRunOnANumberThatIsNotFinite) {
  constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
  record([&](Shooter& shooter) {
    shooter.run(12);
    shooter.correct([&] { shooter.oldest().velocity.x = not_a_number; });
    shooter.run(1);
    shooter.others.all.front().yaw = not_a_number;
    shooter.answers.add(shooter.others.all);
    shooter.run(1);
  });
  const auto report = play(game.rules);
  EXPECT_EQ(report->unchecked, 2U);
  EXPECT_PRED2(mentions, report->warnings.at(0), "refuse a recorded entity");
  EXPECT_PRED2(mentions, report->warnings.at(1), "refuse a character that a hook was told of");
}

// Movement may change between releases, so this pins what was recorded and not what reruns.
TEST_F(RecordedEntities, FrozenVersion1StillGivesItsEntitiesAndAnswers) {
  path = SUREFOOT_TEST_DIR "/recording/frozen/v1-entities.rec";
  std::map<Tick, std::vector<Seen>> seen;
  const auto observer = [&](std::uint32_t, const Change& change) {
    for (std::size_t i = 0; change.answers != nullptr && i < change.answers->size(); ++i) {
      for (const Seen& other : (*change.answers)[i]) seen[change.tick].push_back(other);
    }
  };
  const auto report = replay(path, game.rules, {.observer = observer});
  ASSERT_TRUE(report) << report.status().message();
  EXPECT_EQ(report->moves, 80U);
  EXPECT_EQ(report->unchecked, 0U);
  const Seen& first = seen.at(10).at(0);
  EXPECT_EQ(first.character, CharacterId{21});
  EXPECT_EQ(first.capsule.feet, (Vec3{0, 0, -5}));
  EXPECT_EQ(first.velocity, (Vec3{0.5F, 0, 1}));
  EXPECT_EQ(first.yaw, 45);
  EXPECT_EQ(first.shown.get(game.team), 2);

  const Entity edited = read_back(game.rules).at(26).all().front();
  EXPECT_EQ(edited.id, detail::entity_id(CharacterId{5}, 1));
  EXPECT_EQ(edited.maker, CharacterId{5});
  EXPECT_EQ(edited.age, 16);
  EXPECT_EQ(edited.fields.get(game.fuel), 24);
  ASSERT_TRUE(play());
  expect_eventful_correction(explained.at(0));
}

}  // namespace
}  // namespace surefoot
