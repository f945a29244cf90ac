// Both ends rewind alike, unless the client was told otherwise, and nobody hidden can be hit.
#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

class RewindLedger : public Ledger {
 public:
  using Ledger::Ledger;

  void hid(const Guest& guest, CharacterId character, bool hidden, bool unseen) override {
    if (!hidden) {
      hidden_since_.erase({guest.index(), character});
    } else {
      hidden_since_.try_emplace({guest.index(), character},
                                unseen ? std::numeric_limits<Tick>::min() : match().tick());
    }
  }

  void client_event(const Guest& guest, const ClientEvent& event) override {
    if (event.kind != ClientEvent::Kind::step || event.id != match().game().fired || event.late)
      return;
    if (!guest.client().can_rewind(event.view))
      return match().count("a rewind that the client cannot know");
    on_client_[{event.character, event.tick}] = targets(guest.client().rewind(event.view, poses_));
  }

  void client_change(const Guest& /*guest*/, const Change& change) override {
    if (change.kind == Change::Kind::moved)
      ferry_on_client_[{change.character, change.tick}] = ferry_start(change);
  }

  void server_change(const Guest& /*guest*/, const Change& change) override {
    if (change.kind != Change::Kind::moved) return;
    if (change.move->filled) on_client_.erase({change.character, change.tick});
    const auto known = ferry_on_client_.extract({change.character, change.tick});
    if (known && known.mapped() != ferry_start(change)) outdated_.insert(known.key());
  }

  void server_event(const Guest& guest, const ServerEvent& event) override {
    if (event.kind != ServerEvent::Kind::step || event.id != match().game().fired) return;
    const Targets on_server = targets(match().server().rewind(event.view, poses_));
    check_hidden(guest, event.tick, on_server);
    const auto seen = on_client_.find({event.character, event.tick});
    if (seen == on_client_.end()) return;
    if (!on_server.empty()) match().count("a rewind compared");
    if (seen->second == on_server) return;
    match().fail(outdated_.contains(seen->first) ? "rewinds agree across a late world change"
                                                 : "rewinds agree",
                 guest, "on tick ", event.tick, " the client had", list(seen->second),
                 ", and the server", list(on_server));
  }

 private:
  using MoveId = std::pair<CharacterId, Tick>;
  struct Target {
    CharacterId character;
    Vec3 feet;
    float height;
    bool operator==(const Target&) const = default;
  };
  using Targets = std::vector<Target>;

  std::int64_t ferry_start(const Change& change) const {
    return change.world.state->get(match().game().ferry_start);
  }

  Targets targets(std::size_t count) const {
    Targets found;
    for (const Pose& pose : std::span(poses_).first(count))
      found.push_back({pose.character, pose.capsule.feet, pose.capsule.height});
    std::ranges::sort(found, {}, &Target::character);
    return found;
  }

  static std::string list(const Targets& found) {
    std::string all;
    for (const auto& [character, feet, height] : found)
      all += text(" ", character, " at (", feet.x, ", ", feet.y, ", ", feet.z, ")");
    return all.empty() ? " nobody" : all;
  }

  // One that was hidden a moment ago is still on the shooter's screen, and may fairly be hit.
  void check_hidden(const Guest& guest, Tick tick, const Targets& on_server) {
    const Tick long_ago = tick - match().ticks_in(match().setup().config.rewind_limit + 1s);
    for (const auto& [who, since] : hidden_since_) {
      if (who.first != guest.index() || since > long_ago) continue;
      match().count("a shot while someone was hidden");
      if (std::ranges::find(on_server, who.second, &Target::character) == on_server.end()) continue;
      match().fail("nobody hidden is hit", guest, "its shot on tick ", tick,
                   " could hit character ", who.second);
    }
  }

  std::map<std::pair<std::size_t, CharacterId>, Tick> hidden_since_;  // by guest and character
  std::map<MoveId, Targets> on_client_;
  std::map<MoveId, std::int64_t> ferry_on_client_;
  std::set<MoveId> outdated_;  // made before the client had heard of the ferry's last change
  std::array<Pose, 8> poses_;
};

}  // namespace

std::unique_ptr<Ledger> rewind_ledger(Match& match) {
  return std::make_unique<RewindLedger>(match);
}

}  // namespace surefoot::random_match
