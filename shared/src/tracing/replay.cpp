#include "shared/src/tracing/replay.hpp"

#include <fmt/format.h>

#include <map>

#include "shared/src/files/files.hpp"
#include "shared/src/files/read_guard.hpp"
#include "shared/src/program/command.hpp"
#include "shared/src/tracing/forced_effects.hpp"
#include "shared/src/tracing/trace.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::cli {
namespace {

constexpr std::size_t max_line = 8192;

// Source 0's traces go in the folder itself, and each other's in a folder of its own.
class Traces {
 public:
  explicit Traces(const std::string& folder) : folder_(detail::path_from_utf8(folder)) {}

  TraceFolder& of(std::uint32_t source) {
    if (const auto found = sources_.find(source); found != sources_.end()) return found->second;
    const auto path = source == 0 ? folder_ : folder_ / fmt::format("source-{}", source);
    return sources_.try_emplace(source, path).first->second;
  }

  Status finish() {
    Status first;
    for (auto& [source, traces] : sources_) {
      if (Status status = traces.finish(); first) first = std::move(status);
    }
    return first;
  }

 private:
  std::filesystem::path folder_;
  std::map<std::uint32_t, TraceFolder> sources_;
};

void print_correction(std::uint32_t source, const Change& change, const std::string& forced) {
  std::string line = explain(change);
  if (!forced.empty()) line += ". The server ran: " + forced;
  if (source != 0) line.insert(line.find("character"), fmt::format("source {}, ", source));
  std::puts(detail::printable(line, max_line).c_str());
}

int print_verdict(const ReplayArguments& arguments, const ReplayReport& report) {
  std::fflush(stdout);
  for (const std::string& warning : report.warnings) {
    fmt::print(stderr, "warning: {}: {}\n", detail::printable(arguments.file, max_line),
               detail::printable(warning, max_line));
  }
  fmt::print("{} moves: {} gave the same bits, {} differed, {} could not be run again\n",
             report.moves, report.moves - report.mismatches - report.unchecked, report.mismatches,
             report.unchecked);
  if (report.corrections > 0 || arguments.explain) {
    fmt::print("{} corrections, {} unexplained\n", report.corrections, report.unexplained);
  }
  if (report.mismatches > 0) {
    fmt::print("first difference: {}\n", detail::printable(report.first_mismatch, max_line));
  }
  return report.mismatches + report.unchecked == 0 ? exit_ok : exit_failed;
}

}  // namespace

int run_replay(const ReplayArguments& arguments, const Rules& rules, std::vector<Level> levels) {
  const std::filesystem::path file = detail::path_from_utf8(arguments.file);
  if (Status status = detail::ReadGuard::allows(file); !status) return bad_input(status);
  Traces traces(arguments.trace);
  const bool tracing = !arguments.trace.empty();
  if (tracing && !traces.of(0).status()) return bad_input(traces.of(0).status());
  ForcedEffects forced_effects;
  ReplayOptions options{.levels = std::move(levels)};
  options.observer = [&](std::uint32_t source, const Change& change) {
    if (tracing) traces.of(source).observe(change);
    if (!arguments.explain) return;
    const std::string forced = forced_effects.observe(source, change);
    if (change.kind == Change::Kind::corrected) {
      print_correction(source, change, forced);
    }
  };
  const auto report = replay(file, rules, options);
  const Status traced = traces.finish();  // even if the file is damaged further on
  if (!report) return bad_input(report.status());
  if (!traced) return bad_input(traced);
  return print_verdict(arguments, *report);
}

}  // namespace surefoot::cli
