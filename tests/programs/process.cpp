#include "tests/programs/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

namespace surefoot {
namespace {

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

Words joined(Words first, Words second) {
  for (std::string& word : second) first.push_back(std::move(word));
  return first;
}

}  // namespace

bool eventually(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

Process::Process(const std::string& program, Words arguments, Words environment) {
  arguments.insert(arguments.begin(), SUREFOOT_BIN_DIR "/" + program);
  for (const std::string name : {"ASAN_OPTIONS", "UBSAN_OPTIONS", "LD_LIBRARY_PATH"}) {
    if (const char* value = std::getenv(name.c_str())) environment.push_back(name + "=" + value);
  }
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 1, streams_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, 2, streams_.write("log", "").c_str(), O_WRONLY, 0);
  if (posix_spawn(&id_, arguments[0].c_str(), &files, nullptr, pointers_to(arguments).data(),
                  pointers_to(environment).data()) != 0) {
    status_ = -1;
  }
  posix_spawn_file_actions_destroy(&files);
}

Process::~Process() {
  signal(SIGKILL);
  wait();
}

bool Process::has_ended() {
  int status = 0;
  if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
  return status_.has_value();
}

int Process::wait() {
  eventually([this] { return has_ended(); });
  return status_.value_or(-1);
}

void Process::signal(int number) const {
  if (!status_) kill(id_, number);
}

testing::AssertionResult Process::logs(const std::string& words) const {
  return testing::AssertionResult(eventually([&] { return mentions(log(), words); })) << log();
}

ServerProcess::ServerProcess(Words options, Words environment, const std::string& program)
    : Process(program, joined({"--port", "0", "--wait-limit", "1000"}, std::move(options)),
              std::move(environment)) {
  eventually([this] { return port() != 0 || has_ended(); });
  EXPECT_NE(port(), 0) << log();
}

std::uint16_t ServerProcess::port_after(const std::string& words) const {
  const std::string said = output();
  const std::size_t at = said.find(words);
  if (at == std::string::npos || !said.ends_with('\n')) return 0;
  return static_cast<std::uint16_t>(std::stoi(said.substr(at + words.size())));
}

Words ServerProcess::connect(Words options) const {
  return joined({"--connect", "127.0.0.1:" + std::to_string(port())}, std::move(options));
}

int ServerProcess::stop() {
  signal(SIGTERM);
  return wait();
}

testing::AssertionResult ends_with(int status, const std::string& words, const std::string& program,
                                   const Words& arguments, const Words& environment) {
  Process process(program, arguments, environment);
  const int got = process.wait();
  return testing::AssertionResult(got == status && mentions(process.log(), words))
         << "it exited " << got << " and logged: " << process.log();
}

double figure(const std::string& report, const std::string& key) {
  return nlohmann::json::parse(report).at(key).get<double>();
}

}  // namespace surefoot
