// The events that a client showed and did not cancel are exactly those that the server ran.
#include <map>
#include <set>
#include <tuple>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

class EventLedger : public Ledger {
 public:
  using Ledger::Ledger;

  void client_event(const Guest& guest, const ClientEvent& event) override {
    if (event.kind == ClientEvent::Kind::spawned) possessed_.insert(event.character);
    const bool shown = event.kind == ClientEvent::Kind::step;
    if (!shown && event.kind != ClientEvent::Kind::cancelled) return;
    // The client is also told of a teleport that an edit made, which no move emitted.
    if (event.id == event::teleported) return;
    Tally& tally = tally_of(guest, event.character, event.tick, event.id);
    ++(shown ? tally.shown : tally.cancelled);
    if (!shown || event.late) match().count(shown ? "an event shown late" : "an event cancelled");
    if (tally.cancelled > tally.shown) {
      match().fail("only shown events are cancelled", guest, match().game().rules.name(event.id),
                   " on tick ", event.tick);
    }
  }

  void server_event(const Guest& guest, const ServerEvent& event) override {
    // A leaving client can end before it hears that the server has timed it out.
    if (event.kind == ServerEvent::Kind::left && event.text.ends_with("timed out"))
      timed_out_.insert(guest.index());
    if (event.kind == ServerEvent::Kind::step && event.id != event::teleported)
      ++tally_of(guest, event.character, event.tick, event.id).ran;
  }

  void finish(const Guest& guest) override {
    if (guest.lost_contact() || timed_out_.contains(guest.index())) return;
    for (const auto& [key, tally] : tallies_[guest.index()]) {
      const auto& [character, tick, id] = key;
      // A client that left before it heard of a character never had it.
      if (tally.shown - tally.cancelled == tally.ran || !possessed_.contains(character)) continue;
      match().fail("events agree", guest, match().game().rules.name(id), " of character ",
                   character, " on tick ", tick, ": shown ", tally.shown, ", cancelled ",
                   tally.cancelled, ", run by the server ", tally.ran);
    }
  }

 private:
  struct Tally {
    int shown = 0, cancelled = 0, ran = 0;
  };

  // The payload is no part of an event's identity.
  Tally& tally_of(const Guest& guest, CharacterId character, Tick tick, EventId id) {
    return tallies_[guest.index()][{character, tick, id}];
  }

  std::map<std::size_t, std::map<std::tuple<CharacterId, Tick, EventId>, Tally>> tallies_;
  std::set<std::size_t> timed_out_;
  std::set<CharacterId> possessed_;
};

}  // namespace

std::unique_ptr<Ledger> event_ledger(Match& match) { return std::make_unique<EventLedger>(match); }

}  // namespace surefoot::random_match
