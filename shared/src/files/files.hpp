// Reading and writing users' files safely.
#pragma once

#include <filesystem>
#include <string>

#include "surefoot/status.hpp"
#include "surefoot/types.hpp"

namespace surefoot::detail {

/// A file's bytes. A failure names the file and the cause, such as being over `max_size`.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_size);

/// Text as editors save it (UTF-8 with or without a BOM, or UTF-16) as UTF-8 with no BOM. Line ends
/// are left alone. A failure names `file`.
Result<std::string> decode_text(Name bytes, Name file);

/// Replaces a file through a temporary one and a rename, so that it is always old or new. It keeps
/// an old file's permissions, unless `secret`, which gives mode 0600 from the start.
Status write_file(const std::filesystem::path& path, Name bytes, bool secret = false);

/// Someone else's text made safe for one line of a log or message: control characters are escaped,
/// and it is cut short after `max_size` bytes.
std::string printable(Name text, std::size_t max_size = 200);

/// A path as UTF-8, made safe for a message.
std::string shown_path(const std::filesystem::path& path);

/// The path that UTF-8 text names, on any platform.
std::filesystem::path path_from_utf8(Name text);

/// A failure that reads "PATH: cause".
Status file_error(const std::filesystem::path& path, Name cause,
                  StatusCode code = StatusCode::bad_data);

/// `text` with A to Z in lower case.
std::string lower_case(Name text);

}  // namespace surefoot::detail
