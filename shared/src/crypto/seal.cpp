#include "shared/src/crypto/seal.hpp"

#include <algorithm>

#include "shared/src/crypto/sodium.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t counter_size = 4;
static_assert(Seal::overhead == counter_size + crypto_aead_chacha20poly1305_ietf_ABYTES);

using Nonce = std::array<std::byte, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;
static_assert(Seal::overhead == counter_size + crypto_aead_aes256gcm_ABYTES &&
              sizeof(Nonce) == crypto_aead_aes256gcm_NPUBBYTES);

// Each kind counts for itself, so that a resent reliable packet is never too old for the window.
// Anything that is not reliable shares the first lane.
std::size_t lane_of(PacketKind kind) {
  return kind == PacketKind::reliable ? 1 : kind == PacketKind::message ? 2 : 0;
}

Nonce nonce_for(std::size_t lane, std::uint64_t counter) {
  Nonce nonce{};
  put_little_endian(counter, nonce.data(), 8);
  nonce[8] = static_cast<std::byte>(lane);
  return nonce;
}

}  // namespace

Secret random_secret() {
  start_sodium();
  Secret secret;
  randombytes_buf(secret.data(), secret.size());
  return secret;
}

bool same_secret(const Secret& secret, Bytes other) {
  return other.size() == secret.size() &&
         sodium_memcmp(secret.data(), other.data(), secret.size()) == 0;
}

std::uint64_t expand_counter(std::uint64_t newest, std::uint32_t low) {
  const std::int64_t ahead = static_cast<std::int32_t>(low - static_cast<std::uint32_t>(newest));
  if (ahead < 0 && static_cast<std::uint64_t>(-ahead) > newest) return low;
  return newest + static_cast<std::uint64_t>(ahead);
}

Cipher best_cipher(bool other_has_aes) {
  start_sodium();
  return other_has_aes && crypto_aead_aes256gcm_is_available() != 0 ? Cipher::aes : Cipher::chacha;
}

Seal::Seal(End end, Cipher cipher, const Secret& secret, const Secret& client_salt,
           const Secret& server_salt)
    : cipher_(cipher) {
  start_sodium();
  std::array<std::byte, 66> input{};
  input[64] = static_cast<std::byte>(cipher);  // so that no key serves both
  std::ranges::copy(client_salt, input.begin());
  std::ranges::copy(server_salt, input.begin() + 32);
  const auto derive = [&](Secret& key, bool upward) {
    input.back() = upward ? std::byte{'u'} : std::byte{'d'};
    crypto_generichash(raw(key.data()), key.size(), raw(input.data()), input.size(),
                       raw(secret.data()), secret.size());
  };
  derive(send_key_, end == End::client);
  derive(receive_key_, end == End::server);
}

void Seal::seal(PacketKind kind, Bytes plain, std::byte* sealed) {
  const std::size_t lane = lane_of(kind);
  const std::uint64_t counter = ++sent_[lane];
  put_little_endian(counter, sealed, counter_size);
  const auto encrypt = cipher_ == Cipher::aes ? crypto_aead_aes256gcm_encrypt
                                              : crypto_aead_chacha20poly1305_ietf_encrypt;
  encrypt(raw(sealed + counter_size), nullptr, raw(plain.data()), plain.size(), nullptr, 0, nullptr,
          raw(nonce_for(lane, counter).data()), raw(send_key_.data()));
}

bool Seal::open(PacketKind kind, Bytes sealed, std::byte* plain) {
  if (sealed.size() < overhead) return false;
  const std::size_t lane = lane_of(kind);
  Window& window = received_[lane];
  const std::uint64_t counter = expand_counter(
      window.newest, static_cast<std::uint32_t>(get_little_endian(sealed.data(), counter_size)));
  if (counter <= window.newest) {
    const std::uint64_t age = window.newest - counter;
    if (age >= window.seen.size() || window.seen[age]) return false;
  }
  const auto decrypt = cipher_ == Cipher::aes ? crypto_aead_aes256gcm_decrypt
                                              : crypto_aead_chacha20poly1305_ietf_decrypt;
  if (decrypt(raw(plain), nullptr, nullptr, raw(sealed.data() + counter_size),
              sealed.size() - counter_size, nullptr, 0, raw(nonce_for(lane, counter).data()),
              raw(receive_key_.data())) != 0) {
    return false;
  }
  // Only now, so that a forged counter cannot move the window.
  if (counter > window.newest) {
    window.seen <<= std::min<std::uint64_t>(counter - window.newest, window.seen.size());
    window.newest = counter;
  }
  window.seen[window.newest - counter] = true;
  return true;
}

}  // namespace surefoot::detail
