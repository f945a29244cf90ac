// A token, in bytes:
//   token    = version(1) secret(32) ticket
//   ticket   = version(1) nonce(24) XChaCha20-Poly1305(contents) tag(16)
//   contents = secret(32) expires(8) player                         in version 1
//              secret(32) expires(8) server_size(1) server player   in version 2
// A token that names no server is still issued as version 1, so that older servers take it.
#include "surefoot/token.hpp"

#include <algorithm>

#include "shared/src/crypto/seal.hpp"
#include "shared/src/crypto/sodium.hpp"

namespace surefoot {
namespace {

constexpr std::byte any_server_version{1};
constexpr std::byte one_server_version{2};
constexpr std::size_t secret_size = sizeof(detail::Secret);
constexpr std::size_t nonce_size = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES;
constexpr std::size_t max_player_size = 128;
constexpr std::size_t max_names_size = 1 + max_server_name_size + max_player_size;

constexpr std::size_t names_offset = secret_size + 8;
constexpr std::size_t box_offset = 1 + nonce_size;
constexpr std::size_t ticket_offset = 1 + secret_size;
constexpr std::size_t ticket_overhead =
    box_offset + names_offset + crypto_aead_xchacha20poly1305_ietf_ABYTES;

using Contents = std::array<std::byte, names_offset + max_names_size>;

bool has_version_and_size(Bytes ticket) {
  if (ticket.size() <= ticket_overhead) return false;
  const std::size_t names_size = ticket.size() - ticket_overhead;
  return (ticket[0] == any_server_version && names_size <= max_player_size) ||
         (ticket[0] == one_server_version && names_size <= max_names_size);
}

// `server` is empty for a token that opens any.
Result<Token> seal_token(const ServerKey& key, Name player, std::int64_t expires, Name server) {
  using detail::raw;
  if (player.empty() || player.size() > max_player_size) {
    return Status::error(
        StatusCode::invalid_argument,
        "a player's id must be 1 to 128 bytes, not " + std::to_string(player.size()));
  }
  std::string names;
  if (!server.empty()) names.append(1, static_cast<char>(server.size())).append(server);
  names.append(player);

  const detail::Secret secret = detail::random_secret();
  Contents contents{};
  std::ranges::copy(secret, contents.begin());
  detail::put_little_endian(static_cast<std::uint64_t>(expires), &contents[secret_size], 8);
  std::ranges::copy(std::as_bytes(std::span(names)), contents.begin() + names_offset);

  Token token{std::vector<std::byte>(ticket_offset + ticket_overhead + names.size())};
  std::byte* ticket = &token.bytes[ticket_offset];
  token.bytes[0] = ticket[0] = server.empty() ? any_server_version : one_server_version;
  std::ranges::copy(secret, token.bytes.begin() + 1);
  randombytes_buf(ticket + 1, nonce_size);
  crypto_aead_xchacha20poly1305_ietf_encrypt(
      raw(ticket + box_offset), nullptr, raw(contents.data()), names_offset + names.size(),
      raw(ticket), 1, nullptr, raw(ticket + 1), raw(key.bytes.data()));
  return token;
}

}  // namespace

ServerKey generate_key() { return {detail::random_secret()}; }

Result<Token> issue_token(const ServerKey& key, Name player, std::int64_t expires) {
  return seal_token(key, player, expires, {});
}

Result<Token> issue_token(const ServerKey& key, Name player, std::int64_t expires, Name server) {
  if (Status status = detail::check_server_name(server); !status) return status;
  return seal_token(key, player, expires, server);
}

namespace detail {

Status check_server_name(Name name) {
  if (!name.empty() && name.size() <= max_server_name_size) return {};
  return Status::error(StatusCode::invalid_argument,
                       "a server's name must be 1 to " + std::to_string(max_server_name_size) +
                           " bytes, not " + std::to_string(name.size()));
}

Result<TokenParts> split_token(const Token& token) {
  const Bytes bytes = token.bytes;
  if (!bytes.empty() && bytes[0] > one_server_version) {
    return Status::error(StatusCode::bad_data,
                         "the token is damaged, or was issued by a newer Surefoot");
  }
  if (bytes.size() < ticket_offset || !has_version_and_size(bytes.subspan(ticket_offset)) ||
      bytes[0] != bytes[ticket_offset]) {
    return Status::error(StatusCode::bad_data, "the token is damaged or cut short");
  }
  TokenParts parts;
  std::ranges::copy(bytes.subspan(1, secret_size), parts.secret.begin());
  parts.ticket.assign(bytes.begin() + ticket_offset, bytes.end());
  return parts;
}

std::optional<Ticket> open_ticket(const ServerKey& key, Bytes ticket) {
  if (!has_version_and_size(ticket)) return {};
  start_sodium();
  Contents contents{};
  if (crypto_aead_xchacha20poly1305_ietf_decrypt(raw(contents.data()), nullptr, nullptr,
                                                 raw(&ticket[box_offset]),
                                                 ticket.size() - box_offset, raw(ticket.data()), 1,
                                                 raw(&ticket[1]), raw(key.bytes.data())) != 0) {
    return {};
  }
  Ticket opened;
  std::copy_n(contents.begin(), secret_size, opened.secret.begin());
  opened.expires = static_cast<std::int64_t>(get_little_endian(&contents[secret_size], 8));
  Name names(reinterpret_cast<const char*>(&contents[names_offset]),
             ticket.size() - ticket_overhead);
  if (ticket[0] == one_server_version) {
    // A backend in another language may have written it.
    const auto server_size = std::to_integer<std::size_t>(contents[names_offset]);
    if (server_size == 0 || 1 + server_size >= names.size()) return {};
    opened.server = names.substr(1, server_size);
    names.remove_prefix(1 + server_size);
  }
  if (names.size() > max_player_size) return {};
  opened.player = names;
  return opened;
}

}  // namespace detail
}  // namespace surefoot
