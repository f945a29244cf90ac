// Others' events come once and in order, and server fields are fresh, and private unless shown.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "tests/random_matches/match.hpp"
#include "tools/testing/src/rig/shown_ledger.hpp"

namespace surefoot::random_match {
namespace {

class ShownEventLedger : public Ledger {
 public:
  using Ledger::Ledger;

  void server_event(const Guest& guest, const ServerEvent& event) override {
    // With no acknowledgements the server keeps sending the oldest, and the rest wait.
    if (event.kind == ServerEvent::Kind::interrupted)
      heard_again_[guest.index()] = match().tick() + 1'000'000;
    if (event.kind == ServerEvent::Kind::resumed) heard_again_[guest.index()] = match().tick();
    if (event.kind == ServerEvent::Kind::left) note_if_just_heard(guest);
    events_.server_event(match().server(), event);
  }
  void removed(EntityId id) override { level_changed_ |= id == EntityId{}; }
  void hid(const Guest& guest, CharacterId character, bool hidden, bool /*unseen*/) override {
    events_.hid(guest.index(), character, hidden);
  }
  void client_event(const Guest& guest, const ClientEvent& event) override {
    if (event.kind == ClientEvent::Kind::shown)
      match().count(event.late ? "another's event came late" : "another's event came in time");
    if (event.kind == ClientEvent::Kind::shown && event.late)
      last_late_[guest.index()] = match().tick();
    if (event.kind == ClientEvent::Kind::interrupted) silent_.insert(guest.index());
    if (event.kind == ClientEvent::Kind::resumed) silent_.erase(guest.index());
    if (event.kind == ClientEvent::Kind::disconnected) {
      note_if_just_heard(guest);
      if (silent_.contains(guest.index())) catching_up_.insert(guest.index());
      const auto late = last_late_.find(guest.index());
      if (late != last_late_.end() && match().tick() - late->second < match().ticks_in(500ms))
        catching_up_.insert(guest.index());
    }
    if (const std::string fault = events_.client_event(guest.index(), event); !fault.empty())
      match().fail("shown events are true", guest, fault);
  }
  void finish(const Guest& guest) override {
    const detail::ShownCounts counts = events_.finish(guest.index());
    // A level change drops those that are on their way, and a backlog takes several snapshots.
    if (!level_changed_ && !catching_up_.contains(guest.index()) && counts.seen != counts.due)
      match().fail("shown events arrive", guest, "it saw ", counts.seen, " of ", counts.due);
  }

 private:
  void note_if_just_heard(const Guest& guest) {
    const auto heard = heard_again_.find(guest.index());
    if (heard != heard_again_.end() && match().tick() - heard->second < match().ticks_in(1s))
      catching_up_.insert(guest.index());
  }

  detail::ShownLedger events_;
  bool level_changed_ = false;
  std::map<std::size_t, Tick> last_late_;    // by guest
  std::map<std::size_t, Tick> heard_again_;  // far ahead while its uplink is out
  std::set<std::size_t> silent_;             // the guests whose downlink is out
  std::set<std::size_t> catching_up_;        // the guests that still were when they went
};

/// After every tick, it sets each character's two server fields to that tick.
class ServerFieldLedger : public Ledger {
 public:
  using Ledger::Ledger;

  void server_change(const Guest&, const Change& change) override {
    if (change.kind == Change::Kind::spawned) written_[change.character] = {match().tick() + 1};
  }
  void server_ticked() override {
    ServerValues values;
    values.set(match().game().shown_tick, match().tick());
    values.set(match().game().private_tick, match().tick());
    for (auto& [character, written] : written_) {
      if (match().server().set(character, values)) written.last = match().tick();
    }
  }
  void client_event(const Guest& guest, const ClientEvent& event) override {
    // It names the tick of a snapshot, which held what was set after the tick before.
    if (event.kind != ClientEvent::Kind::entered || guest.client().character() == CharacterId{})
      return;
    Written& own = written_[guest.client().character()];
    if (event.tick <= own.first || event.tick > own.last) return;
    own.heard = std::max(own.heard, event.tick - 1);
    match().count("a server field was due");
    check_own(guest);
  }
  void frame(const Guest& guest) override {
    check_own(guest);
    if (++frames_ % 16 != 0) return;
    for (const Pose& pose : std::span(poses_).first(guest.client().poses(poses_))) {
      if (pose.character == guest.client().character()) continue;
      if (pose.values.get(match().game().private_tick) != 0 ||
          pose.values.get(match().game().shown_tick) > written_[pose.character].last) {
        match().fail("others get only the shown server fields", guest, "of ", pose.character);
      }
    }
  }

 private:
  struct Written {
    Tick first = 0;
    Tick last = 0;
    Tick heard = 0;  // the least that its owner may have now
  };

  void check_own(const Guest& guest) {
    ServerValues values;
    if (!guest.client().values(values)) return;
    Written& own = written_[guest.client().character()];
    const Tick tick = values.get(match().game().private_tick);
    if (tick < own.heard || tick > own.last || tick != values.get(match().game().shown_tick)) {
      match().fail("server fields are fresh", guest, "it has ", tick, ", not from ", own.heard,
                   " to ", own.last);
    }
    own.heard = tick;
  }

  std::map<CharacterId, Written> written_;
  std::array<Pose, 8> poses_;
  int frames_ = 0;
};

}  // namespace

std::unique_ptr<Ledger> shown_event_ledger(Match& match) {
  return std::make_unique<ShownEventLedger>(match);
}

std::unique_ptr<Ledger> server_field_ledger(Match& match) {
  return std::make_unique<ServerFieldLedger>(match);
}

}  // namespace surefoot::random_match
