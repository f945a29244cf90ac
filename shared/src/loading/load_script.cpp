#include "shared/src/loading/load_script.hpp"

#include "shared/src/files/files.hpp"
#include "shared/src/pilot/script_lines.hpp"

namespace surefoot::cli {

Result<Script> load_script(const std::string& path, const Rules& rules) {
  const Result<std::string> text =
      detail::read_file(detail::path_from_utf8(path), detail::max_script_bytes);
  if (!text) return text.status();
  return Script::parse(*text, path, rules);
}

}  // namespace surefoot::cli
