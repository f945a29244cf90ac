// A soak as one page that needs no other file and runs no script.
#pragma once

#include <string>

#include "tools/testing/src/soak/soak_log.hpp"

namespace surefoot::detail {

/// `settings` are further lines for the verdict's table, as label and text.
std::string html_report(const SoakPlan& plan, const SoakResult& result, SoakLog& log,
                        std::span<const std::pair<Name, Name>> settings = {});

// Its parts.
std::string html_map(const SoakPlan& plan, SoakLog& log);
std::string html_timelines(const Rules& rules, const Timelines& timelines);

/// Anyone's text, safe in an element or a quoted attribute, and cut short after `max_size` bytes.
std::string html_text(Name text, std::size_t max_size = 300);
/// One entry of a legend. The swatch is in this CSS colour.
std::string html_key(Name colour, Name text);
/// The least of 1, 2 or 5 times a power of ten that reaches `value`, which is above 0.
double round_up(double value);
/// Such as "2.5 s" or "7:05:00".
std::string clock_text(double seconds);

}  // namespace surefoot::detail
