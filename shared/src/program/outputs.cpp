#include "shared/src/program/outputs.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "shared/src/files/files.hpp"
#include "shared/src/files/standard_output.hpp"

namespace surefoot::cli {
namespace {

namespace fs = std::filesystem;

constexpr int max_link_depth = 40;

// Where a write would land, even through a link to a file that does not exist yet.
fs::path resolved(fs::path path) {
  std::error_code ignored;
  for (int depth = 0; depth < max_link_depth && fs::is_symlink(path, ignored); ++depth) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  path = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  return path.has_filename() ? path : path.parent_path();
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  // A terminal or the null device takes any number of writers.
  if (fs::is_character_file(a, ignored)) return false;
  const fs::path place = resolved(a);
  return fs::equivalent(a, b, ignored) || (!place.empty() && place == resolved(b));
}

// True if the path leads to the file or pipe that the stream is open on.
bool is_open_as([[maybe_unused]] int stream, [[maybe_unused]] const fs::path& path) {
#ifdef _WIN32
  return false;  // it does not let an open file be replaced
#else
  struct stat opened {};
  struct stat named {};
  return fstat(stream, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         !S_ISCHR(opened.st_mode) && opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
#endif
}

// A name such as /dev/stderr is a link, and is appended to. A file's own name is replaced.
bool is_plain_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(fs::symlink_status(path, ignored));
}

bool is_numbered(const fs::path& path, Name prefix, Name suffix) {
  const std::string name = detail::shown_path(path.filename());
  const std::size_t end =
      std::min(name.find_first_not_of("0123456789", prefix.size()), name.size());
  return name.starts_with(prefix) && end > prefix.size() && Name(name).substr(end) == suffix;
}

bool is_trace_in(const fs::path& folder, const fs::path& file) {
  if (!is_numbered(file, "", ".csv") && !is_numbered(file, "", ".csv.partial")) return false;
  const fs::path parent = file.parent_path();
  return same_file(folder, parent) ||
         (is_numbered(parent, "source-", "") && same_file(folder, parent.parent_path()));
}

}  // namespace

bool Outputs::Output::writes(const fs::path& file) const {
  if (path->empty()) return false;
  if (*path == "-") return is_open_as(fileno(detail::standard_output()), file);
  const fs::path own = detail::path_from_utf8(*path);
  if (same_file(own, file)) return true;
  std::error_code ignored;
  return kind == Kind::trace_folder &&
         (is_trace_in(own, resolved(file)) || is_trace_in(own, fs::absolute(file, ignored)));
}

void Outputs::add(std::string option, std::string& path, Kind kind) {
  outputs_.push_back({std::move(option), &path, kind});
}

Status Outputs::check() {
  for (const Output& output : outputs_) {
    const fs::path path = detail::path_from_utf8(*output.path);
    if (is_plain_file(path) && is_open_as(STDERR_FILENO, path)) {
      return detail::file_error(path, output.option + " and standard error name the same file");
    }
    if (path == "/dev/stdout" || (!is_plain_file(path) && is_open_as(STDOUT_FILENO, path))) {
      *output.path = "-";
    }
    if (*output.path == "-" && output.kind != Kind::file) {
      return Status::error(output.option + " writes a folder of files, so it cannot be \"-\"");
    }
  }
  for (const Output& a : outputs_) {
    for (const Output& b : outputs_) {
      if (&a == &b || b.path->empty()) continue;
      const std::string both = a.option + " and " + b.option;
      const fs::path path = detail::path_from_utf8(*b.path);
      if (*a.path == "-" && *b.path == "-") {
        return Status::error(both + " both name standard output, which holds only one");
      }
      if (*b.path != "-" && a.writes(path)) {
        return detail::file_error(path, both + " name the same file");
      }
    }
  }
  return {};
}

std::string Outputs::on_standard_output() const {
  for (const Output& output : outputs_) {
    if (*output.path == "-" || is_open_as(STDOUT_FILENO, detail::path_from_utf8(*output.path))) {
      return output.option;
    }
  }
  return {};
}

Status Outputs::check_input(const fs::path& input) const {
  std::error_code ignored;
  if (!fs::is_regular_file(input, ignored)) return {};
  for (const Output& output : outputs_) {
    if (!output.writes(input)) continue;
    return detail::file_error(input, "an input and " + output.option +
                                         " name the same file; choose another for " +
                                         output.option);
  }
  return {};
}

bool fill_closed_streams() {
  bool output_was_closed = false;
#ifndef _WIN32
  // In order, since `open` gives the lowest free number.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) != -1) continue;
    if (stream == STDOUT_FILENO) output_was_closed = true;
    if (open("/dev/null", O_RDWR) < 0) break;
  }
#endif
  return output_was_closed;
}

}  // namespace surefoot::cli
