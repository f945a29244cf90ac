#include "shared/src/program/report.hpp"

#include <nlohmann/json.hpp>

#include "shared/src/files/file_writer.hpp"
#include "shared/src/files/files.hpp"

namespace surefoot::cli {
namespace {

std::string dump(const nlohmann::json& value) {
  return value.dump(2, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

Status check_report_path(const std::filesystem::path& path) {
  // Closing a named pipe would tell its reader that the report is over.
  std::error_code ignored;
  if (path.empty() || std::filesystem::is_fifo(path, ignored)) return {};
  return detail::FileWriter::open(path).status();
}

Status write_report(const std::filesystem::path& path, const nlohmann::json& report) {
  return path.empty() ? Status() : detail::write_file(path, dump(report) + "\n");
}

nlohmann::json mode_ticks_json(const Rules& rules, std::span<const std::uint64_t> ticks) {
  nlohmann::json object = nlohmann::json::object();
  for (std::size_t mode = 0; mode < ticks.size(); ++mode) {
    const Name name = rules.name(static_cast<ModeId>(mode));
    if (!name.empty()) object[std::string(name)] = ticks[mode];
  }
  return object;
}

std::string json_string(Name text) { return dump(text); }

}  // namespace surefoot::cli
