// Writing a long output piece by piece.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "surefoot/status.hpp"
#include "surefoot/types.hpp"

namespace surefoot::detail {

/// An output that replaces its file only on `commit`; if it is destroyed first, the old file stays.
/// A symbolic link is written through and kept. Devices, pipes, /dev/stdout and "-" (standard
/// output) cannot be replaced, so they are written directly.
class FileWriter {
 public:
  enum class Mode {
    atomic,    // keeps an old file's permissions
    secret,    // atomic, and readable by its owner alone from the start
    in_place,  // takes its name at once, so what was flushed survives a crash
  };

  /// Fails, naming the file and cause, if it cannot be written.
  static Result<FileWriter> open(const std::filesystem::path& path, Mode mode = Mode::atomic);

  /// A writer that is not open, and ignores writes.
  FileWriter();
  FileWriter(FileWriter&& other) noexcept;
  FileWriter& operator=(FileWriter&& other) noexcept;
  ~FileWriter();

  bool is_open() const;
  /// Buffered. After a failure it does nothing, and `flush` and `commit` report that failure.
  void write(Name bytes);
  /// Hands what is buffered to the system.
  Status flush();
  /// Closes the output and gives it its name. Calling it again gives the same result.
  Status commit();

 private:
  struct Output;
  std::unique_ptr<Output> output_;
};

}  // namespace surefoot::detail
