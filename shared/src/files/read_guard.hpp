// A check on every file that is read, including those that other files name.
#pragma once

#include <filesystem>
#include <functional>
#include <utility>

#include "surefoot/status.hpp"

namespace surefoot::detail {

/// While one exists, `read_file` on its thread asks it first, and gives any failure that it
/// returns.
class ReadGuard {
 public:
  using Check = std::function<Status(const std::filesystem::path&)>;

  explicit ReadGuard(Check check) : check_(std::move(check)), outer_(std::exchange(active, this)) {}
  ReadGuard(const ReadGuard&) = delete;
  ReadGuard& operator=(const ReadGuard&) = delete;
  ~ReadGuard() { active = outer_; }

  static Status allows(const std::filesystem::path& path) {
    return active != nullptr ? active->check_(path) : Status{};
  }

 private:
  static inline thread_local const ReadGuard* active = nullptr;

  Check check_;
  const ReadGuard* outer_;
};

}  // namespace surefoot::detail
