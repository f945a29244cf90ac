#include "shared/src/cli/load_script.hpp"

#include "client/src/pilot/script_lines.hpp"
#include "shared/src/files/files.hpp"

namespace surefoot::cli {

Result<Script> load_script(const std::string& path, const Rules& rules) {
  const Result<std::string> text = detail::read_file(path, detail::max_script_bytes);
  if (!text) return text.status();
  return Script::parse(*text, path, rules);
}

}  // namespace surefoot::cli
