// Version 1 of a token, in bytes:
//   token  = version(1) secret(32) ticket
//   ticket = version(1) nonce(24) XChaCha20-Poly1305(secret(32) expires(8) player) tag(16)
#include "surefoot/token.hpp"

#include <algorithm>

#include "shared/src/crypto/seal.hpp"
#include "shared/src/crypto/sodium.hpp"

namespace surefoot {
namespace {

constexpr std::byte version{1};
constexpr std::size_t secret_size = sizeof(detail::Secret);
constexpr std::size_t nonce_size = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES;
constexpr std::size_t max_player_size = 128;

constexpr std::size_t player_offset = secret_size + 8;
constexpr std::size_t box_offset = 1 + nonce_size;
constexpr std::size_t ticket_offset = 1 + secret_size;
constexpr std::size_t ticket_overhead =
    box_offset + player_offset + crypto_aead_xchacha20poly1305_ietf_ABYTES;

using Contents = std::array<std::byte, player_offset + max_player_size>;

bool fits_a_ticket(std::size_t size) {
  return size > ticket_overhead && size <= ticket_overhead + max_player_size;
}

}  // namespace

ServerKey generate_key() { return {detail::random_secret()}; }

Result<Token> issue_token(const ServerKey& key, Name player, std::int64_t expires) {
  using detail::raw;
  if (player.empty() || player.size() > max_player_size) {
    return Status::error("a player's id must be 1 to 128 bytes, not " +
                         std::to_string(player.size()));
  }
  const detail::Secret secret = detail::random_secret();
  Contents contents{};
  std::ranges::copy(secret, contents.begin());
  detail::put_little_endian(static_cast<std::uint64_t>(expires), &contents[secret_size], 8);
  std::ranges::copy(std::as_bytes(std::span(player)), contents.begin() + player_offset);

  Token token{std::vector<std::byte>(ticket_offset + ticket_overhead + player.size())};
  token.bytes[0] = version;
  std::ranges::copy(secret, token.bytes.begin() + 1);
  std::byte* ticket = &token.bytes[ticket_offset];
  ticket[0] = version;
  randombytes_buf(ticket + 1, nonce_size);
  crypto_aead_xchacha20poly1305_ietf_encrypt(
      raw(ticket + box_offset), nullptr, raw(contents.data()), player_offset + player.size(),
      raw(ticket), 1, nullptr, raw(ticket + 1), raw(key.bytes.data()));
  return token;
}

namespace detail {

Result<TokenParts> split_token(const Token& token) {
  const Bytes bytes = token.bytes;
  if (!bytes.empty() && bytes[0] > version) {
    return Status::error("the token is damaged, or was issued by a newer Surefoot");
  }
  if (bytes.size() < ticket_offset || bytes[0] != version ||
      !fits_a_ticket(bytes.size() - ticket_offset)) {
    return Status::error("the token is damaged or cut short");
  }
  TokenParts parts;
  std::ranges::copy(bytes.subspan(1, secret_size), parts.secret.begin());
  parts.ticket.assign(bytes.begin() + ticket_offset, bytes.end());
  return parts;
}

std::optional<Ticket> open_ticket(const ServerKey& key, Bytes ticket) {
  if (!fits_a_ticket(ticket.size()) || ticket[0] != version) return {};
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
  opened.player.assign(reinterpret_cast<const char*>(&contents[player_offset]),
                       ticket.size() - ticket_overhead);
  return opened;
}

}  // namespace detail
}  // namespace surefoot
