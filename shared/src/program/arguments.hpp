// A program's arguments, in the same encoding on every platform.
#pragma once

#include <string>
#include <vector>

namespace surefoot::cli {

/// The arguments as UTF-8. Windows gives `main` only the letters of its code page, so there the
/// process's own arguments are read again. Any others are taken to be UTF-8 already.
std::vector<std::string> utf8_arguments(int argc, const char* const* argv);

}  // namespace surefoot::cli
