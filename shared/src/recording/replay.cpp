#include "shared/src/recording/replay.hpp"

#include <algorithm>
#include <fstream>

#include "proto/recording.pb.h"
#include "shared/src/files/files.hpp"
#include "shared/src/recording/frames.hpp"
#include "shared/src/recording/messages.hpp"

namespace surefoot {
namespace detail {
namespace {

constexpr std::size_t max_warnings = 16;

std::string who_and_when(const Change& change) {
  return "character " + std::to_string(static_cast<std::uint32_t>(change.character)) + ", tick " +
         std::to_string(change.tick);
}

bool is_finite(const Contact& contact) {
  const Vec3 zero = contact.capsule.feet * 0 + contact.away * 0;
  return zero == Vec3{} && std::isfinite(contact.capsule.radius + contact.capsule.height);
}

class Replayer {
 public:
  Replayer(const Rules& rules, const ReplayOptions& options) : rules_(rules), options_(options) {}

  ReplayReport& report() { return report_; }
  bool ended() const { return ended_; }

  void warn(std::string warning) {
    auto& all = report_.warnings;
    if (all.size() < max_warnings && std::find(all.begin(), all.end(), warning) == all.end()) {
      all.push_back(std::move(warning));
    }
  }

  /// `damaged` is the failure to give if the frame makes no sense.
  Status take(const std::string& payload, const std::function<Status()>& damaged) {
    if (ended_ || !frame_.ParseFromString(payload)) return damaged();
    if (frame_.has_header()) {
      changes_.reset();
      recorded_ = read_header(*frame_.mutable_header(), rules_);
      if (recorded_) changes_.emplace(*recorded_);
      return recorded_.status();
    }
    if (!changes_) return damaged();
    if (frame_.has_level()) {
      changes_->add_level(read_level(*frame_.mutable_level(), recorded_->rules(), options_.levels));
      return {};
    }
    ended_ = frame_.has_end();
    const auto see = [this](const RecordedChange& change) { check(change); };
    return ended_ || (frame_.has_changes() && changes_->read(frame_.changes(), see)) ? Status{}
                                                                                     : damaged();
  }

 private:
  void check(const RecordedChange& recorded) {
    const Change& change = recorded.change;
    if (change.kind == Change::Kind::corrected) {
      ++report_.corrections;
      if (!change.causes.explained()) ++report_.unexplained;
    }
    // A recording that starts in mid-match has only the outcome of each character's first move.
    if (change.move != nullptr && recorded.previous != nullptr) {
      ++report_.moves;
      if (const Name lack = obstacle(recorded); lack.empty()) {
        rerun(recorded);
      } else {
        ++report_.unchecked;
        if (lack != last_lack_) warn("moves were not run again: " + (last_lack_ = lack));
      }
    }
    if (options_.observer) options_.observer(recorded.source, change);
  }

  Name obstacle(const RecordedChange& recorded) const {
    if (!recorded_->difference().empty()) return recorded_->difference();
    if (!recorded.lack.empty()) return recorded.lack;
    const auto contacts = recorded.change.move->contacts;
    if (!std::all_of(contacts.begin(), contacts.end(), is_finite) ||
        !rules_.check(*recorded.previous)) {
      return "these rules refuse a recorded state";
    }
    return {};
  }

  void rerun(const RecordedChange& recorded) {
    const Change& change = recorded.change;
    State state = *recorded.previous;
    Move move = *change.move;
    move.input = quantized(rules_, move.input);
    step(state, move, change.world, result_);
    if (state == *change.state || report_.mismatches++ > 0) return;
    report_.first_mismatch =
        (recorded.source != 0 ? "source " + std::to_string(recorded.source) + ", " : "") +
        who_and_when(change) + ", recorded and now: " + differences(rules_, *change.state, state);
  }

  const Rules& rules_;
  const ReplayOptions& options_;
  schema::RecordingFrame frame_;
  Result<RecordedRules> recorded_ = RecordedRules{};
  std::optional<ChangeReader> changes_;
  StepResult result_;
  ReplayReport report_;
  std::string last_lack_;
  bool ended_ = false;
};

}  // namespace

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
                         ", after " + std::to_string(replayer.report().moves) + " sound moves");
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

std::string explain(const Change& change) {
  if (change.kind != Change::Kind::corrected || change.before == nullptr) return {};
  std::string causes;
  const auto add = [&](bool applies, const char* cause) {
    if (applies) causes.append(causes.empty() ? "" : ", ").append(cause);
  };
  add(change.causes.edit, "a server edit");
  add(change.causes.filled, "filled ticks");
  add(change.causes.late_request, "a late request");
  add(change.causes.late_change, "a late world change");
  add(!change.causes.explained(), "unexplained");
  return detail::who_and_when(change) + ": " + causes +
         ". Predicted and true: " + differences(*change.world.rules, *change.before, *change.state);
}

}  // namespace surefoot
