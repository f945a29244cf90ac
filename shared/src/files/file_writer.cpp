#include "shared/src/files/file_writer.hpp"

#include <cerrno>
#include <optional>
#include <random>
#include <system_error>
#include <tuple>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include "shared/src/files/files.hpp"
#include "shared/src/files/standard_output.hpp"

namespace surefoot::detail {
namespace {

namespace fs = std::filesystem;

constexpr int max_link_depth = 40;
constexpr int max_name_attempts = 16;

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

std::FILE* open_existing(const fs::path& path) {
#ifdef _WIN32
  return _wfopen(path.c_str(), L"ab");
#else
  return std::fopen(path.c_str(), "ab");
#endif
}

std::FILE* create_new(const fs::path& path, [[maybe_unused]] bool owner_only) {
#ifdef _WIN32
  return _wfopen(path.c_str(), L"wb");
#else
  // fopen cannot set the mode, and setting it afterwards leaves a moment for others to open it.
  const int descriptor =
      ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, owner_only ? 0600 : 0666);
  if (descriptor < 0) return nullptr;
  std::FILE* file = fdopen(descriptor, "wb");
  if (file == nullptr) ::close(descriptor);
  return file;
#endif
}

// Best effort: only root may give a file away, and others only to a group of their own.
void keep_owner([[maybe_unused]] const fs::path& old, [[maybe_unused]] std::FILE* file) {
#ifndef _WIN32
  struct stat was {};
  if (::stat(old.c_str(), &was) != 0 || fchown(fileno(file), was.st_uid, was.st_gid) == 0) return;
  std::ignore = fchown(fileno(file), static_cast<uid_t>(-1), was.st_gid);
#endif
}

// The name that a rename must replace, or nothing if the path can only be written directly.
std::optional<fs::path> replaceable_name(fs::path path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) return std::nullopt;
  for (int depth = 0; depth < max_link_depth; ++depth) {
    if (!fs::is_symlink(path, error)) return path;
    // /dev/stdout leads through /proc to a file that the shell holds open.
    const fs::path folder = fs::canonical(fs::absolute(path, error).parent_path(), error);
    if (folder.generic_u8string().starts_with(u8"/proc/")) return std::nullopt;
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return std::nullopt;
}

fs::path temporary_beside(const fs::path& path) {
  thread_local std::mt19937_64 names{std::random_device{}()};
  return path.parent_path() / (".surefoot-" + std::to_string(names()) + ".tmp");
}

}  // namespace

struct FileWriter::Output {
  fs::path given;
  fs::path target;
  fs::path temporary;  // empty once renamed, or when writing directly
  std::FILE* file = nullptr;
  bool borrowed = false;  // standard output, which is flushed and not closed
  Status status;

  ~Output() {
    close();
    std::error_code ignored;
    if (!temporary.empty()) fs::remove(temporary, ignored);
  }

  void fail(std::error_code error) {
    if (status) status = file_error(given, "cannot write: " + error.message(), StatusCode::io);
  }

  void close() {
    if (file == nullptr) return;
    if ((borrowed ? std::fflush(file) : std::fclose(file)) != 0) fail(last_error());
    file = nullptr;
  }

  void create(Mode mode) {
    std::error_code error;
    const fs::file_status old = fs::status(target, error);
    for (int attempt = 0; attempt < max_name_attempts; ++attempt) {
      const fs::path name = temporary_beside(target);
      file = create_new(name, mode == Mode::secret || fs::exists(old));
      if (file != nullptr) temporary = name;
      if (file != nullptr || errno != EEXIST) break;
    }
    if (file == nullptr) return fail(last_error());
    if (mode == Mode::secret || !fs::exists(old)) return;
    keep_owner(target, file);
    // Some file systems have no permissions, and that is no reason to lose the output.
    fs::permissions(temporary, old.permissions(), error);
  }

  void rename() {
    if (!status || temporary.empty()) return;
    std::error_code error;
    fs::rename(temporary, target, error);
    if (error) return fail(error);
    temporary.clear();
  }
};

FileWriter::FileWriter() = default;
FileWriter::FileWriter(FileWriter&&) noexcept = default;
FileWriter& FileWriter::operator=(FileWriter&&) noexcept = default;
FileWriter::~FileWriter() = default;

Result<FileWriter> FileWriter::open(const fs::path& path, Mode mode) {
  if (path.empty())
    return Status::error(StatusCode::invalid_argument, "the name of the output file is empty");
  FileWriter writer;
  writer.output_ = std::make_unique<Output>();
  Output& output = *writer.output_;
  output.given = path;
  if (path == "-" || path == "/dev/stdout") {
    output.file = standard_output();
    output.borrowed = true;
  } else if (const auto target = replaceable_name(path)) {
    output.target = *target;
    output.create(mode);
#ifdef _WIN32
    // Windows cannot rename a file that is open.
    if (mode == Mode::in_place) {
      output.close();
      output.rename();
      if (output.status) output.file = open_existing(output.target);
      if (output.file == nullptr) output.fail(last_error());
    }
#else
    if (mode == Mode::in_place) output.rename();
#endif
  } else {
    output.file = open_existing(path);
    if (output.file == nullptr) output.fail(last_error());
  }
  if (!output.status) return output.status;
  return writer;
}

bool FileWriter::is_open() const { return output_ && output_->file != nullptr; }

void FileWriter::write(Name bytes) {
  if (!is_open() || !output_->status || bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), output_->file) != bytes.size()) {
    output_->fail(last_error());
  }
}

Status FileWriter::flush() {
  if (!output_) return {};
  if (is_open() && output_->status && std::fflush(output_->file) != 0) output_->fail(last_error());
  return output_->status;
}

Status FileWriter::commit() {
  if (!output_) return {};
  output_->close();
  output_->rename();
  return output_->status;
}

}  // namespace surefoot::detail
