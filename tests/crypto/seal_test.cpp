#include "shared/src/crypto/seal.hpp"

#include <gtest/gtest.h>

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

struct Sealing : testing::Test {
  Secret secret = random_secret();
  Secret client_salt = random_secret();
  Secret server_salt = random_secret();
  Seal client{Seal::End::client, secret, client_salt, server_salt};
  Seal server{Seal::End::server, secret, client_salt, server_salt};
};

TEST_F(Sealing, APacketOpensOnceAndOnlyAtTheOtherEnd) {
  const Buffer up = sealed_by(client);
  EXPECT_FALSE(opens(client, up));
  EXPECT_FALSE(opens(server, up, PacketKind::reliable));
  EXPECT_TRUE(opens(server, up));
  EXPECT_FALSE(opens(server, up));
  EXPECT_TRUE(opens(client, sealed_by(server)));
}

TEST_F(Sealing, ARecordingDoesNotOpenInALaterConnection) {
  Seal later(Seal::End::server, secret, client_salt, random_secret());
  EXPECT_FALSE(opens(later, sealed_by(client)));
}

TEST_F(Sealing, DamagedPacketsAreRefusedAndDoNotSpoilTheRealOne) {
  const Buffer real = sealed_by(client);
  for (std::size_t at = 0; at < real.size(); ++at) {
    Buffer damaged = real;
    damaged[at] ^= std::byte{0x40};
    EXPECT_FALSE(opens(server, damaged)) << at;
    EXPECT_FALSE(opens(server, Bytes(real).first(at))) << at;
  }
  EXPECT_TRUE(opens(server, real));
}

TEST_F(Sealing, LatePacketsOpenUntil256NewerOnesHave) {
  const Buffer reliable = sealed_by(client, PacketKind::reliable);
  std::vector<Buffer> sent(257);
  for (Buffer& packet : sent) packet = sealed_by(client);
  EXPECT_TRUE(opens(server, sent[256]));
  EXPECT_TRUE(opens(server, sent[1]));
  EXPECT_FALSE(opens(server, sent[0]));
  EXPECT_TRUE(opens(server, reliable, PacketKind::reliable));
}

TEST(SealCounter, CarriesOnPast32Bits) {
  constexpr std::uint64_t wrap = std::uint64_t{1} << 32;
  EXPECT_EQ(expand_counter(wrap - 2, 3), wrap + 3);
  EXPECT_EQ(expand_counter(wrap + 3, 0xfffffffe), wrap - 2);
  EXPECT_EQ(expand_counter(0, 0xfffffffe), wrap - 2);
}

}  // namespace
}  // namespace surefoot::detail
