// The JSON report that a run leaves behind.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <span>

#include "shared/src/program/histogram.hpp"
#include "surefoot/rules.hpp"

namespace surefoot::cli {

/// Whether a report could be written there, so that a bad path is refused before a long run. It
/// leaves nothing behind. An empty path asks for no report, and passes.
Status check_report_path(const std::filesystem::path& path);

/// Replaces the file atomically; "-" is standard output. With an empty path it does nothing.
Status write_report(const std::filesystem::path& path, const nlohmann::json& report);

/// The `mode_ticks` object, by name, from ServerStats::mode_ticks.
nlohmann::json mode_ticks_json(const Rules& rules, std::span<const std::uint64_t> ticks);

/// In quotes. Bytes that are not UTF-8 are replaced.
std::string json_string(Name text);

}  // namespace surefoot::cli
