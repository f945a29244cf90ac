// The files that one run of a program writes, and the rules that keep them from harming each other.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "surefoot/status.hpp"

namespace surefoot::cli {

class Outputs {
 public:
  enum class Kind {
    file,
    trace_folder,  // it gets N.csv and source-N/N.csv
  };

  /// `path` is the option's target. It is read later, and is empty if the option was not given.
  void add(std::string option, std::string& path, Kind kind);
  bool empty() const { return outputs_.empty(); }

  /// Rewrites each other name for standard output, such as /dev/stdout, as "-". Then refuses two
  /// outputs that are one file, by any path or link, and one that would replace the log.
  Status check();
  /// After `check`: the option whose file is standard output, or empty if there is none.
  std::string on_standard_output() const;
  /// Refuses a file that an output would replace.
  Status check_input(const std::filesystem::path& input) const;

 private:
  struct Output {
    std::string option;
    std::string* path;
    Kind kind;

    bool writes(const std::filesystem::path& file) const;
  };

  std::vector<Output> outputs_;
};

/// Opens the null device in place of each standard stream that is closed. Otherwise the next file
/// to be opened would take its number, and get its text. Returns true if standard output was
/// closed.
bool fill_closed_streams();

}  // namespace surefoot::cli
