// Keys, tokens, tickets and sealed packets, from any bytes.
#include <cstdlib>

#include "shared/src/crypto/seal.hpp"

using namespace surefoot;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Name text(reinterpret_cast<const char*>(data), size);
  const Bytes bytes = std::as_bytes(std::span(data, size));
  const ServerKey key{};

  if (const auto parsed = parse_key(text)) {
    if (parse_key(to_text(*parsed))->bytes != parsed->bytes) std::abort();
  }
  if (const auto parsed = parse_token(text)) {
    if (!detail::split_token(*parsed)) std::abort();
  }
  // Through the text form, so that the checksum does not hide what lies behind it.
  const Token token{{bytes.begin(), bytes.end()}};
  if (const auto parsed = parse_token(to_text(token))) {
    if (parsed->bytes != token.bytes) std::abort();
    if (detail::open_ticket(key, detail::split_token(token)->ticket)) std::abort();
  }
  if (const auto issued = issue_token(key, text, 1)) {
    const auto ticket = detail::open_ticket(key, detail::split_token(*issued)->ticket);
    if (!ticket || ticket->player != text) std::abort();
  }
  if (const auto issued = issue_token(key, "7", 1, text)) {
    const auto ticket = detail::open_ticket(key, detail::split_token(*issued)->ticket);
    if (!ticket || ticket->player != "7" || ticket->server != text) std::abort();
  }

  detail::Seal seal(detail::Seal::End::server, detail::best_cipher(size % 2 == 0), {}, {}, {});
  std::vector<std::byte> plain(size);
  if (seal.open(PacketKind::unreliable, bytes, plain.data())) std::abort();
  return 0;
}
