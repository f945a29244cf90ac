#include "shared/src/recording/replay.hpp"

#include <algorithm>
#include <fstream>

#include "proto/recording.pb.h"
#include "shared/src/files/files.hpp"
#include "shared/src/movement/entity_list.hpp"
#include "shared/src/movement/others.hpp"
#include "shared/src/movement/revision.hpp"
#include "shared/src/recording/frames.hpp"
#include "shared/src/recording/header.hpp"
#include "shared/src/recording/messages.hpp"

namespace surefoot {
namespace detail {
namespace {

constexpr std::size_t max_warnings = 16;

bool is_finite(const Contact& contact) {
  const Vec3 zero = contact.capsule.feet * 0 + contact.away * 0;
  return zero == Vec3{} && std::isfinite(contact.capsule.radius + contact.capsule.height);
}

std::string revision_warning(std::uint32_t recorded) {
  return std::string(recorded < movement_revision
                         ? "the movement rules have been corrected since it was made"
                         : "it was made by a later release, with corrected movement rules") +
         " (revision " + std::to_string(recorded) + " then, " + std::to_string(movement_revision) +
         " here), so moves may give other bits; the recorded states are whole";
}

class Replayer final : public ChangeSink {
 public:
  Replayer(const Rules& rules, const ReplayOptions& options) : rules_(rules), options_(options) {}

  ReplayReport& report() { return report_; }
  bool ended() const { return ended_; }

  void warn(std::string warning) override {
    auto& all = report_.warnings;
    if (all.size() < max_warnings && std::find(all.begin(), all.end(), warning) == all.end()) {
      all.push_back(std::move(warning));
    }
  }

  /// `damaged` is the failure to give if the frame makes no sense.
  Status take(const std::string& payload, const std::function<Status()>& damaged) {
    if (ended_ || !frame_.ParseFromString(payload)) return damaged();
    if (frame_.has_header()) return start(*frame_.mutable_header());
    if (!changes_) return damaged();
    if (frame_.has_level()) {
      changes_->add_level(read_level(*frame_.mutable_level(), recorded_->rules(), options_.levels));
      return {};
    }
    ended_ = frame_.has_end();
    if (ended_ || (frame_.has_changes() && changes_->read(frame_.changes()))) return {};
    return damaged();
  }

 private:
  Status start(schema::RecordingHeader& header) {
    changes_.reset();
    if (Status status = upgrade(header); !status) return status;
    recorded_ = RecordedRules::match(header, rules_);
    if (!recorded_) return recorded_.status();
    revision_ = header.movement_revision();
    changes_ = header.packed_as_v0() ? make_reader_v0(*recorded_, *this)
                                     : make_reader_v1(header, *recorded_, *this);
    return {};
  }

  void change(const RecordedChange& recorded) override {
    const Change& change = recorded.change;
    if (change.kind == Change::Kind::corrected) {
      ++report_.corrections;
      if (!change.causes.explained() && !recorded.unknown_cause) ++report_.unexplained;
    }
    // A recording that starts in mid-match has only the outcome of each character's first move.
    if (change.move != nullptr && recorded.previous != nullptr) {
      ++report_.moves;
      if (const Name problem = why_not_rerun(recorded); problem.empty()) {
        rerun(recorded);
      } else {
        ++report_.unchecked;
        if (problem != last_problem_)
          warn("moves were not run again: " + (last_problem_ = problem));
      }
    }
    if (options_.observer) options_.observer(recorded.source, change);
  }

  Name why_not_rerun(const RecordedChange& recorded) const {
    if (!recorded_->difference().empty()) return recorded_->difference();
    if (!recorded.problem.empty()) return recorded.problem;
    const auto contacts = recorded.change.move->contacts;
    if (!std::all_of(contacts.begin(), contacts.end(), is_finite) ||
        !rules_.check(*recorded.previous)) {
      return "these rules refuse a recorded state";
    }
    const auto sane = [&](const Entity& entity) { return is_sane(RuleTables::of(rules_), entity); };
    if (recorded.previous_entities != nullptr &&
        !std::ranges::all_of(recorded.previous_entities->all(), sane)) {
      return "these rules refuse a recorded entity";
    }
    return {};
  }

  void rerun(const RecordedChange& recorded) {
    const Change& change = recorded.change;
    State state = *recorded.previous;
    Move move = *change.move;
    move.input = quantized(rules_, move.input);
    if (recorded.previous_entities != nullptr)
      move.entities = &(entities_ = *recorded.previous_entities);
    if (change.answers != nullptr) {
      others_.repeat(*change.answers);
      move.others = &others_;
    }
    step(state, move, change.world, result_);
    // Built-in fields that are newer than the recording have nothing to be compared with.
    if (state != *change.state) state = recorded_->recorded_part(state);
    const bool same =
        state == *change.state && (move.entities == nullptr || entities_ == *change.entities);
    if (same || report_.mismatches++ > 0) return;
    if (revision_ != movement_revision) warn(revision_warning(revision_));
    report_.first_mismatch =
        (recorded.source != 0 ? "source " + std::to_string(recorded.source) + ", " : "") +
        who_and_when(change) + ", recorded and now: " +
        differences_with_entities(rules_, *change.state, change.entities, state, move.entities);
  }

  const Rules& rules_;
  const ReplayOptions& options_;
  schema::RecordingFrame frame_;
  Result<RecordedRules> recorded_ = RecordedRules{};
  std::uint32_t revision_ = 0;
  std::unique_ptr<ChangeReader> changes_;
  StepResult result_;
  Entities entities_;
  RepeatedOthers others_;
  ReplayReport report_;
  std::string last_problem_;
  bool ended_ = false;
};

}  // namespace

std::string who_and_when(const Change& change) {
  return "character " + std::to_string(static_cast<std::uint32_t>(change.character)) + ", tick " +
         std::to_string(change.tick);
}

std::string differences_with_entities(const Rules& rules, const State& a, const Entities* of_a,
                                      const State& b, const Entities* of_b) {
  const std::string fields = differences(rules, a, b);
  const std::string entities =
      of_a != nullptr && of_b != nullptr ? differences(rules, *of_a, *of_b) : "";
  return fields + (fields.empty() || entities.empty() ? "" : "; ") + entities;
}

Result<ReplayReport> replay_stream(std::istream& in, const Rules& rules,
                                   const ReplayOptions& options) {
  if (Status status = rules.status(); !status) return status;
  std::string payload(recording_signature.size(), '\0');
  in.read(payload.data(), static_cast<std::streamsize>(payload.size()));
  if (payload != recording_signature) {
    return Status::error(in.gcount() == 0 ? "the file is empty" : "not a Surefoot recording");
  }
  Replayer replayer(rules, options);
  std::uint64_t offset = payload.size();
  const auto damaged = [&] {
    return Status::error("the recording is damaged in the frame at byte " + std::to_string(offset) +
                         ", after " + std::to_string(replayer.report().moves) + " intact moves");
  };
  FrameRead read = read_frame(in, payload);
  for (; read == FrameRead::whole; read = read_frame(in, payload)) {
    if (Status status = replayer.take(payload, damaged); !status) return status;
    offset += sizeof(FramePrefix) + payload.size();
  }
  if (in.bad()) return Status::error("cannot read past byte " + std::to_string(offset));
  if (read == FrameRead::damaged) return damaged();
  if (!replayer.ended()) {
    replayer.report().cut_short = true;
    replayer.warn("the recording is cut short; its first " + std::to_string(offset) +
                  " bytes were used");
  }
  return std::move(replayer.report());
}

}  // namespace detail

Result<ReplayReport> replay(const std::filesystem::path& path, const Rules& rules,
                            const ReplayOptions& options) {
  std::error_code error;
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path, error)) {
    return detail::file_error(
        path, "cannot read: " + std::generic_category().message(file ? EISDIR : errno));
  }
  auto report = detail::replay_stream(file, rules, options);
  if (!report) return detail::file_error(path, report.status().message());
  return report;
}

}  // namespace surefoot
