#include "tools/testing/src/soak/hit_ledger.hpp"

#include <algorithm>

namespace surefoot::detail {

void HitLedger::observe_client(const Change& change) {
  if (change.kind != Change::Kind::moved) return;
  for (const AppliedEffect& hit : change.hits)
    shooters_[change.character].waiting.push_back({change.tick, hit});
}

void HitLedger::observe_server(const Change& change) {
  if (change.kind == Change::Kind::removed) shooters_[change.character].last_move = change.tick;
}

void HitLedger::server_event(const ServerEvent& event) {
  if (event.kind != ServerEvent::Kind::hit) return;
  std::vector<Predicted>& waiting = shooters_[event.character].waiting;
  const auto found = std::ranges::find_if(waiting, [&](const Predicted& predicted) {
    const AppliedEffect& hit = predicted.hit;
    return predicted.tick == event.tick && hit.entity == event.entity &&
           hit.victim == event.victim && hit.position == event.position &&
           hit.effect.kind == event.effect && hit.effect.payload == Payload(event.bytes);
  });
  if (found == waiting.end()) return;
  waiting.erase(found);
  ++granted_;
}

HitCounts HitLedger::counts() const {
  HitCounts counts{.seen = granted_, .granted = granted_};
  for (const auto& [character, shooter] : shooters_) {
    for (const Predicted& predicted : shooter.waiting)
      ++(shooter.last_move && predicted.tick > *shooter.last_move ? counts.cancelled : counts.seen);
  }
  return counts;
}

}  // namespace surefoot::detail
