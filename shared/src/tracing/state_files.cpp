#include "shared/src/tracing/state_files.hpp"

#include "shared/src/files/files.hpp"
#include "shared/src/program/logging.hpp"

namespace surefoot::cli {

Status StateFiles::open(const Paths& paths, const Rules& rules, const Level& level) {
  if (!paths.trace_file.empty() &&
      !trace_file_.emplace(detail::path_from_utf8(paths.trace_file)).status()) {
    return trace_file_->status();
  }
  if (!paths.trace_folder.empty() &&
      !trace_folder_.emplace(detail::path_from_utf8(paths.trace_folder)).status()) {
    return trace_folder_->status();
  }
  // Last, because it replaces its file at once.
  if (paths.recording.empty()) return {};
  auto recorder = Recorder::open(detail::path_from_utf8(paths.recording), rules);
  if (!recorder) return recorder.status();
  recorder_ = std::move(*recorder);
  recorder_.add_level(level);
  record_ = recorder_.observer();
  return {};
}

void StateFiles::observe(const Change& change) {
  if (trace_file_) trace_file_->observe(change);
  if (trace_folder_) trace_folder_->observe(change);
  if (record_) record_(change);
}

void StateFiles::watch() {
  if (trace_file_) note(trace_file_->status(), trace_failed_);
  if (trace_folder_) note(trace_folder_->status(), trace_failed_);
  if (!recording_failed_) note(recorder_.status(), recording_failed_);
}

bool StateFiles::finish() {
  if (trace_file_) note(trace_file_->finish(), trace_failed_);
  if (trace_folder_) note(trace_folder_->finish(), trace_failed_);
  note(recorder_.finish(), recording_failed_);
  return !trace_failed_;
}

void StateFiles::note(const Status& status, bool& failed) {
  if (!status && !std::exchange(failed, true)) log(Severity::error, "output", status.message());
}

}  // namespace surefoot::cli
