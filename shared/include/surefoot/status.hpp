// How the libraries report failure. None of them throws.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

namespace surefoot {

/// The kind of a failure, for a program to act on. Later releases may add kinds at the end.
enum class StatusCode : std::int32_t {
  ok,                ///< Success.
  failed,            ///< None of the kinds below.
  invalid_argument,  ///< A value is out of range, or contradicts another.
  not_found,         ///< No such file, client, character or name.
  wrong_state,       ///< The call is not possible now, as before a connection or after a leave.
  limit,             ///< A stated limit was reached, or a queue is full.
  io,                ///< The system could not read, write or open something.
  bad_data,          ///< A file or token is malformed, damaged or too new.
  mismatch,          ///< Two things that must agree do not, such as the rules of two ends.
};

/// Success, or a message that names the cause and says what to do about it.
class [[nodiscard]] Status {
 public:
  /// Success.
  Status() = default;
  /// A failure with this message, and `StatusCode::failed`.
  static Status error(std::string message) { return error(StatusCode::failed, std::move(message)); }
  /// A failure of this kind. `StatusCode::ok` is taken as `StatusCode::failed`.
  static Status error(StatusCode code, std::string message) {
    Status status;
    status.code_ = code == StatusCode::ok ? StatusCode::failed : code;
    status.message_ = std::move(message);
    return status;
  }
  /// True on success.
  bool ok() const { return code_ == StatusCode::ok; }
  /// True on success.
  explicit operator bool() const { return ok(); }
  /// The kind of failure, or `StatusCode::ok`.
  StatusCode code() const { return code_; }
  /// The cause, for a person to read. Empty on success.
  const std::string& message() const { return message_; }

 private:
  StatusCode code_ = StatusCode::ok;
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
