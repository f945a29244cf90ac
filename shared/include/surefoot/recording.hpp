// Recording a match, and running it again. Link surefoot::recording.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "surefoot/session.hpp"

namespace surefoot {

namespace detail {
class RecorderCore;
}

/// Writes the changes that sessions make to a file that stands alone: rule names, levels, tuning,
/// moves, requests, edits, states and entities. Use it and its observers from one thread at a time.
class Recorder {
 public:
  /// Starts a recording at `path`, replacing any file there. It is flushed twice a second of game
  /// time, so it survives a crash. `rules` must be those of the sessions.
  static Result<Recorder> open(const std::filesystem::path& path, const Rules& rules);
  /// Starts a recording in nameless temporary files, which vanish unless `save` is called. Past
  /// `max_size` bytes, the older half is dropped.
  static Result<Recorder> open_temporary(const Rules& rules,
                                         std::size_t max_size = std::size_t{512} << 20);

  /// A recorder that records nothing.
  Recorder();
  /// Takes over the other's recording. Its observers keep working.
  Recorder(Recorder&& other) noexcept;
  /// Finishes this recording, and takes over the other's.
  Recorder& operator=(Recorder&& other) noexcept;
  /// Finishes the recording.
  ~Recorder();

  /// An observer to give to a session. When several sessions share a recording, each needs its own
  /// `source`: by custom 0 for the server. After the recording has ended it does nothing.
  Observer observer(std::uint32_t source = 0) const;
  /// Optional: writes a level now, so that a large one does not hold up the first tick on it.
  void add_level(const Level& level);
  /// Success, or why the recording has stopped, such as a full disk. Sessions are not affected, and
  /// what was written can still be replayed.
  Status status() const;
  /// Writes what is left, ends the recording and gives `status`.
  Status finish();
  /// For a temporary recording: writes all of it so far to `path`. Recording goes on.
  Status save(const std::filesystem::path& path);

 private:
  std::shared_ptr<detail::RecorderCore> core_;
};

/// What `replay` needs besides the file and the rules.
struct ReplayOptions {
  /// Levels to use in place of recorded ones of the same hash. A game's own collision cannot be
  /// recorded, so it must be given here.
  std::vector<Level> levels = {};
  /// Optional: sees each change as it was recorded, with its source. The change's `world.rules`
  /// also names any fields, modes and kinds that only the recording has.
  std::function<void(std::uint32_t source, const Change&)> observer = {};
};

/// What `replay` found.
struct ReplayReport {
  std::uint64_t moves = 0;        ///< Recorded moves, a client's replays included.
  std::uint64_t mismatches = 0;   ///< Moves that now give other bits than were recorded.
  std::uint64_t unchecked = 0;    ///< Moves that lack their rules or level; `warnings` says which.
  std::uint64_t corrections = 0;  ///< Corrections of clients.
  std::uint64_t unexplained = 0;  ///< Of those, the ones with no cause.
  std::string first_mismatch;     ///< Its character, tick and fields; empty if there was none.
  bool cut_short = false;         ///< The recording was never finished, or has lost its end.
  std::vector<std::string> warnings;  ///< For a person to read.
};

/// Runs each recorded move again from the recorded state before it, and compares the result. A file
/// that is cut short gives what it holds. One that is damaged or from a newer release is a failure,
/// though the observer has by then seen all that comes before the damage.
Result<ReplayReport> replay(const std::filesystem::path& path, const Rules& rules = Rules(),
                            const ReplayOptions& options = {});

/// One line about a `corrected` change, from a recording or a live client: how far it moved the
/// player, the tick, the cause, and each field and entity that differed with both values. Empty for
/// any other change.
std::string explain(const Change& change);

}  // namespace surefoot
