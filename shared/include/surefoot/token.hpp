// Connect tokens: a studio's backend vouches for a player, and gives both ends the keys that seal
// their connection.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "surefoot/status.hpp"
#include "surefoot/types.hpp"

namespace surefoot {

/// The most bytes in a server's name.
inline constexpr std::size_t max_server_name_size = 255;

/// The secret that a backend shares with its servers. Never give it to a client or log it.
struct ServerKey {
  std::array<std::byte, 32> bytes{};  ///< Random bytes.
};

/// What a backend hands to one player, over a secure channel such as HTTPS.
struct Token {
  std::vector<std::byte> bytes;  ///< Opaque, and secret: whoever holds it can join as the player.
};

/// A new random key.
ServerKey generate_key();
/// A token that admits `player` (1 to 128 bytes) until `expires`, in seconds since 1970, to every
/// server that has the key.
Result<Token> issue_token(const ServerKey& key, Name player, std::int64_t expires);
/// The same, but only to the server whose `ServerConfig::name` is `server`. Fails if that is empty
/// or over `max_server_name_size` bytes.
Result<Token> issue_token(const ServerKey& key, Name player, std::int64_t expires, Name server);

/// The key as one line of text, as `surefoot token keygen` writes it.
std::string to_text(const ServerKey& key);
/// The token as one line of text, as `surefoot token issue` writes it.
std::string to_text(const Token& token);
/// Reads a key's text. A failure never quotes it.
Result<ServerKey> parse_key(Name text);
/// Reads a token's text. A failure never quotes it.
Result<Token> parse_token(Name text);

}  // namespace surefoot
