// Our programs, run as a user runs them.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <optional>
#include <vector>

#include "tests/files/scratch.hpp"

namespace surefoot {

using Words = std::vector<std::string>;

/// Waits on real time, with a limit so generous that only a real fault reaches it.
bool eventually(const std::function<bool()>& holds);

/// It gets none of our environment but the sanitizers' settings, and is killed with the object.
class Process {
 public:
  Process(const std::string& program, Words arguments, Words environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  bool has_ended();
  /// The exit status; -1 if it crashed or never ended.
  int wait();
  void signal(int number) const;
  std::string output() const { return streams_.read("out"); }
  std::string log() const { return streams_.read("log"); }
  /// Waits for the words to appear in the log.
  testing::AssertionResult logs(const std::string& words) const;

 private:
  Scratch streams_;
  int id_ = 0;
  std::optional<int> status_;
};

/// A server on a free loopback port, once it listens. Its long wait limit keeps a busy machine's
/// pauses from becoming corrections.
class ServerProcess : public Process {
 public:
  explicit ServerProcess(Words options = {}, Words environment = {},
                         const std::string& program = "surefoot-server");

  std::uint16_t port() const { return port_after("listening on 127.0.0.1:"); }
  std::uint16_t port_after(const std::string& words) const;
  /// A client's arguments for this server, followed by `options`.
  Words connect(Words options) const;
  /// Sends SIGTERM and gives the exit status.
  int stop();
};

/// Runs a program that must exit with this status and have these words in its log.
testing::AssertionResult ends_with(int status, const std::string& words, const std::string& program,
                                   const Words& arguments, const Words& environment = {});

/// A number from a report.
double figure(const std::string& report, const std::string& key);

}  // namespace surefoot
