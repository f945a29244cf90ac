// Recordings from earlier and later releases, made by editing one of today's.
#include <fstream>

#include "proto/recording.pb.h"
#include "shared/src/movement/revision.hpp"
#include "shared/src/recording/frames.hpp"
#include "surefoot/step.hpp"
#include "tests/recording/fixture.hpp"

namespace surefoot {
namespace {

using Header = schema::RecordingHeader;
using namespace std::string_literals;

class RecordingGrowth : public Recording {
 protected:
  /// Records 100 moves, and reads the file's frames.
  void record(const Rules& rules = Rules(), const std::function<void(Actor&)>& then = {}) {
    Recorder recorder = open(rules);
    Actor actor(recorder.observer(), 1, rules);
    actor.run(100);
    if (then) then(actor);
    recorded = actor.states;
    ASSERT_TRUE(recorder.finish());
    std::ifstream in(path, std::ios::binary);
    in.ignore(static_cast<std::streamsize>(detail::recording_signature.size()));
    for (std::string payload; detail::read_frame(in, payload) == detail::FrameRead::whole;) {
      ASSERT_TRUE(frames.emplace_back().ParseFromString(payload));
    }
  }

  Result<ReplayReport> play_edited(const Rules& rules = Rules()) {
    std::string bytes(detail::recording_signature);
    for (const schema::RecordingFrame& frame : frames) {
      const std::string payload = frame.SerializeAsString();
      const detail::FramePrefix prefix = detail::prefix_for(payload);
      bytes.append(reinterpret_cast<const char*>(&prefix), sizeof prefix).append(payload);
    }
    scratch.write("match.rec", bytes);
    return play(rules);
  }

  Header& header() { return *frames.at(0).mutable_header(); }
  /// The last block of changes, which holds ticks 91 to 100.
  std::string& last_changes() { return *frames.at(frames.size() - 2).mutable_changes(); }

  void list_part(const char* name, bool affects_moves) {
    Header::Part& part = *header().add_parts();
    part.set_name(name);
    part.set_tag(100);
    part.set_affects_moves(affects_moves);
  }

  void drop_field(Name name) {
    auto& fields = *header().mutable_fields();
    fields.erase(std::find_if(fields.begin(), fields.end(),
                              [&](const Header::Field& field) { return field.name() == name; }));
  }

  // A record of parts alone: tag 100 with three bytes, and the end of the list.
  const std::string later_record = "\x06\x64\x03xyz\0"s;
  std::vector<schema::RecordingFrame> frames;
  std::vector<State> recorded;
};

TEST_F(RecordingGrowth, ALaterPartIsSkippedAndNamed) {
  record();
  list_part("voices", false);
  last_changes().insert(0, later_record);
  // A change of kind `removed` on track 0, with no difference in its state and that same part.
  last_changes() +=
      "\x55\0"s + std::string((header().block_words(0) + 63) / 64, '\0') + later_record.substr(1);
  const auto report = play_edited();
  ASSERT_TRUE(report) << report.status().message();
  EXPECT_EQ(report->moves - report->unchecked - report->mismatches, 100U);
  EXPECT_EQ(report->warnings,
            std::vector<std::string>{"it holds \"voices\", which only a later release can read"});
}

TEST_F(RecordingGrowth, MovesThatNeedALaterPartAreNotRunButKeepTheirStates) {
  record();
  list_part("ropes", true);
  last_changes().insert(0, later_record);
  const auto report = play_edited();
  ASSERT_TRUE(report) << report.status().message();
  EXPECT_GT(report->unchecked, 0U);
  EXPECT_LT(report->unchecked, 30U);
  EXPECT_PRED2(mentions, report->warnings.at(0), "not run again: it holds \"ropes\"");
  EXPECT_EQ(states[0], recorded);
}

TEST_F(RecordingGrowth, APartThatTheHeaderDoesNotListIsDamage) {
  record();
  last_changes().insert(0, later_record);
  EXPECT_PRED2(mentions, play_edited().status().message(), "damaged");
}

TEST_F(RecordingGrowth, LaterScopesAndHeaderMembersAreIgnored) {
  record();
  Header::Field& field = *header().add_fields();
  field.set_name("health");
  field.set_scope(9);
  header().GetReflection()->MutableUnknownFields(&header())->AddVarint(900, 1);
  ASSERT_TRUE(play_edited());
  expect_reruns(100);
}

TEST_F(RecordingGrowth, ALaterCauseIsNamedAndIsNotUnexplained) {
  record(Rules(), [](Actor& actor) { actor.correct({}, {.edit = true}); });
  header().mutable_causes(0)->set_name("late_body");
  const auto report = play_edited();
  EXPECT_EQ(report->corrections, 1U);
  EXPECT_EQ(report->unexplained, 0U);
  EXPECT_PRED2(mentions, report->warnings.at(0), "the cause \"late_body\"");
}

TEST_F(RecordingGrowth, BuiltInsThatARecordingLacksTakeTheirInitialValues) {
  record();
  drop_field("gravity");
  drop_field("facing_yaw");  // which every move changes
  header().mutable_modes()->RemoveLast();
  ASSERT_TRUE(play_edited());
  expect_reruns(100);
  EXPECT_EQ(states[0].back().get(field::position), recorded.back().get(field::position));
}

TEST_F(RecordingGrowth, AGamesFieldIsNotTakenForABuiltInOfTheSameName) {
  Rules game;
  game.add<float, Scope::tuning>({"heft"}, 1.0F);
  record(game);
  drop_field("gravity");
  for (Header::Field& field : *header().mutable_fields()) {
    if (field.name() == "heft") field.set_name("gravity");
  }
  const auto report = play_edited();
  EXPECT_PRED2(mentions, report->warnings.at(0), "it has the field gravity");
  EXPECT_EQ(states[0], recorded);
}

TEST_F(RecordingGrowth, ABlockLargerThanTodaysGivesTheFieldsThatFit) {
  record();
  header().set_block_words(static_cast<int>(Scope::world), 5000);
  Header::Field& field = *header().add_fields();
  field.set_name("door");
  field.set_scope(static_cast<std::uint32_t>(Scope::world));
  field.set_type(static_cast<std::uint32_t>(FieldType::int32));
  field.set_slot(4999);
  // A `removed` change whose world part of 84 bytes sets word 7 of group 624 to 42.
  last_changes() += "\x55\0"s + std::string((header().block_words(0) + 63) / 64, '\0') +
                    "\x04\x54" + std::string(78, '\0') + "\x01\x80\x2A\0\0\0\0"s;
  ASSERT_TRUE(play_edited());
  std::int32_t door = 0;
  const auto observer = [&](std::uint32_t, const Change& change) {
    const auto found = change.world.rules->find<std::int32_t, Scope::world>("door");
    if (found) door = change.world.state->get(*found);
  };
  ASSERT_TRUE(replay(path, Rules(), {.observer = observer}));
  EXPECT_EQ(door, 42);
}

TEST_F(RecordingGrowth, EntitiesAndAnswersPastTheirLimitsAreDamage) {
  Rules game;
  game.add_kind({"flag"});
  record(game);
  const std::string intact = last_changes();
  const auto with_part = [&](char tag, const std::string& body) {
    last_changes() = intact + "\x55\0"s + std::string((header().block_words(0) + 63) / 64, '\0') +
                     tag + static_cast<char>(body.size()) + body + '\0';
    return play_edited(game).status().message();
  };
  // Owner 1 has spawned 40. Each entity is three zeros: the newest, of kind 0, with no difference.
  const std::string flags = "\x01\x28" + std::string(3 * max_owned_entities, '\0');
  EXPECT_EQ(with_part(11, flags), "");
  EXPECT_PRED2(mentions, with_part(11, flags + "\0\0\0"s), "damaged");
  EXPECT_PRED2(mentions, with_part(11, "\x01\x28\0\x07\0"s), "damaged");
  EXPECT_PRED2(mentions, with_part(13, "\xff\xff\xff\x7f"), "damaged");
}

TEST_F(RecordingGrowth, ALargerKindIsReadUpToALimit) {
  Rules game;
  game.add_to<Vec3>(game.add_kind({"flag"}), {"home"});
  record(game);
  header().mutable_kinds(0)->set_words(1024);
  EXPECT_TRUE(play_edited(game));
  for (const std::uint32_t words : {2U, 1025U}) {
    header().mutable_kinds(0)->set_words(words);
    EXPECT_PRED2(mentions, play_edited(game).status().message(), "list of rules is malformed");
  }
}

TEST_F(RecordingGrowth, OtherMovementRulesAreNamedOnlyWhenMovesDiffer) {
  record();
  header().set_movement_revision(detail::movement_revision + 1);
  EXPECT_EQ(play_edited()->warnings, std::vector<std::string>{});

  frames.clear();
  record(Rules(), [](Actor& actor) {
    actor.state.set(field::position, {0, 9, 0});
    actor.run(1);
  });
  EXPECT_EQ(play_edited()->warnings, std::vector<std::string>{});
  header().set_movement_revision(detail::movement_revision + 1);
  const auto report = play_edited();
  EXPECT_EQ(report->mismatches, 1U);
  EXPECT_PRED2(mentions, report->warnings.at(0), "a later release, with corrected movement rules");
  header().set_movement_revision(0);
  EXPECT_PRED2(mentions, play_edited()->warnings.at(0), "have been corrected since it was made");
}

TEST_F(RecordingGrowth, HundredsOfTuningsCostBytesOnlyOnce) {
  const auto bytes_for = [&](float spread) {
    Recorder recorder = open();
    const Level level = yard();
    std::vector<Actor> actors;
    actors.reserve(300);
    for (std::uint32_t id = 1; id <= 300; ++id) {
      actors.emplace_back(recorder.observer(), id, Rules(), level)
          .tuning.set(field::swim_speed, 10 + spread * static_cast<float>(id));
    }
    for (int tick = 0; tick < 10; ++tick) {
      for (Actor& actor : actors) actor.run(1);
    }
    EXPECT_TRUE(recorder.finish());
    return std::filesystem::file_size(path);
  };
  const auto alike = bytes_for(0);
  EXPECT_EQ(bytes_for(0.01F), alike);
  std::size_t right = 0;
  const auto observer = [&](std::uint32_t, const Change& change) {
    const auto id = static_cast<float>(static_cast<std::uint32_t>(change.character));
    if (change.world.tuning->get(field::swim_speed) == 10 + 0.01F * id) ++right;
  };
  ASSERT_TRUE(replay(path, Rules(), {.observer = observer}));
  EXPECT_EQ(right, 3000U);
}

}  // namespace
}  // namespace surefoot
