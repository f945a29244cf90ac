#include "tools/testing/src/rig/shown_ledger.hpp"

#include <algorithm>

#include "shared/src/core/rule_tables.hpp"

namespace surefoot::detail {

bool ShownLedger::holds(const std::vector<Span>& spans, std::int64_t value) {
  return std::ranges::any_of(spans,
                             [&](Span span) { return value >= span.begin && value < span.end; });
}

void ShownLedger::server_event(const Server& server, const ServerEvent& event) {
  if (event.kind != ServerEvent::Kind::step) return;
  const World world = server.world();
  if (!RuleTables::of(*world.rules).is_shown(event.id)) return;
  tick_rate_ = world.tick_rate;
  emitted_[event.character].push_back({event.tick, server.tick(), {event.id, event.bytes}});
}

void ShownLedger::hid(std::size_t viewer, CharacterId character, bool hidden) {
  std::vector<Span>& spans = viewers_[viewer][character].hidden;
  const std::int64_t next = std::ssize(emitted_[character]);
  if (hidden == holds(spans, next)) return;
  if (hidden) {
    spans.push_back({next});
  } else {
    spans.back().end = next;
  }
}

std::string ShownLedger::client_event(std::size_t viewer, const ClientEvent& event) {
  using Kind = ClientEvent::Kind;
  if (event.kind != Kind::entered && event.kind != Kind::left && event.kind != Kind::shown)
    return {};
  Watched& watched = viewers_[viewer][event.character];
  if (event.kind == Kind::entered) watched.in_view.push_back({event.tick});
  if (event.kind == Kind::left && !watched.in_view.empty()) watched.in_view.back().end = event.tick;
  if (event.kind != Kind::shown) return {};
  const std::string fault = deliver(watched, event);
  if (fault.empty()) return {};
  return "was shown an event of character " +
         std::to_string(static_cast<std::uint32_t>(event.character)) + " on tick " +
         std::to_string(event.tick) + " " + fault;
}

std::string ShownLedger::deliver(Watched& watched, const ClientEvent& event) {
  const std::vector<Emitted>& emitted = emitted_[event.character];
  const std::int64_t next = watched.delivered.empty() ? 0 : watched.delivered.back().end;
  std::int64_t earlier = -1;
  for (auto at = std::ranges::lower_bound(emitted, event.tick, {}, &Emitted::tick);
       at != emitted.end() && at->tick == event.tick; ++at) {
    if (at->event.id != event.id || at->event.payload != Payload(event.bytes)) continue;
    const std::int64_t index = at - emitted.begin();
    if (index < next) {
      earlier = index;
      continue;
    }
    if (index > next || watched.delivered.empty()) watched.delivered.push_back({index});
    watched.delivered.back().end = index + 1;
    return holds(watched.hidden, index) ? "although it was hidden" : "";
  }
  if (earlier < 0) return "that never happened";
  if (!holds(watched.delivered, earlier)) return "out of order";
  watched.repeated.push_back(earlier);
  return "twice";
}

ShownCounts ShownLedger::finish(std::size_t viewer) {
  ShownCounts counts;
  for (auto& [character, watched] : viewers_[viewer]) {
    for (Span& span : watched.in_view) span.end -= tick_rate_;
    std::int64_t index = 0;
    for (const Emitted& emitted : emitted_[character]) {
      const bool delivered = holds(watched.delivered, index);
      const bool in_view = holds(watched.in_view, emitted.server_tick);
      if (delivered || (in_view && !holds(watched.hidden, index))) ++counts.due;
      if (delivered && std::ranges::count(watched.repeated, index) == 0) ++counts.seen;
      ++index;
    }
  }
  viewers_.erase(viewer);
  return counts;
}

}  // namespace surefoot::detail
