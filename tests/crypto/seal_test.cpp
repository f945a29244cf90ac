#include "shared/src/crypto/seal.hpp"

#include <gtest/gtest.h>

#include "shared/src/crypto/sodium.hpp"

namespace surefoot::detail {
namespace {

using Buffer = std::vector<std::byte>;

constexpr std::array<std::byte, 2> greeting{std::byte{'h'}, std::byte{'i'}};

Buffer sealed_by(Seal& seal, PacketKind kind = PacketKind::unreliable) {
  Buffer sealed(greeting.size() + Seal::overhead);
  seal.seal(kind, greeting, sealed.data());
  return sealed;
}

bool opens(Seal& seal, Bytes sealed, PacketKind kind = PacketKind::unreliable) {
  std::array<std::byte, 2> plain{};
  return seal.open(kind, sealed, plain.data()) && plain == greeting;
}

/// The parameter says whether the client has AES.
struct Sealing : testing::TestWithParam<bool> {
  Cipher cipher = best_cipher(GetParam());
  Secret secret = random_secret();
  Secret client_salt = random_secret();
  Secret server_salt = random_secret();
  Seal client{Seal::End::client, cipher, secret, client_salt, server_salt};
  Seal server{Seal::End::server, cipher, secret, client_salt, server_salt};
};

TEST_P(Sealing, APacketOpensOnceAndOnlyAtTheOtherEnd) {
  const Buffer up = sealed_by(client);
  EXPECT_FALSE(opens(client, up));
  EXPECT_FALSE(opens(server, up, PacketKind::reliable));
  EXPECT_TRUE(opens(server, up));
  EXPECT_FALSE(opens(server, up));
  EXPECT_TRUE(opens(client, sealed_by(server)));
}

TEST_P(Sealing, ARecordingDoesNotOpenInALaterConnection) {
  Seal later(Seal::End::server, cipher, secret, client_salt, random_secret());
  EXPECT_FALSE(opens(later, sealed_by(client)));
}

TEST_P(Sealing, DamagedPacketsAreRefusedAndDoNotSpoilTheRealOne) {
  const Buffer real = sealed_by(client);
  for (std::size_t at = 0; at < real.size(); ++at) {
    Buffer damaged = real;
    damaged[at] ^= std::byte{0x40};
    EXPECT_FALSE(opens(server, damaged)) << at;
    EXPECT_FALSE(opens(server, Bytes(real).first(at))) << at;
  }
  EXPECT_TRUE(opens(server, real));
}

TEST_P(Sealing, LatePacketsOpenUntil256NewerOnesHave) {
  const Buffer reliable = sealed_by(client, PacketKind::reliable);
  std::vector<Buffer> sent(257);
  for (Buffer& packet : sent) packet = sealed_by(client);
  EXPECT_TRUE(opens(server, sent[256]));
  EXPECT_TRUE(opens(server, sent[1]));
  EXPECT_FALSE(opens(server, sent[0]));
  EXPECT_TRUE(opens(server, reliable, PacketKind::reliable));
}

TEST_P(Sealing, IsLibsodiumsCipherUnderTheKeyThatTheProtocolDescribes) {
  std::string input(reinterpret_cast<const char*>(client_salt.data()), client_salt.size());
  input.append(reinterpret_cast<const char*>(server_salt.data()), server_salt.size());
  const bool aes = GetParam() && crypto_aead_aes256gcm_is_available() != 0;
  input += {aes ? '\1' : '\0', 'u'};
  std::array<unsigned char, 32> key{};
  crypto_generichash(key.data(), key.size(), reinterpret_cast<const unsigned char*>(input.data()),
                     input.size(), raw(secret.data()), secret.size());
  const std::array<unsigned char, 12> nonce{1};
  Buffer expected(greeting.size() + Seal::overhead);
  expected[0] = std::byte{1};
  (aes ? crypto_aead_aes256gcm_encrypt : crypto_aead_chacha20poly1305_ietf_encrypt)(
      raw(&expected[4]), nullptr, raw(greeting.data()), greeting.size(), nullptr, 0, nullptr,
      nonce.data(), key.data());
  EXPECT_EQ(sealed_by(client), expected);
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutAes, Sealing, testing::Bool());

TEST(SealCounter, CarriesOnPast32Bits) {
  constexpr std::uint64_t wrap = std::uint64_t{1} << 32;
  EXPECT_EQ(expand_counter(wrap - 2, 3), wrap + 3);
  EXPECT_EQ(expand_counter(wrap + 3, 0xfffffffe), wrap - 2);
  EXPECT_EQ(expand_counter(0, 0xfffffffe), wrap - 2);
}

}  // namespace
}  // namespace surefoot::detail
