// Changes as ChangeWriter packs them.
#include <algorithm>
#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "proto/recording.pb.h"
#include "shared/src/files/files.hpp"
#include "shared/src/movement/entity_list.hpp"
#include "shared/src/recording/answer_parts.hpp"
#include "shared/src/recording/body_parts.hpp"
#include "shared/src/recording/change_reader.hpp"
#include "shared/src/recording/entity_parts.hpp"

namespace surefoot::detail {
namespace {

class ReaderV1 final : public ChangeReader {
 public:
  ReaderV1(const schema::RecordingHeader& header, const RecordedRules& rules, ChangeSink& sink)
      : rules_(rules), sink_(sink) {
    for (const auto& part : header.parts()) {
      listed_parts_[part.tag()] = {printable(part.name(), 60), part.affects_moves()};
    }
    for (const auto& cause : header.causes()) {
      if (cause.id() < cause_names_.size()) cause_names_[cause.id()] = printable(cause.name(), 60);
    }
  }

  void add_level(ReplayLevel level) override {
    if (levels_.size() == held_levels) levels_.pop_back();
    levels_.push_front(std::move(level));
  }

  bool read(Name block) override {
    ByteReader in(block);
    while (!in.at_end()) {
      const unsigned first = in.byte();
      if (first == lead::parts_only) {
        read_parts(in, nullptr);
      } else if ((first & lead::kind_bits) < lead::parts_only && (first & lead::unused) == 0) {
        read_change(in, first);
      } else {
        in.fail();
      }
    }
    return in.ok();
  }

 private:
  struct Track : ReadTrack {
    explicit Track(const RecordedRules& rules)
        : ReadTrack(rules),
          tuning(rules.blank<Scope::tuning>()),
          world(rules.blank<Scope::world>()) {}

    std::uint64_t level = 0;
    int tick_rate = 0;
    Tuning tuning;
    WorldState world;
    std::optional<std::string> problem;  // with those two; none until they are checked
    std::optional<ServerValues> server_fields;
    KeptEntities entities;
  };

  // The parts that hold for one change only.
  struct ChangeParts {
    std::vector<Request> requests;
    std::vector<Contact> contacts;
    std::vector<Effect> effects;
    std::optional<State> predicted;
    Causes causes;
    float distance = 0;
    bool unknown_cause = false;
    bool has_entities = false;
    bool has_predicted_entities = false;
    bool has_answers = false;
    Name problem;
  };

  struct ListedPart {
    std::string name;
    bool affects_moves = false;
    bool reported = false;
  };

  void read_correction(ByteReader& in, const Track& track) {
    const std::uint64_t causes = in.number();
    for (std::size_t bit = 0; bit < cause_names_.size(); ++bit) {
      if ((causes >> bit & 1) == 0) continue;
      const std::string& name = cause_names_[bit];
      const auto known = std::find_if(cause_kinds.begin(), cause_kinds.end(),
                                      [&](const CauseKind& kind) { return name == kind.name; });
      if (name.empty()) return in.fail();
      if (known != cause_kinds.end()) {
        parts_.causes.*known->member = true;
      } else {
        parts_.unknown_cause = true;
        sink_.warn("corrections have the cause \"" + name +
                   "\", which only a later release can show");
      }
    }
    parts_.distance = in.value<float>();
    State predicted = track.state;
    rules_.read_delta(in, predicted);
    parts_.predicted = rules_.renumbered(predicted);
  }

  void read_track_entities(ByteReader& in, Track& track) {
    read_entities(in, rules_.kinds(), track.entities.all(), entities_);
    if (track.entities.unset()) {
      EntityList::reset(previous_entities_, EntityList::owner(entities_), 0);
    } else {
      track.entities.load(previous_entities_);
    }
    track.entities.keep(entities_);
    parts_.has_entities = true;
  }

  // Gives a change the entities that its track now has, and returns those from before it.
  const Entities* add_entities(const Track& track, Change& change) {
    if (track.entities.unset()) return nullptr;
    if (!parts_.has_entities) track.entities.load(entities_);
    change.entities = &entities_;
    if (change.before != nullptr)
      change.entities_before = parts_.has_predicted_entities ? &predicted_entities_ : &entities_;
    return parts_.has_entities ? &previous_entities_ : &entities_;
  }

  // These two return false if the tag is unknown.
  bool read_match_part(ByteReader& in, PartTag tag) {
    if (tag == PartTag::bodies) bodies_.read(in);
    return tag == PartTag::bodies;
  }

  bool read_change_part(ByteReader& in, PartTag tag, Track& track) {
    switch (tag) {
      case PartTag::identity:
        read_identity(in, track);
        return true;
      case PartTag::level:
        track.level = in.number();
        track.tick_rate = static_cast<int>(in.number(max_tick_rate));
        return true;
      case PartTag::tuning:
        rules_.read_delta(in, track.tuning);
        track.problem.reset();
        return true;
      case PartTag::world:
        rules_.read_delta(in, track.world);
        track.problem.reset();
        return true;
      case PartTag::server_fields:
        if (!track.server_fields) track.server_fields = rules_.blank<Scope::server>();
        rules_.read_delta(in, *track.server_fields);
        return true;
      case PartTag::requests:
        while (!in.at_end() && parts_.requests.size() < max_move_requests) {
          parts_.requests.push_back(read_request(in, rules_));
        }
        return true;
      case PartTag::contacts:
        while (!in.at_end() && parts_.contacts.size() < max_recorded_contacts) {
          parts_.contacts.push_back(read_contact(in));
        }
        return true;
      case PartTag::effects:
        while (!in.at_end() && parts_.effects.size() < max_move_effects) {
          const EffectId kind = rules_.effect(in.id());
          parts_.effects.push_back(
              {kind, std::as_bytes(std::span(in.take(in.number(max_payload))))});
        }
        return true;
      case PartTag::correction:
        read_correction(in, track);
        return true;
      case PartTag::entities:
        read_track_entities(in, track);
        return true;
      case PartTag::predicted_entities:
        read_entities(in, rules_.kinds(), track.entities.all(), predicted_entities_);
        parts_.has_predicted_entities = true;
        return true;
      case PartTag::answers:
        parts_.problem = read_answers(in, rules_, answers_);
        parts_.has_answers = true;
        return true;
      default:
        return false;
    }
  }

  // False if the header does not list the tag either.
  bool skip_part(std::uint32_t tag) {
    const auto listed = listed_parts_.find(tag);
    if (listed == listed_parts_.end()) return false;
    ListedPart& part = listed->second;
    if (std::exchange(part.reported, true)) return true;
    std::string message = "it holds \"" + part.name + "\", which only a later release can read";
    if (part.affects_moves && skipped_.empty()) {
      skipped_ = std::move(message);
    } else {
      sink_.warn(std::move(message));
    }
    return true;
  }

  // `track` is null in a record that is not a change.
  void read_parts(ByteReader& in, Track* track) {
    for (std::uint32_t tag = in.id(); PartTag{tag} != PartTag::end; tag = in.id()) {
      ByteReader body(in.take(in.number()));
      const bool known = track != nullptr ? read_change_part(body, PartTag{tag}, *track)
                                          : read_match_part(body, PartTag{tag});
      if (known ? !body.ok() || !body.at_end() : !skip_part(tag)) in.fail();
    }
  }

  void read_change(ByteReader& in, unsigned first) {
    last_number_ = (first & lead::has_track) != 0 ? in.number() : last_number_ + 1;
    // Numbers are given out in order, so a false one cannot claim much memory.
    if (last_number_ > std::min(tracks_.size(), max_tracks - 1)) return in.fail();
    if (last_number_ == tracks_.size()) tracks_.emplace_back(rules_);
    Track& track = tracks_[last_number_];
    const auto kind = static_cast<Change::Kind>(first & lead::kind_bits);
    read_tick(in, (first & lead::has_tick) != 0, track);
    if (has_move(kind)) rules_.read_delta(in, track.input);
    rules_.read_delta(in, track.state);
    parts_ = {};
    if ((first & lead::has_parts) != 0) read_parts(in, &track);

    const auto level = std::find_if(levels_.begin(), levels_.end(), [&](const ReplayLevel& held) {
      return held.level.hash == track.level;
    });
    if (!in.ok() || !track.open || level == levels_.end() || track.tick_rate < min_tick_rate ||
        parts_.predicted.has_value() != (kind == Change::Kind::corrected)) {
      return in.fail();
    }
    deliver(kind, (first & lead::filled) != 0, track, *level);
    if (kind == Change::Kind::removed) track = Track(rules_);
  }

  void deliver(Change::Kind kind, bool filled, Track& track, const ReplayLevel& level) {
    const Rules& rules = rules_.rules();
    const State state = rules_.renumbered(track.state);
    const Move move{track.tick,      rules_.renumbered(track.input),
                    parts_.requests, parts_.contacts,
                    filled,          parts_.effects};
    if (!track.problem) track.problem = problem_with(rules, track.tuning, track.world);
    Name problem = skipped_;
    if (problem.empty()) problem = *track.problem;
    if (problem.empty()) problem = level.problem;
    if (problem.empty()) problem = parts_.problem;
    Change change{.kind = kind,
                  .character = track.character,
                  .owner = track.owner,
                  .tick = track.tick,
                  .world = {&rules, &level.level, &track.tuning, &track.world, track.tick_rate,
                            bodies_.of(track.source)},
                  .state = &state,
                  .move = has_move(kind) ? &move : nullptr,
                  .before = parts_.predicted ? &*parts_.predicted : nullptr,
                  .causes = parts_.causes,
                  .distance = parts_.distance,
                  .values = track.server_fields ? &*track.server_fields : nullptr,
                  .answers = has_move(kind) && parts_.has_answers ? &answers_ : nullptr};
    const Entities* const previous_entities = add_entities(track, change);
    sink_.change({track.source, change, track.previous ? &*track.previous : nullptr, problem,
                  parts_.unknown_cause, previous_entities});
    track.previous = state;
  }

  const RecordedRules& rules_;
  ChangeSink& sink_;
  std::map<std::uint32_t, ListedPart> listed_parts_;  // by tag
  std::array<std::string, 64> cause_names_;           // by bit
  std::string skipped_;             // names the first part that moves needed and did not get
  std::deque<ReplayLevel> levels_;  // newest first
  std::vector<Track> tracks_;
  std::size_t last_number_ = 0;
  BodyReader bodies_;
  ChangeParts parts_;
  // What is too large to clear for each change. `parts_` says which of them hold something.
  Entities entities_, previous_entities_, predicted_entities_;
  Answers answers_;
};

}  // namespace

std::unique_ptr<ChangeReader> make_reader_v1(const schema::RecordingHeader& header,
                                             const RecordedRules& rules, ChangeSink& sink) {
  return std::make_unique<ReaderV1>(header, rules, sink);
}

}  // namespace surefoot::detail
