// Scripts from files.
#pragma once

#include <string>

#include "surefoot/script.hpp"

namespace surefoot::cli {

/// A failure names the file, the line and the cause.
Result<Script> load_script(const std::string& path, const Rules& rules);

}  // namespace surefoot::cli
