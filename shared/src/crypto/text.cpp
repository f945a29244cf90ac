// Keys and tokens as text: "surefoot-KIND-VERSION." and then URL-safe Base64 of the bytes and a
// checksum. The checksum tells a slip in copying from a wrong key.
#include <algorithm>
#include <charconv>

#include "shared/src/crypto/seal.hpp"
#include "shared/src/crypto/sodium.hpp"
#include "surefoot/token.hpp"

namespace surefoot {
namespace {

using detail::raw;

constexpr int text_version = 1;
constexpr int base64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
constexpr std::size_t checksum_size = 4;
constexpr std::size_t max_text_size = 4096;

std::string prefix(Name kind) { return "surefoot-" + std::string(kind) + "-"; }

std::array<std::byte, checksum_size> checksum(Bytes bytes) {
  detail::start_sodium();
  std::array<std::byte, crypto_generichash_BYTES> hash{};
  crypto_generichash(raw(hash.data()), hash.size(), raw(bytes.data()), bytes.size(), nullptr, 0);
  return {hash[0], hash[1], hash[2], hash[3]};
}

std::string encode(Name kind, Bytes bytes) {
  std::vector<std::byte> checked(bytes.size() + checksum_size);
  std::ranges::copy(checksum(bytes), std::ranges::copy(bytes, checked.begin()).out);
  std::string text(sodium_base64_encoded_len(checked.size(), base64), '\0');
  sodium_bin2base64(text.data(), text.size(), raw(checked.data()), checked.size(), base64);
  text.pop_back();
  return prefix(kind) + std::to_string(text_version) + "." + text;
}

Result<std::vector<std::byte>> decode(const std::string& kind, const std::string& other_kind,
                                      Name text) {
  if (text.size() > max_text_size)
    return Status::error(StatusCode::bad_data, "this is too long to be a " + kind);
  // Searching skips a byte order mark, an opening quote or a label.
  const std::size_t start = text.find(prefix(kind));
  if (start == Name::npos) {
    if (text.find(prefix(other_kind)) != Name::npos) {
      return Status::error(StatusCode::bad_data,
                           "this is a " + other_kind + ", where a " + kind + " is needed");
    }
    return Status::error(StatusCode::bad_data,
                         "this is not a " + kind + ": one starts with \"" + prefix(kind) + "\"");
  }
  text.remove_prefix(start + prefix(kind).size());

  const Status damaged =
      Status::error(StatusCode::bad_data, "the " + kind + " is damaged or cut short");
  const char* end = text.data() + text.size();
  int version = 0;
  const char* dot = std::from_chars(text.data(), end, version).ptr;
  if (version < 1 || dot == end || *dot != '.') return damaged;
  if (version > text_version) {
    return Status::error(StatusCode::bad_data, "the " + kind + " has version " +
                                                   std::to_string(version) +
                                                   ", and this Surefoot reads up to version " +
                                                   std::to_string(text_version));
  }

  std::string digits(dot + 1, end);
  std::erase_if(digits, [](char c) { return Name(" \t\r\n\"'").find(c) != Name::npos; });
  std::vector<std::byte> bytes(digits.size() + 1);
  std::size_t size = 0;
  if (sodium_base642bin(raw(bytes.data()), bytes.size(), digits.data(), digits.size(), nullptr,
                        &size, nullptr, base64) != 0 ||
      size <= checksum_size) {
    return damaged;
  }
  size -= checksum_size;
  if (!std::ranges::equal(checksum(Bytes(bytes).first(size)),
                          Bytes(bytes).subspan(size, checksum_size))) {
    return damaged;
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::string to_text(const ServerKey& key) { return encode("key", key.bytes); }

std::string to_text(const Token& token) { return encode("token", token.bytes); }

Result<ServerKey> parse_key(Name text) {
  const auto bytes = decode("key", "token", text);
  if (!bytes) return bytes.status();
  ServerKey key;
  if (bytes->size() != key.bytes.size())
    return Status::error(StatusCode::bad_data, "the key has the wrong length");
  std::ranges::copy(*bytes, key.bytes.begin());
  return key;
}

Result<Token> parse_token(Name text) {
  auto bytes = decode("token", "key", text);
  if (!bytes) return bytes.status();
  Token token{std::move(*bytes)};
  if (const auto parts = detail::split_token(token); !parts) return parts.status();
  return token;
}

}  // namespace surefoot
