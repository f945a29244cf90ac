#include "shared/src/files/files.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "shared/src/files/file_writer.hpp"
#include "shared/src/files/read_guard.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t read_chunk = 1 << 16;
constexpr std::size_t max_shown_path = 1000;

Status too_large(const std::filesystem::path& path, std::size_t max_size) {
  const bool whole_mib = max_size % (1 << 20) == 0;
  return file_error(
      path,
      "the file is larger than the limit of " + (whole_mib ? std::to_string(max_size >> 20) + " MiB"
                                                           : std::to_string(max_size) + " bytes"),
      StatusCode::limit);
}

Status cannot_read(const std::filesystem::path& path) {
  const int cause = errno != 0 ? errno : EIO;
  return file_error(path, "cannot read: " + std::generic_category().message(cause),
                    cause == ENOENT ? StatusCode::not_found : StatusCode::io);
}

}  // namespace

std::string shown_path(const std::filesystem::path& path) {
  // Elsewhere a name is any bytes, and converting it could fail.
#ifdef _WIN32
  const std::u8string text = path.u8string();
  return printable(std::string(text.begin(), text.end()), max_shown_path);
#else
  return printable(path.native(), max_shown_path);
#endif
}

std::filesystem::path path_from_utf8(Name text) {
#ifdef _WIN32
  return std::u8string(text.begin(), text.end());
#else
  return text;
#endif
}

Status file_error(const std::filesystem::path& path, Name cause, StatusCode code) {
  return Status::error(code, shown_path(path) + ": " + std::string(cause));
}

Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_size) {
  if (Status status = ReadGuard::allows(path); !status) return status;
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) {
    return file_error(path, "this is a folder, and a file is needed", StatusCode::invalid_argument);
  }
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (!error && size > max_size) return too_large(path, max_size);
  errno = 0;
  std::ifstream file(path, std::ios::binary);
  if (!file) return cannot_read(path);

  // A pipe has no size, so read until the end whatever the size said.
  std::string bytes;
  std::size_t wanted = error ? read_chunk : static_cast<std::size_t>(size) + 1;
  while (file && bytes.size() <= max_size) {
    const std::size_t held = bytes.size();
    bytes.resize(held + wanted);
    file.read(bytes.data() + held, static_cast<std::streamsize>(wanted));
    bytes.resize(held + static_cast<std::size_t>(file.gcount()));
    wanted = read_chunk;
  }
  if (file.bad()) return cannot_read(path);
  if (bytes.size() > max_size) return too_large(path, max_size);
  return bytes;
}

Status write_file(const std::filesystem::path& path, Name bytes, bool secret) {
  auto writer =
      FileWriter::open(path, secret ? FileWriter::Mode::secret : FileWriter::Mode::atomic);
  if (!writer) return writer.status();
  writer->write(bytes);
  return writer->commit();
}

}  // namespace surefoot::detail
