#include "surefoot/token.hpp"

#include <gtest/gtest.h>

#include "shared/src/crypto/seal.hpp"
#include "shared/src/program/secret_file.hpp"
#include "tests/files/scratch.hpp"

namespace surefoot::detail {
namespace {

TEST(Token, GivesTheServerThePlayerAndTheClientsSecret) {
  const ServerKey key = generate_key();
  const auto parts = split_token(*issue_token(key, "player 7", 5'000'000'000));
  const auto ticket = open_ticket(key, parts->ticket);
  ASSERT_TRUE(ticket);
  EXPECT_EQ(ticket->player, "player 7");
  EXPECT_EQ(ticket->expires, 5'000'000'000);
  EXPECT_TRUE(same_secret(ticket->secret, parts->secret));
  EXPECT_FALSE(same_secret(ticket->secret, split_token(*issue_token(key, "player 7", 1))->secret));
}

TEST(Token, AnotherKeyOrAnyChangedByteOpensNothing) {
  const ServerKey key = generate_key();
  const auto ticket = split_token(*issue_token(key, "7", 1))->ticket;
  EXPECT_FALSE(open_ticket(generate_key(), ticket));
  for (std::size_t at = 0; at < ticket.size(); ++at) {
    auto changed = ticket;
    changed[at] ^= std::byte{1};
    EXPECT_FALSE(open_ticket(key, changed)) << at;
    EXPECT_FALSE(open_ticket(key, Bytes(ticket).first(at))) << at;
  }
}

TEST(Token, APlayersIdIsOneTo128Bytes) {
  const ServerKey key = generate_key();
  EXPECT_FALSE(issue_token(key, "", 1));
  EXPECT_FALSE(issue_token(key, std::string(129, 'x'), 1));
  const std::string longest(128, 'x');
  EXPECT_EQ(open_ticket(key, split_token(*issue_token(key, longest, 1))->ticket)->player, longest);
}

TEST(Token, AServersNameIsOneTo255BytesAndCannotBeTakenOff) {
  const ServerKey key = generate_key();
  EXPECT_FALSE(issue_token(key, "7", 1, ""));
  EXPECT_FALSE(issue_token(key, "7", 1, std::string(256, 'x')));
  const std::string longest(255, 'x');
  EXPECT_EQ(open_ticket(key, split_token(*issue_token(key, "7", 1, longest))->ticket)->server,
            longest);
  auto ticket = split_token(*issue_token(key, "7", 1, "north"))->ticket;
  ticket[0] = std::byte{1};
  EXPECT_FALSE(open_ticket(key, ticket));
}

TEST(Token, OneThatNamesNoServerKeepsTheFirstVersion) {
  EXPECT_EQ(issue_token(generate_key(), "7", 1)->bytes[0], std::byte{1});
}

TEST(TokenText, AFrozenTokenOfVersionTwoStillOpens) {
  const auto key = cli::load_secret(SUREFOOT_TEST_DIR "/crypto/frozen/version1.key", parse_key);
  const auto token =
      cli::load_secret(SUREFOOT_TEST_DIR "/crypto/frozen/version2.token", parse_token);
  ASSERT_TRUE(key && token);
  const auto ticket = open_ticket(*key, split_token(*token)->ticket);
  ASSERT_TRUE(ticket);
  EXPECT_EQ(ticket->player, "frozen-player");
  EXPECT_EQ(ticket->server, "frozen-server");
}

TEST(TokenText, FrozenFilesOfVersionOneStillOpen) {
  const auto key = cli::load_secret(SUREFOOT_TEST_DIR "/crypto/frozen/version1.key", parse_key);
  const auto token =
      cli::load_secret(SUREFOOT_TEST_DIR "/crypto/frozen/version1.token", parse_token);
  ASSERT_TRUE(key && token);
  const auto ticket = open_ticket(*key, split_token(*token)->ticket);
  ASSERT_TRUE(ticket);
  EXPECT_EQ(ticket->player, "frozen-player");
  EXPECT_EQ(ticket->expires, 1798191344);
  EXPECT_EQ(ticket->server, "");
}

TEST(TokenText, SurvivesEditorsQuotesAndWrapping) {
  const Token token = *issue_token(generate_key(), "7", 1);
  const std::string text = to_text(token);
  for (const std::string& saved : {"\xef\xbb\xbf" + text + "\r\n", "  \"" + text + "\"\n\n",
                                   text.substr(0, 72) + "\n" + text.substr(72)}) {
    EXPECT_EQ(parse_token(saved)->bytes, token.bytes) << saved;
  }
}

TEST(TokenText, EachMistakeIsNamedWithoutQuotingTheSecret) {
  const std::string key = to_text(generate_key());
  std::string mistyped = key;
  mistyped[20] = mistyped[20] == 'A' ? 'B' : 'A';
  EXPECT_EQ(parse_key(mistyped).status().message(), "the key is damaged or cut short");
  EXPECT_EQ(parse_key(key.substr(0, 40)).status().message(), "the key is damaged or cut short");
  EXPECT_EQ(parse_token(key).status().message(), "this is a key, where a token is needed");
  EXPECT_TRUE(mentions(parse_key("surefoot-key-2.AAAA").status().message(), "version 2"));
  EXPECT_TRUE(mentions(parse_key("").status().message(), "not a key"));
}

}  // namespace
}  // namespace surefoot::detail
