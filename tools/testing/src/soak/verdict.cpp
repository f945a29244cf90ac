#include "tools/testing/src/soak/verdict.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "shared/src/program/clock.hpp"
#include "shared/src/program/report.hpp"

namespace surefoot::detail {
namespace {

std::string row(const char* label, const std::string& text) {
  return fmt::format("  {:<14}{}\n", label, text);
}

std::string mode_shares(const Rules& rules, const ServerStats& stats) {
  const auto total = static_cast<double>(stats.moves_simulated + stats.moves_filled);
  std::string text;
  for (std::size_t i = 0; i < max_modes; ++i) {
    if (stats.mode_ticks[i] == 0) continue;
    text +=
        fmt::format("{}{} {:.1f}%", text.empty() ? "" : ", ", rules.name(static_cast<ModeId>(i)),
                    100 * static_cast<double>(stats.mode_ticks[i]) / total);
  }
  return text.empty() ? "none" : text;
}

std::string fault_lines(const SoakResult& result) {
  std::string text;
  for (const std::string& fault : result.faults) text += "  - " + fault + "\n";
  if (result.fault_count > result.faults.size()) {
    text += fmt::format("  - and {} more\n", result.fault_count - result.faults.size());
  }
  return text;
}

/// Both ends refuse alike, so nothing else in a soak shows such a fault in the game's hooks.
std::string refusal_warning(const ServerStats& stats) {
  if (stats.moves_refused == 0) return "";
  return row("warning", fmt::format("moves refused: {}. A hook used an unknown mode or effect, a "
                                    "payload of the wrong size, or a number that is not finite.",
                                    stats.moves_refused));
}

/// What players would have noticed of the link; empty if nothing.
std::string link_cost(const SoakResult& result) {
  std::string text;
  const auto add = [&](std::uint64_t count, const char* what, const std::string& detail = "") {
    if (count == 0) return;
    text += fmt::format("{}{} {}{}{}", text.empty() ? "" : ", ", count, what, count == 1 ? "" : "s",
                        detail);
  };
  const ServerStats& server = result.server;
  const auto ticks = std::max<std::uint64_t>(server.moves_simulated + server.moves_filled, 1);
  add(server.moves_filled, "filled tick",
      fmt::format(" ({:.3g}%)",
                  100 * static_cast<double>(server.moves_filled) / static_cast<double>(ticks)));
  add(result.corrections_without_edit, "correction",
      fmt::format(" of up to {:.2f} m", result.link_correction_m_max));
  add(server.requests_late, "late request");
  add(result.shots.disagreed, "misjudged shot");
  add(result.hits.seen - result.hits.granted, "lost hit");
  add(result.shown_events.due - result.shown_events.seen, "missed event");
  add(result.script_differed, "script",
      fmt::format(" up to {:.2f} m off the offline path", result.script_error_m_max));
  return text;
}

constexpr const char* sweep_columns = "{:>7} {:>7} {:>9} {:>7} {:>12} {:>8} {:>10} {:>9}  {}\n";

}  // namespace

std::string describe(const Link& link) {
  std::string text = link.trace ? "a recorded link" : "";
  const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
  if (!link.trace || link.rtt > Time{})
    add(fmt::format("{:g} ms round trip", cli::to_milliseconds(link.rtt)));
  if (link.jitter > Time{}) add(fmt::format("{:g} ms jitter", cli::to_milliseconds(link.jitter)));
  if (!link.trace || link.loss > 0) add(fmt::format("{:g}% loss", 100 * link.loss));
  if (link.burst > 1) text += fmt::format(" in runs of {:g}", link.burst);
  if (link.duplicate > 0) add(fmt::format("{:g}% doubled", 100 * link.duplicate));
  return text;
}

std::string pass_text(const SoakResult& result) {
  const std::string cost = link_cost(result);
  return "every client ended where the server did, " +
         (cost.empty() ? "and the link caused no filled tick or correction."
                       : "but the link cost " + cost + ".");
}

std::string verdict_text(const SoakPlan& plan, const SoakResult& result) {
  const ServerStats& server = result.server;
  const ClientStats& clients = result.clients;
  std::string text =
      fmt::format("{} client{} for {:g} s {}: {}\n\n", plan.clients, plan.clients == 1 ? "" : "s",
                  cli::to_milliseconds(plan.duration) / 1000,
                  plan.enet ? "over ENet" : "on virtual time", describe(plan.link));
  if (result.clients_played > plan.clients)
    text += row("clients", fmt::format("{} came and went", result.clients_played));
  text +=
      row("moves", fmt::format("{} simulated, {} as first predicted, {} filled",
                               server.moves_simulated, result.moves_exact, server.moves_filled));
  text += row("modes", mode_shares(plan.game.rules, server));
  text += row("requests",
              fmt::format("{} sent, {} run, {} late", clients.requests_sent, server.requests_run,
                          server.requests_late) +
                  (result.requests_dropped > 0
                       ? fmt::format(", {} dropped with their character", result.requests_dropped)
                       : ""));
  if (server.effects_sent > 0) {
    text +=
        row("effects", fmt::format("{} sent, {} run, {} forced, {} dropped; {:.0f} ms median delay",
                                   server.effects_sent, server.effects_run, server.effects_forced,
                                   server.effects_dropped, result.effect_delay_ms_p50));
  }
  if (server.entities_spawned > 0)
    text += row("entities", fmt::format("{} spawned", server.entities_spawned));
  if (const HitCounts& hits = result.hits; hits.seen + hits.cancelled > 0) {
    text +=
        row("hits",
            fmt::format("{} seen by their shooters, {} granted", hits.seen, hits.granted) +
                (hits.cancelled > 0
                     ? fmt::format("; {} more came after the shooter's last move", hits.cancelled)
                     : ""));
  }
  text += row("corrections", fmt::format("{} after {} shoves, {} unexplained; {} moves replayed",
                                         clients.corrections, result.shoves, clients.unexplained,
                                         clients.moves_replayed));
  if (clients.corrections > 0)
    text += row("moved by", fmt::format("{:.2f} m at most", result.correction_m_max));
  if (plan.script) {
    text +=
        row("offline run",
            fmt::format("{} ticks compared; {} clients differed, by up to {:.2f} m",
                        result.script_ticks, result.script_differed, result.script_error_m_max));
  }
  text += row("diverged", fmt::format("{} of {} clients", result.diverged, result.clients_played));
  text +=
      row("each client", fmt::format("{:.1f} kB/s up, {:.1f} kB/s down",
                                     result.bytes_up_per_s / 1000, result.bytes_down_per_s / 1000));
  text += row("server tick",
              fmt::format("{:.3f} ms median, {:.3f} ms p99", result.tick_ms.percentile(0.5),
                          result.tick_ms.percentile(0.99)));
  if (result.remote_error_m.count() > 0) {
    text += row("remote error", fmt::format("{:.1f} cm p99, drawn {:.0f} ms behind the server",
                                            100 * result.remote_error_m.percentile(0.99),
                                            result.remote_delay_ms.percentile(0.5)));
  }
  if (plan.shooting != nullptr) {
    text += row("shots", fmt::format("{} fired, {} hit, {} agreed", result.shots.fired,
                                     result.shots.hit, result.shots.agreed));
  }
  if (const ShownCounts& shown = result.shown_events; shown.due > 0)
    text += row("shown events", fmt::format("{} due, {} seen once", shown.due, shown.seen));
  if (plan.game.config.player_contact) text += row("contacts", std::to_string(server.contacts));
  text += refusal_warning(server);
  if (result.passed()) return text + "\nPASS: " + pass_text(result) + "\n";
  const std::string cost = link_cost(result);
  return text + "\nFAIL\n" + fault_lines(result) +
         (cost.empty() ? "" : "The link cost " + cost + ".\n");
}

nlohmann::json report_json(const SoakPlan& plan, const SoakResult& result) {
  return {{"passed", result.passed()},
          {"faults", result.faults},
          {"clients", result.clients_played},
          {"rtt_ms", cli::to_milliseconds(plan.link.rtt)},
          {"loss_percent", 100 * plan.link.loss},
          {"moves_simulated", result.server.moves_simulated},
          {"moves_exact", result.moves_exact},
          {"moves_filled", result.server.moves_filled},
          {"requests_sent", result.clients.requests_sent},
          {"requests_run", result.server.requests_run},
          {"requests_late", result.server.requests_late},
          {"requests_dropped", result.requests_dropped},
          {"corrections", result.clients.corrections},
          {"corrections_unexplained", result.clients.unexplained},
          {"unexplained", result.clients.unexplained},
          {"correction_m_max", result.correction_m_max},
          {"moves_replayed", result.clients.moves_replayed},
          {"shoves", result.shoves},
          {"effects_sent", result.server.effects_sent},
          {"effects_run", result.server.effects_run},
          {"effects_forced", result.server.effects_forced},
          {"effects_dropped", result.server.effects_dropped},
          {"effect_delay_ms_p50", result.effect_delay_ms_p50},
          {"entities_spawned", result.server.entities_spawned},
          {"hits_seen", result.hits.seen},
          {"hits_granted", result.hits.granted},
          {"hits_cancelled", result.hits.cancelled},
          {"diverged", result.diverged},
          {"dropped", result.dropped},
          {"mode_ticks", cli::mode_ticks_json(plan.game.rules, result.server.mode_ticks)},
          {"bytes_up_per_s", result.bytes_up_per_s},
          {"bytes_down_per_s", result.bytes_down_per_s},
          {"tick_ms_p50", result.tick_ms.percentile(0.5)},
          {"tick_ms_p99", result.tick_ms.percentile(0.99)},
          {"remote_error_m_p99", result.remote_error_m.percentile(0.99)},
          {"remote_delay_ms_p50", result.remote_delay_ms.percentile(0.5)},
          {"script_ticks", result.script_ticks},
          {"script_differed", result.script_differed},
          {"script_error_m_max", result.script_error_m_max},
          {"shots", result.shots.fired},
          {"shots_hit", result.shots.hit},
          {"shots_agreed", result.shots.agreed},
          {"events_due", result.shown_events.due},
          {"events_seen", result.shown_events.seen},
          {"contacts", result.server.contacts}};
}

std::string sweep_head() {
  return fmt::format(sweep_columns, "rtt ms", "loss %", "moves", "filled", "corrections", "up kB/s",
                     "down kB/s", "error cm", "verdict");
}

std::string sweep_row(const SoakPlan& plan, const SoakResult& result) {
  const std::string cost = link_cost(result);
  const auto tenths = [](double value) { return fmt::format("{:.1f}", value); };
  return fmt::format(sweep_columns, fmt::format("{:g}", cli::to_milliseconds(plan.link.rtt)),
                     fmt::format("{:g}", 100 * plan.link.loss), result.server.moves_simulated,
                     result.server.moves_filled, result.clients.corrections,
                     tenths(result.bytes_up_per_s / 1000), tenths(result.bytes_down_per_s / 1000),
                     tenths(100 * result.remote_error_m.percentile(0.99)),
                     (result.passed() ? "PASS" : "FAIL") +
                         (cost.empty() ? "" : ": the link cost " + cost)) +
         refusal_warning(result.server) + fault_lines(result);
}

}  // namespace surefoot::detail
