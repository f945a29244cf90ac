// Keys and tokens from files.
#pragma once

#include <string>

#include "shared/src/files/files.hpp"

namespace surefoot::cli {

/// `parse` is parse_key or parse_token. A failure names the file and never quotes it.
template <class T>
Result<T> load_secret(const std::string& path, Result<T> (*parse)(Name)) {
  constexpr std::size_t max_size = 65536;
  const auto bytes = detail::read_file(detail::path_from_utf8(path), max_size);
  if (!bytes) return bytes.status();
  const auto text = detail::decode_text(*bytes, path);
  if (!text) return text.status();
  Result<T> secret = parse(*text);
  if (!secret) return detail::file_error(detail::path_from_utf8(path), secret.status().message());
  return secret;
}

}  // namespace surefoot::cli
