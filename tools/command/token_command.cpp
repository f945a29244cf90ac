#include <filesystem>

#include "shared/src/crypto/seal.hpp"
#include "shared/src/files/read_guard.hpp"
#include "shared/src/program/command.hpp"
#include "shared/src/program/secret_file.hpp"
#include "surefoot/token.hpp"

namespace surefoot::cli {
namespace {

constexpr int max_lifetime_s = 366 * 24 * 3600;

struct TokenOptions {
  std::string out;
  bool force = false;
  std::string key;
  std::string player;
  std::string server;
  int expires = 60;
};

int save(const std::string& path, const std::string& text) {
  const Status written = detail::write_file(detail::path_from_utf8(path), text + "\n", true);
  return written ? exit_ok : bad_input(written);
}

bool holds_something(const std::string& path) {
  std::error_code ignored;
  const std::filesystem::path file = detail::path_from_utf8(path);
  return path != "-" && std::filesystem::is_regular_file(file, ignored) &&
         !std::filesystem::is_empty(file, ignored);
}

bool holds_key(const std::string& path) {
  // The output is read on purpose here, so the check that it is not an input is set aside.
  const detail::ReadGuard allow_all([](const std::filesystem::path&) { return Status{}; });
  return holds_something(path) && load_secret(path, parse_key);
}

int make_key(const TokenOptions& options) {
  if (!options.force && holds_something(options.out)) {
    return bad_input(detail::file_error(
        detail::path_from_utf8(options.out),
        "the file exists, and a new key voids the old one's tokens; --force replaces it"));
  }
  return save(options.out, to_text(generate_key()));
}

int make_token(const TokenOptions& options) {
  if (holds_key(options.out)) {
    return bad_input(detail::file_error(detail::path_from_utf8(options.out),
                                        "the file holds a key; choose another --out"));
  }
  const bool names_a_server = !options.server.empty();  // the option itself refuses an empty name
  if (const Status status = detail::check_server_name(options.server); names_a_server && !status) {
    return bad_input(Status::error("--server: " + status.message()));
  }
  const auto key = load_secret(options.key, parse_key);
  if (!key) return bad_input(key.status());
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  const std::int64_t expires = now.time_since_epoch().count() + options.expires;
  const auto token = names_a_server ? issue_token(*key, options.player, expires, options.server)
                                    : issue_token(*key, options.player, expires);
  if (!token) return bad_input(Status::error("--player: " + token.status().message()));
  return save(options.out, to_text(*token));
}

}  // namespace

void add_token_command(Command& program) {
  const auto options = std::make_shared<TokenOptions>();
  Command token = program.subcommand("token", "Make server keys and connect tokens.");

  Command keygen = token.subcommand("keygen", "Make a key for a backend and its servers to share.");
  keygen.output("--out", options->out, "The file to write, readable by its owner alone", true);
  keygen.flag("--force", options->force, "Replace the file if it exists");
  keygen.action([options] { return make_key(*options); });

  Command issue = token.subcommand("issue", "Make a token that admits one player.");
  issue.option("--key", options->key, "The key's file", true);
  issue.option("--player", options->player, "The player's id: any text of 1 to 128 bytes", true);
  issue.option("--server", options->server, "Open only the server with this name, not every one");
  issue.option("--expires", options->expires, 1, max_lifetime_s, "Seconds for which it admits");
  issue.output("--out", options->out, "The file to write, or - for standard output", true);
  issue.action([options] { return make_token(*options); });
}

}  // namespace surefoot::cli
