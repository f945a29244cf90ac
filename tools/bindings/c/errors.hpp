// How failures reach the caller. Inside the library they are exceptions, which `guarded` turns into
// a result and a message at the border.
#pragma once

#include <array>
#include <atomic>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "surefoot/status.hpp"
#include "surefoot/surefoot.h"
#include "surefoot/types.hpp"

namespace surefoot::c {

/// Of fixed size, so that reporting cannot fail and a thread has nothing to free when it ends.
using Message = std::array<char, 2048>;

[[noreturn]] void fail(sf_result code, const std::string& message);
void check(const Status& status);

template <class T>
T value_of(Result<T> result) {
  check(result.status());
  return std::move(*result);
}

inline void require(bool condition, const char* message, sf_result code = SF_INVALID_ARGUMENT) {
  if (!condition) fail(code, message);
}

inline sf_result ok_or_none(bool found) { return found ? SF_OK : SF_NONE; }

/// Makes the exception that is being handled this thread's latest error, and gives its code.
sf_result report_exception(const char* function) noexcept;

/// The body of an API function. `body` returns a result, or nothing for `SF_OK`.
template <class Body>
sf_result guarded(const Body& body, const char* function = __builtin_FUNCTION()) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      return SF_OK;
    } else {
      return body();
    }
  } catch (...) {
    return report_exception(function);
  }
}

/// The first failure among some callbacks, which may run on several threads.
class FirstFailure {
 public:
  void note(Name what, Name cause) noexcept;
  /// Throws it, if there is one. No callback may be running.
  void raise() const {
    if (failed_.load(std::memory_order_acquire)) fail(SF_CALLBACK_FAILED, message_.data());
  }
  void clear() { failed_ = false; }

 private:
  std::atomic<bool> failed_ = false;
  Message message_;
};

/// While it lives, it collects the failures of the callbacks that run on this thread.
class CallbackWatch {
 public:
  CallbackWatch();
  ~CallbackWatch();
  CallbackWatch(const CallbackWatch&) = delete;
  CallbackWatch& operator=(const CallbackWatch&) = delete;

  void raise() const { failure_.raise(); }

 private:
  FirstFailure failure_;
  FirstFailure* outer_;
};

/// Runs `body` to its end, and then throws if a callback failed inside it.
template <class Body>
auto watched(const Body& body) {
  const CallbackWatch watch;
  if constexpr (std::is_void_v<decltype(body())>) {
    body();
    watch.raise();
  } else {
    auto result = body();
    watch.raise();
    return result;
  }
}

/// How many errors this thread has had.
std::uint64_t error_count() noexcept;

/// Tells this thread's watch, or else `unwatched`, that a callback gave `result`.
void note_failure(Name what, sf_result result, bool has_message, FirstFailure& unwatched) noexcept;

/// Runs one of the game's callbacks. Returns false if it failed.
template <class Call>
bool call_back(Name what, FirstFailure& unwatched, const Call& call) noexcept {
  const std::uint64_t errors_before = error_count();
  const sf_result result = call();
  if (result < 0) note_failure(what, result, error_count() != errors_before, unwatched);
  return result >= 0;
}

}  // namespace surefoot::c
