// The events that a client showed and did not cancel are exactly those that the server ran, for its
// character and for that character's entities.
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
    if (event.kind == ClientEvent::Kind::spawned) owners_[event.character] = &guest;
    const bool own_entity =
        event.kind == ClientEvent::Kind::entity && owner_of(event.character) == &guest;
    const bool shown = event.kind == ClientEvent::Kind::step || own_entity;
    if (!shown && event.kind != ClientEvent::Kind::cancelled) return;
    // The client is also told of a teleport that an edit made, which no move emitted.
    if (event.id == event::teleported) return;
    Tally& tally = tally_of(guest, event);
    ++(shown ? tally.shown : tally.cancelled);
    if (!shown || event.late) match().count(shown ? "an event shown late" : "an event cancelled");
    if (event.entity != EntityId{} && (!shown || event.late))
      match().count(shown ? "an entity's event shown late" : "an entity's event cancelled");
    if (tally.cancelled > tally.shown) {
      match().fail("only shown events are cancelled", guest, match().game().rules.name(event.id),
                   " on tick ", event.tick);
    }
  }

  void server_event(const Guest& guest, const ServerEvent& event) override {
    // A leaving client can end before it hears that the server has timed it out.
    if (event.kind == ServerEvent::Kind::left && event.text.ends_with("timed out"))
      timed_out_.insert(guest.index());
    if ((event.kind == ServerEvent::Kind::step && event.id != event::teleported) ||
        event.kind == ServerEvent::Kind::entity) {
      ++tally_of(guest, event).ran;
    }
  }

  void match_event(const ServerEvent& event) override {
    if (event.kind != ServerEvent::Kind::entity || event.client != ClientId{}) return;
    if (const Guest* const maker = owner_of(event.character)) {
      match().count("an event after a handover");
      ++tally_of(*maker, event).ran_unowned;
    }
  }

  void finish(const Guest& guest) override {
    if (guest.lost_contact() || timed_out_.contains(guest.index())) return;
    for (const auto& [key, tally] : tallies_[guest.index()]) {
      const auto& [character, tick, id, entity] = key;
      const int extra = tally.shown - tally.cancelled - tally.ran;
      // A client that left before it heard of a character never had it.
      if ((extra >= 0 && extra <= tally.ran_unowned) || owner_of(character) == nullptr) continue;
      match().fail(entity == EntityId{} ? "events agree" : "entities' events agree", guest,
                   match().game().rules.name(id), " of character ", character, ", entity ", entity,
                   " on tick ", tick, ": shown ", tally.shown, ", cancelled ", tally.cancelled,
                   ", run by the server ", tally.ran);
    }
  }

 private:
  struct Tally {
    int shown = 0, cancelled = 0, ran = 0;
    int ran_unowned = 0;  // once the entity was the server's; the client may not have seen these
  };

  // The payload is no part of an event's identity.
  template <class Event>
  Tally& tally_of(const Guest& guest, const Event& event) {
    return tallies_[guest.index()][{event.character, event.tick, event.id, event.entity}];
  }

  const Guest* owner_of(CharacterId character) const {
    const auto found = owners_.find(character);
    return found != owners_.end() ? found->second : nullptr;
  }

  std::map<std::size_t, std::map<std::tuple<CharacterId, Tick, EventId, EntityId>, Tally>> tallies_;
  std::set<std::size_t> timed_out_;
  std::map<CharacterId, const Guest*> owners_;  // of those whose clients have heard of them
};

}  // namespace

std::unique_ptr<Ledger> event_ledger(Match& match) { return std::make_unique<EventLedger>(match); }

}  // namespace surefoot::random_match
