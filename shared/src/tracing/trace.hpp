// Traces: a CSV row for a character's state after each of its moves.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "shared/src/files/file_writer.hpp"
#include "surefoot/session.hpp"

namespace surefoot::cli {

/// The text of a trace that is not yet written. The first move is row 1.
struct TraceRows {
  std::string text = "tick,x,y,z,vx,vy,vz,mode,stance\n";
  std::optional<Tick> first_tick;

  void add(const Change& moved);
};

/// One character's trace. A file appears only at `finish`; an unfinished one leaves nothing behind.
class TraceFile {
 public:
  /// The path "-" is standard output.
  explicit TraceFile(const std::filesystem::path& path);

  /// The first failure. Check it before the run, to refuse a path that cannot be written.
  const Status& status() const { return status_; }
  /// Adds a row for a `moved` change, and ignores the rest.
  void observe(const Change& change);
  /// Writes what is left and puts the file in place.
  Status finish();

 private:
  void flush();

  detail::FileWriter writer_;
  TraceRows rows_;
  Status status_;
};

/// A trace for each character that moves, as DIR/<character id>.csv, finished when it is removed.
/// Until then it grows as <id>.csv.partial. No file is held open between writes.
class TraceFolder {
 public:
  /// Makes the folder if need be.
  explicit TraceFolder(std::filesystem::path folder);

  /// The first failure. Check it before the run, to refuse a folder that cannot be written.
  const Status& status() const { return status_; }
  void observe(const Change& change);
  /// Finishes the traces of the characters that are left.
  Status finish();

 private:
  void flush(CharacterId character, TraceRows& rows, bool last);
  std::filesystem::path file_of(CharacterId character, Name suffix) const;

  std::filesystem::path folder_;
  std::map<CharacterId, TraceRows> traces_;
  Status status_;
};

}  // namespace surefoot::cli
