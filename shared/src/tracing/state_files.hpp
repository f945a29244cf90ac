// The files that a program writes from a session's changes: traces and a recording.
#pragma once

#include "shared/src/tracing/trace.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::cli {

/// One that fails, as on a full disk, is logged and stops; the others and the match go on.
class StateFiles {
 public:
  /// An empty path asks for nothing.
  struct Paths {
    std::string trace_file;
    std::string trace_folder;
    std::string recording;
  };

  /// Fails if one of them cannot be written.
  Status open(const Paths& paths, const Rules& rules, const Level& level);
  void observe(const Change& change);
  /// Logs a failure that is new. Call it now and then.
  void watch();
  /// False if a trace was lost. A recording that stopped early still gives back what it holds.
  bool finish();

 private:
  static void note(const Status& status, bool& failed);

  std::optional<TraceFile> trace_file_;
  std::optional<TraceFolder> trace_folder_;
  Recorder recorder_;
  Observer record_;
  bool trace_failed_ = false;
  bool recording_failed_ = false;
};

}  // namespace surefoot::cli
