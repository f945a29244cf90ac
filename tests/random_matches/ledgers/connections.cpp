// Every connection ends once, for a good reason, and nothing follows its end.
#include <set>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

class ConnectionLedger : public Ledger {
 public:
  using Ledger::Ledger;

  void client_event(const Guest& guest, const ClientEvent& event) override {
    if (ended_.contains(guest.index()))
      match().fail(ends_once, guest, "an event of kind ", event.kind, " followed `disconnected`");
    if (event.kind == ClientEvent::Kind::level) match().count("a level was loaded");
    if (event.kind != ClientEvent::Kind::disconnected) return;
    ended_.insert(guest.index());
    if (event.text.find("level") != Name::npos) {
      match().fail("a join survives a level change", guest, event.text);
    } else if (guest.lost_contact()) {
      match().count("contact was lost");
      if (guest.gentle() && match().server_frozen() < 1s)
        match().fail("a good link keeps its connection", guest, event.text);
    }
  }

  void finish(const Guest& guest) override {
    if (!ended_.contains(guest.index())) match().fail(ends_once, guest, "it never ended");
    const std::uint64_t malformed =
        guest.player().stats().malformed + match().server().stats().malformed;
    if (malformed > 0)
      match().fail("honest packets are well formed", guest, "it or the server dropped ", malformed);
  }

 private:
  static constexpr Name ends_once = "a connection ends once";

  std::set<std::size_t> ended_;
};

}  // namespace

std::unique_ptr<Ledger> connection_ledger(Match& match) {
  return std::make_unique<ConnectionLedger>(match);
}

}  // namespace surefoot::random_match
