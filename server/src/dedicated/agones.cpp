#include "server/src/dedicated/agones.hpp"

#include <httplib.h>

#include <charconv>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <utility>

#include "shared/src/files/files.hpp"
#include "shared/src/program/logging.hpp"

namespace surefoot::cli {
namespace {

using namespace std::chrono_literals;

constexpr Time retry_interval = 200ms;
constexpr auto request_time = 1s;
constexpr int shutdown_attempts = 3;

httplib::Client sidecar_at(int port) {
  httplib::Client sidecar("127.0.0.1", port);
  sidecar.set_connection_timeout(request_time);
  sidecar.set_read_timeout(request_time);
  sidecar.set_write_timeout(request_time);
  return sidecar;
}

bool succeeded(const httplib::Result& reply) { return reply && reply->status / 100 == 2; }

/// Empty unless `json[part][key]` is text.
std::string text_at(const nlohmann::json& json, const char* part, const char* key) {
  if (!json.contains(part) || !json[part].contains(key) || !json[part][key].is_string()) return {};
  return json[part][key].get<std::string>();
}

}  // namespace

Result<int> agones_port() {
  const char* value = std::getenv("AGONES_SDK_HTTP_PORT");
  const Name text = value == nullptr ? "" : value;
  if (text.empty()) return 0;
  int port = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, port).ptr != end || port < 1 || port > 65535) {
    return Status::error("AGONES_SDK_HTTP_PORT is \"" + detail::printable(text) +
                         "\", not a port from 1 to 65535");
  }
  return port;
}

Agones::Agones(int port, Time health_interval)
    : port_(port), health_interval_(health_interval), thread_([this] { run(); }) {}

Agones::~Agones() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  woken_.notify_one();
  thread_.join();
}

void Agones::run() {
  bool ready = false;
  bool answering = true;
  do {
    if (!beaten_.exchange(false)) continue;
    // The name comes first, because a ready server may be sent players at once.
    if (!named_ || !allocated()) read_game_server();
    if (!ready && post("/ready")) {
      ready = true;
      if (!named_) read_game_server();  // the sidecar may have come up between the two calls
      log(Severity::info, "agones", "told Agones that the server is ready");
      if (!named_) {
        log(Severity::warning, "agones", "the sidecar has not named this server; still asking");
      }
    }
    const bool answered = ready && post("/health");
    if (answering && !answered) {
      log(Severity::warning, "agones", "the Agones sidecar does not answer; still trying");
    }
    answering = answered;
  } while (sleep(ready ? health_interval_ : retry_interval));

  for (int attempt = 0; attempt < shutdown_attempts; ++attempt) {
    if (post("/shutdown")) return;
    std::this_thread::sleep_for(retry_interval);
  }
  log(Severity::warning, "agones", "could not tell Agones that the server has shut down");
}

bool Agones::post(const char* path) const {
  return succeeded(sidecar_at(port_).Post(path, "{}", "application/json"));
}

void Agones::read_game_server() {
  const httplib::Result reply = sidecar_at(port_).Get("/gameserver");
  if (!succeeded(reply)) return;
  const auto game_server = nlohmann::json::parse(reply->body, nullptr, false);
  if (std::string name = text_at(game_server, "object_meta", "name"); !named_ && !name.empty()) {
    named_ = true;
    const std::lock_guard lock(mutex_);
    name_ = std::move(name);
  }
  if (text_at(game_server, "status", "state") == "Allocated" && !allocated_.exchange(true)) {
    log(Severity::info, "agones", "the server has been allocated");
  }
}

std::optional<std::string> Agones::take_name() {
  const std::lock_guard lock(mutex_);
  return std::exchange(name_, std::nullopt);
}

bool Agones::sleep(Time duration) {
  std::unique_lock lock(mutex_);
  return !woken_.wait_for(lock, duration, [this] { return stopping_; });
}

}  // namespace surefoot::cli
