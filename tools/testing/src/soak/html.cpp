#include "tools/testing/src/soak/html.hpp"

#include <fmt/format.h>

#include <sstream>

#include "shared/src/files/files.hpp"
#include "tools/testing/src/soak/verdict.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t max_fault_size = 800;

constexpr Name head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none';img-src data:;style-src 'unsafe-inline'">
<style>
body{font:15px/1.45 system-ui,sans-serif;color:#1f2937;background:#fff;max-width:900px;margin:24px auto;padding:0 16px;overflow-wrap:anywhere}
header{padding:12px 18px;border-radius:8px;border-left:8px solid}
.pass{background:#ecfdf3;border-color:#15803d}.fail{background:#fef2f2;border-color:#dc2626}
h1{margin:0;font-size:26px}h2{margin:32px 0 6px}h3{margin:16px 0 0;font-size:15px}
p,ul{margin:6px 0}small,figcaption{color:#586170;font-size:13px;font-weight:400}
table{border-collapse:collapse;margin-top:14px;width:100%}
th,td{text-align:left;padding:3px 8px;border-bottom:1px solid #e5e7eb;vertical-align:top}th{width:7.5em}
.key{display:inline-block;margin-right:14px;font-size:13px;font-weight:400}
.key i{display:inline-block;width:11px;height:11px;border-radius:3px;margin-right:5px}
svg{display:block;width:100%}svg text{font-size:12px;fill:#586170}
.map{border:1px solid #d1d5db;box-sizing:border-box}
.map path{fill:none;stroke-linejoin:round;stroke-linecap:round}
.map g:hover path{stroke-opacity:1;stroke-width:5}.map circle{stroke:#fff;stroke-width:1.5}
.close{display:grid;grid-template-columns:repeat(auto-fill,minmax(200px,1fr));gap:12px}figure{margin:0}
</style>
)";

std::string table_row(Name label, Name text) {
  return fmt::format("<tr><th>{}<td>{}\n", html_text(label), html_text(text, 2000));
}

std::string fault_list(const SoakResult& result) {
  if (result.passed()) {
    return "<p>" + html_text(pass_text(result), max_fault_size) + "</p>";
  }
  std::string html = "<ul>";
  for (const std::string& fault : result.faults) {
    html += "<li>" + html_text(fault, max_fault_size) + "\n";
  }
  if (result.fault_count > result.faults.size()) {
    html += fmt::format("<li>and {} more", result.fault_count - result.faults.size());
  }
  return html + "</ul>";
}

/// It takes the terminal's verdict apart, so that the two always agree: a title, a blank line, then
/// rows of a label and a text with spaces between.
std::string html_verdict(const SoakPlan& plan, const SoakResult& result,
                         std::span<const std::pair<Name, Name>> settings) {
  std::istringstream lines(verdict_text(plan, result));
  std::string line;
  std::getline(lines, line);
  std::string html =
      fmt::format("<header class=\"{}\"><h1>{}</h1><p>{}</p>{}</header>\n<table>\n",
                  result.passed() ? "pass" : "fail", result.passed() ? "PASS" : "FAIL",
                  html_text(line), fault_list(result));
  for (std::getline(lines, line); std::getline(lines, line) && line.starts_with("  ");) {
    const std::size_t gap = std::min(line.find("  ", 2), line.size());
    html += table_row(line.substr(2, gap - 2),
                      line.substr(std::min(line.find_first_not_of(' ', gap), line.size())));
  }
  html += table_row("level", plan.game.level->name) + table_row("seed", std::to_string(plan.seed));
  for (const auto& [label, text] : settings) {
    if (!text.empty()) html += table_row(label, text);
  }
  return html + "</table>\n";
}

}  // namespace

std::string html_text(Name text, std::size_t max_size) {
  std::string html;
  for (const char c : printable(text, max_size)) {
    html += Name("&<>\"'").find(c) == Name::npos ? std::string(1, c) : fmt::format("&#{};", int{c});
  }
  return html;
}

std::string html_key(Name colour, Name text) {
  return fmt::format(R"(<span class="key"><i style="background:{}"></i>{}</span>)", colour,
                     html_text(text));
}

double round_up(double value) {
  const double power = std::pow(10.0, std::floor(std::log10(value)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= value) return factor * power;
  }
  return 10 * power;
}

std::string clock_text(double seconds) {
  if (seconds < 60) return fmt::format("{:.3g} s", seconds);
  const auto whole = std::llround(seconds);
  return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                      : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string html_report(const SoakPlan& plan, const SoakResult& result, SoakLog& log,
                        std::span<const std::pair<Name, Name>> settings) {
  return fmt::format("{}<title>{}: {} soak</title>\n{}{}{}</html>\n", head,
                     result.passed() ? "PASS" : "FAIL", html_text(plan.game.name),
                     html_verdict(plan, result, settings), html_map(plan, log),
                     html_timelines(plan.game.rules, log.timelines()));
}

}  // namespace surefoot::detail
