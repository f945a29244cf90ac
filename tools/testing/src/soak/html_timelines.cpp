// The report's charts over time.
#include <fmt/format.h>

#include <algorithm>

#include "tools/testing/src/soak/html.hpp"

namespace surefoot::detail {
namespace {

// The plot, within a drawing of 900 by 130.
constexpr double left = 52, right = 872, top = 8, bottom = 108;
constexpr Name blue = "#1d4ed8";
constexpr Name orange = "#d97706";

struct Line {
  Name name, colour;
  const Series* series = nullptr;
};

struct Chart {
  double seconds = 0;
  double low = 0, high = 0;
  bool logarithmic = false;

  double x(double time) const { return std::lerp(left, right, std::min(time / seconds, 1.0)); }
  double y(double value) const {
    return std::lerp(bottom, top,
                     logarithmic ? std::log(std::max(value / low, 1.0)) / std::log(high / low)
                                 : (value - low) / (high - low));
  }
  double middle() const { return logarithmic ? std::sqrt(low * high) : low < 0 ? 0 : high / 2; }
  /// A level piece across one bucket, so that a lone bucket shows too.
  std::string piece(const Series& series, std::size_t bucket, double value, bool back) const {
    const double from = x(series.width() * static_cast<double>(bucket));
    const double to = x(series.width() * static_cast<double>(bucket + 1));
    return fmt::format("L{:.0f} {:.1f}H{:.0f}", back ? to : from, y(value), back ? from : to);
  }
};

double time_step(double seconds) {
  constexpr double most_steps = 9;
  for (const double step : {30, 60, 120, 300, 600, 1200, 1800}) {
    if (seconds > 90 && step * most_steps >= seconds) return step;
  }
  return seconds > 90 ? 3600 * round_up(seconds / 3600 / most_steps)
                      : round_up(seconds / most_steps);
}

std::string frame(Name title, Name keys, const Chart& chart, Name drawing) {
  std::string axes;
  for (const double value : {chart.low, chart.middle(), chart.high}) {
    axes += fmt::format(R"(<path stroke="#e5e7eb" d="M{0} {1:.1f}H{2}"/>)", left, chart.y(value),
                        right);
    // A label is left out where it would run into the lowest.
    if (value == chart.low || chart.y(value) < bottom - 12) {
      axes += fmt::format(R"(<text x="{}" y="{:.0f}" text-anchor="end">{:g}</text>)", left - 6,
                          chart.y(value) + 4, value);
    }
  }
  const double step = time_step(chart.seconds);
  for (int i = 0; i * step <= chart.seconds * 1.001; ++i) {
    axes += fmt::format(R"(<text x="{:.0f}" y="{}" text-anchor="middle">{}</text>)",
                        chart.x(i * step), bottom + 17, clock_text(i * step));
  }
  return fmt::format(
      "<h3>{0} &nbsp; {1}</h3><svg viewBox=\"0 0 900 130\" role=\"img\" aria-label=\"{0}\">{2}{3}"
      "</svg>\n",
      title, keys, axes, drawing);
}

std::string path(std::string pieces, Name style) {
  if (pieces.empty()) return {};
  pieces[0] = 'M';
  return fmt::format("<path {} d=\"{}\"/>", style, pieces);
}

/// The mean as a line, on a band from the least to the most.
std::string draw(const Chart& chart, const Line& line, bool with_band) {
  const Series& series = *line.series;
  std::string mean;
  std::string upper;
  std::string lower;
  for (std::size_t i = 0; i < series.buckets().size(); ++i) {
    const Series::Bucket& bucket = series.buckets()[i];
    if (bucket.count == 0) continue;
    mean += chart.piece(series, i, bucket.mean(), false);
    if (!with_band) continue;
    upper += chart.piece(series, i, bucket.max, false);
    lower.insert(0, chart.piece(series, i, bucket.min, true));
  }
  return path(upper + lower, fmt::format(R"(fill="{}" opacity=".18")", line.colour)) +
         path(mean, fmt::format(R"(fill="none" stroke="{}" stroke-width="1.4")", line.colour));
}

std::string line_chart(Name title, double seconds, std::initializer_list<Line> lines,
                       bool with_band) {
  Chart chart{seconds};
  for (const Line& line : lines) {
    for (const Series::Bucket& bucket : line.series->buckets()) {
      chart.low = std::min(chart.low, with_band ? bucket.min : bucket.mean());
      chart.high = std::max(chart.high, with_band ? bucket.max : bucket.mean());
    }
  }
  chart.high = chart.high > 0 ? round_up(std::max(chart.high, -chart.low / 4))
                              : std::max(1.0, round_up(1 - chart.low) / 2);
  if (chart.low < 0) chart.low = -round_up(-chart.low);
  std::string keys;
  std::string drawing;
  for (const Line& line : lines) {
    if (!line.name.empty()) keys += html_key(line.colour, line.name);
    drawing += draw(chart, line, with_band);
  }
  return frame(title, keys, chart, drawing);
}

/// On a logarithmic scale, or one stall of the machine would flatten all the rest.
std::string tick_chart(const Timelines& timelines) {
  constexpr double slowest = 1e7;
  Chart chart{timelines.seconds, 0.001, 0.1, true};
  for (const Series::Bucket& bucket : timelines.tick_ms.buckets()) {
    while (chart.high < std::min(bucket.max, slowest)) chart.high *= 100;
  }
  return frame("Server tick time, ms, on a logarithmic scale", "", chart,
               draw(chart, {"", blue, &timelines.tick_ms}, true));
}

std::string mode_colour(std::size_t mode) {
  constexpr std::array built_in = {"#6b9cf0", "#f7cf4a", "#ee6a55", "#ad6be0", "#3fd0bd"};
  return mode < built_in.size() ? built_in[mode] : fmt::format("hsl({},45%,42%)", mode * 137 % 360);
}

/// Each mode's share as a layer. Each is filled down to the axis, over the one before.
std::string mode_chart(const Rules& rules, const Timelines& timelines) {
  const Chart chart{timelines.seconds, 0, 100};
  std::vector<double> totals(Series::max_buckets);
  for (const Series& series : timelines.mode_ticks) {
    for (std::size_t i = 0; i < series.buckets().size(); ++i) totals[i] += series.buckets()[i].sum;
  }
  std::vector<double> below(Series::max_buckets);
  std::string keys;
  std::string drawing;
  for (std::size_t mode = 0; mode < timelines.mode_ticks.size(); ++mode) {
    const Series& series = timelines.mode_ticks[mode];
    if (std::ranges::none_of(series.buckets(), [](const auto& each) { return each.sum > 0; })) {
      continue;
    }
    std::string edge = fmt::format("L{} {}", left, bottom);
    for (std::size_t i = 0; i < series.buckets().size(); ++i) {
      below[i] += series.buckets()[i].sum;
      edge += chart.piece(series, i, 100 * below[i] / std::max(totals[i], 1.0), false);
    }
    const std::string colour = mode_colour(mode);
    drawing.insert(0, path(edge + fmt::format("V{}", bottom), fmt::format("fill=\"{}\"", colour)));
    keys += html_key(colour, rules.name(static_cast<ModeId>(mode)));
  }
  return frame("Mode, % of moves", keys, chart, drawing);
}

}  // namespace

std::string html_timelines(const Rules& rules, const Timelines& timelines) {
  const double seconds = timelines.seconds;
  if (seconds <= 0) return {};
  const auto banded = [&](Name title, const Series& series) {
    return line_chart(title, seconds, {{"", blue, &series}}, true);
  };
  return fmt::format(
             "<h2>Over time</h2><p><small>Each step covers {}. A line is the mean, and its band "
             "runs from the least to the most.</small></p>\n",
             clock_text(timelines.corrections.width())) +
         mode_chart(rules, timelines) +
         banded("Round trip, ms, as the clients measure it", timelines.round_trip_ms) +
         banded("Lead, ms: how early moves reach the server", timelines.lead_ms) +
         line_chart("Bandwidth of one client, kB/s", seconds,
                    {{"up", orange, &timelines.up_kb}, {"down", blue, &timelines.down_kb}}, false) +
         tick_chart(timelines) +
         (timelines.effect_delay_ms.buckets().empty()
              ? ""
              : banded("Delay of effects, ms, until the server runs them",
                       timelines.effect_delay_ms)) +
         line_chart("Corrections a second, of all clients", seconds,
                    {{"", blue, &timelines.corrections}}, false);
}

}  // namespace surefoot::detail
