// Input scripts: timed lines such as "0.5 press sprint". The manual gives the syntax.
#pragma once

#include <memory>

#include "surefoot/pilot.hpp"

namespace surefoot {

/// A parsed script. Copies are cheap.
class Script {
 public:
  /// A script that stands still for ever.
  Script() = default;
  /// Parses a script. `rules` supplies the game's own buttons and requests. A failure names `file`,
  /// the line and the cause.
  static Result<Script> parse(Name text, Name file = "script", const Rules& rules = Rules());
  /// True if it has an `end` line.
  bool ends() const;
  /// A pilot that plays it from the start, advancing by one tick for each move.
  Pilot play() const;

 private:
  struct Lines;
  std::shared_ptr<const Lines> lines_;
};

}  // namespace surefoot
