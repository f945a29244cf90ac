// The parts of a token, and the sealing of one connection's packets.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/packet.hpp"
#include "surefoot/token.hpp"

namespace surefoot::detail {

using Secret = std::array<std::byte, 32>;

Secret random_secret();
/// Compares in constant time.
bool same_secret(const Secret& secret, Bytes other);

/// Fails unless a token could hold this name.
Status check_server_name(Name name);

/// What a client reads from its token. Only the ticket goes on the wire.
struct TokenParts {
  Secret secret{};
  std::vector<std::byte> ticket;
};
Result<TokenParts> split_token(const Token& token);

/// What a server reads from a ticket. The secret is unique to the token, so it also identifies it.
struct Ticket {
  Secret secret{};
  std::string player;
  std::int64_t expires = 0;
  std::string server;  // empty if it opens any
};
/// Nothing if the ticket is damaged or was made with another key. The caller judges the rest.
std::optional<Ticket> open_ticket(const ServerKey& key, Bytes ticket);

/// The counter nearest to `newest` whose low 32 bits are `low`, since only those are sent.
std::uint64_t expand_counter(std::uint64_t newest, std::uint32_t low);

/// AES-256-GCM takes half the time of ChaCha20-Poly1305, but only some processors have it.
enum class Cipher : std::uint8_t { chacha, aes };
/// The quickest that both this end and the other can do.
Cipher best_cipher(bool other_has_aes = true);

/// Encrypts and authenticates one connection. Its keys come from the token's secret and a fresh
/// salt from each end, so nothing recorded from one connection opens in another.
class Seal {
 public:
  enum class End { client, server };
  static constexpr std::size_t overhead = 20;  // a 4-byte counter and a 16-byte tag

  /// Stands in for one that has yet to be agreed. Its keys are no secret.
  Seal() = default;
  /// The cipher must come from `best_cipher`.
  Seal(End end, Cipher cipher, const Secret& secret, const Secret& client_salt,
       const Secret& server_salt);

  /// Writes plain.size() + overhead bytes to `sealed`, which must not overlap `plain`.
  void seal(PacketKind kind, Bytes plain, std::byte* sealed);
  /// Writes sealed.size() - overhead bytes. False if it is too short, forged or replayed.
  bool open(PacketKind kind, Bytes sealed, std::byte* plain);

 private:
  struct Window {
    std::uint64_t newest = 0;
    std::bitset<256> seen;
  };
  Cipher cipher_ = Cipher::chacha;
  Secret send_key_{};
  Secret receive_key_{};
  std::array<std::uint64_t, 3> sent_{};  // by PacketKind
  std::array<Window, 3> received_{};
};

}  // namespace surefoot::detail
