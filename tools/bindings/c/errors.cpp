#include "tools/bindings/c/errors.hpp"

#include <cstdio>
#include <initializer_list>
#include <utility>

#include "tools/bindings/c/structs.hpp"

namespace surefoot::c {
namespace {

class Failure : public std::runtime_error {
 public:
  Failure(sf_result code, const std::string& message) : std::runtime_error(message), code_(code) {}
  sf_result code() const { return code_; }

 private:
  sf_result code_;
};

struct ThreadErrors {
  Message latest;
  std::uint64_t count;
  FirstFailure* watch;
};
thread_local ThreadErrors thread_errors;

sf_result set_error(sf_result code, std::initializer_list<Name> parts) noexcept {
  // A part may be the latest message itself.
  Message message;
  join_text(message, parts);
  thread_errors.latest = message;
  ++thread_errors.count;
  return code;
}

/// Puts this API's names in place of the C++ ones.
std::string in_c_terms(std::string message) {
  static constexpr std::pair<Name, Name> names[] = {{"ServerConfig::limits.", "sf_server_def."},
                                                    {"ServerConfig::", "sf_server_def."},
                                                    {"ClientLimits::", "sf_server_def."},
                                                    {"ClientConfig::", "sf_client_def."},
                                                    {"with Rules::add", "with sf_rules_add_field"},
                                                    {"from add_", "from sf_rules_add_"},
                                                    {" event:: ", " SF_EVENT_ "},
                                                    {" flag:: ", " SF_FLAG_ "},
                                                    {" mode:: ", " SF_MODE_ "}};
  for (const auto& [theirs, ours] : names) {
    if (const std::size_t at = message.find(theirs); at != std::string::npos)
      message.replace(at, theirs.size(), ours);
  }
  return message;
}

}  // namespace

void fail(sf_result code, const std::string& message) { throw Failure(code, message); }

void check(const Status& status) {
  if (!status) fail(-static_cast<sf_result>(status.code()), in_c_terms(status.message()));
}

sf_result report_exception(const char* function) noexcept {
  try {
    throw;
  } catch (const Failure& failure) {
    return set_error(failure.code(), {function, ": ", failure.what()});
  } catch (const std::bad_alloc&) {
    return set_error(SF_OUT_OF_MEMORY, {function, ": out of memory"});
  } catch (const std::exception& error) {
    return set_error(SF_FAILED, {function, ": ", error.what()});
  } catch (...) {
    return set_error(SF_FAILED, {function, ": an unknown exception"});
  }
}

void FirstFailure::note(Name what, Name cause) noexcept {
  if (!failed_.exchange(true)) join_text(message_, {what, " failed: ", cause});
}

CallbackWatch::CallbackWatch() : outer_(std::exchange(thread_errors.watch, &failure_)) {}

CallbackWatch::~CallbackWatch() { thread_errors.watch = outer_; }

std::uint64_t error_count() noexcept { return thread_errors.count; }

void note_failure(Name what, sf_result result, bool has_message, FirstFailure& unwatched) noexcept {
  std::array<char, 32> returned{};
  std::snprintf(returned.data(), returned.size(), "it returned %d", static_cast<int>(result));
  FirstFailure& first = thread_errors.watch != nullptr ? *thread_errors.watch : unwatched;
  first.note(what, has_message ? thread_errors.latest.data() : returned.data());
}

}  // namespace surefoot::c

const char* sf_last_error() { return surefoot::c::thread_errors.latest.data(); }

sf_result sf_fail(const char* message) {
  return surefoot::c::set_error(SF_CALLBACK_FAILED, {message != nullptr ? message : "no reason"});
}
