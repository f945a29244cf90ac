// Command lines. CLI11 does the parsing, behind this header so that it is compiled once.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/status.hpp"

namespace surefoot::cli {

inline constexpr int exit_ok = 0;
inline constexpr int exit_failed = 1;     // the run failed its checks, or was refused or cut off
inline constexpr int exit_bad_input = 2;  // bad usage or input

/// Prints the failure to standard error and returns exit_bad_input.
int bad_input(const Status& status);

/// What the exception that is being handled says. Call it only from a catch block.
std::string current_exception_text();

/// A program or one of its subcommands. A name without dashes is a positional argument. Targets
/// must outlive `run`; help shows their starting values as defaults.
class Command {
 public:
  /// A program, with --help and --version.
  Command(const std::string& name, const std::string& description);

  Command subcommand(const std::string& name, const std::string& description);
  void flag(const std::string& name, bool& target, const std::string& help);
  void option(const std::string& name, std::string& target, const std::string& help,
              bool required = false);
  /// Repeatable.
  void option(const std::string& name, std::vector<std::string>& target, const std::string& help,
              bool required = false);
  /// Numbers outside min to max, and NaN, are refused, naming the option and the range.
  void option(const std::string& name, int& target, int min, int max, const std::string& help);
  void option(const std::string& name, double& target, double min, double max,
              const std::string& help);
  void option(const std::string& name, std::uint64_t& target, const std::string& help);
  /// A file to write, or "-" for standard output, which then holds nothing else. `run` refuses
  /// outputs that are one file, and makes `read_file` refuse a file that an output would replace.
  /// So read all inputs before opening any output.
  void output(const std::string& name, std::string& path, const std::string& help,
              bool required = false);
  /// Likewise, a folder to write traces in.
  void trace_folder(const std::string& name, std::string& path, const std::string& help);

  /// What this command does. It returns the exit status.
  void action(std::function<int()> action);
  /// Parses, then runs the chosen command's action. An exception from it gives exit_failed.
  int run(int argc, const char* const* argv);

 private:
  struct Node;
  explicit Command(std::shared_ptr<Node> node);
  std::shared_ptr<Node> node_;
};

}  // namespace surefoot::cli
