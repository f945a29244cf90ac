// How the libraries report failure. None of them throws.
#pragma once

#include <string>
#include <utility>

namespace surefoot {

/// Success, or a message that names the cause and says what to do about it.
class [[nodiscard]] Status {
 public:
  /// Success.
  Status() = default;
  /// A failure with this message.
  static Status error(std::string message) {
    Status status;
    status.failed_ = true;
    status.message_ = std::move(message);
    return status;
  }
  /// True on success.
  bool ok() const { return !failed_; }
  /// True on success.
  explicit operator bool() const { return ok(); }
  /// The cause, for a person to read. Empty on success.
  const std::string& message() const { return message_; }

 private:
  bool failed_ = false;
  std::string message_;
};

/// A value, or the failure that prevented it. After a failure the value is `T{}`.
template <class T>
class [[nodiscard]] Result {
 public:
  /// Success.
  Result(T value) : value_(std::move(value)) {}
  /// Failure.
  Result(Status failure) : status_(std::move(failure)) {}
  /// True on success.
  explicit operator bool() const { return status_.ok(); }
  /// The failure, or success.
  const Status& status() const { return status_; }
  /// The value.
  T& operator*() { return value_; }
  /// The value.
  const T& operator*() const { return value_; }
  /// The value's members.
  T* operator->() { return &value_; }
  /// The value's members.
  const T* operator->() const { return &value_; }

 private:
  Status status_;
  T value_{};
};

}  // namespace surefoot
