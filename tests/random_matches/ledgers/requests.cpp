// Every accepted request gets exactly one outcome, the outcome is true, and none runs when stale.
#include <algorithm>
#include <map>
#include <optional>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

class RequestLedger : public Ledger {
 public:
  using Ledger::Ledger;

  void shot_made(const Guest& guest, std::size_t kind, std::uint32_t number) override {
    // A request is made on the client's clock, which is ahead of the server's. `Client::tick` shows
    // by how much, except while prediction is paused.
    const Time ahead = guest.setup().link.rtt + 500ms + match().server_frozen();
    const Tick latest = std::max(guest.client().tick(), match().tick() + match().ticks_in(ahead));
    Account& account = accounts_[guest.index()];
    account.shots[number] = {.made_by = latest + 2};
    account.open[kind] = number;
  }

  void server_change(const Guest& guest, const Change& change) override {
    if (change.kind != Change::Kind::moved) return;
    for (std::size_t i = 0; i < change.move->requests.size(); ++i)
      note_run(guest, change.move->requests[i], change.tick, change.result->granted[i]);
  }

  void client_event(const Guest& guest, const ClientEvent& event) override {
    if (event.kind != ClientEvent::Kind::outcome) return;
    Account& account = accounts_[guest.index()];
    ++account.outcomes;
    match().count(name_of(event.outcome));
    const auto kind = match().game().shot_index(event.request);
    if (!kind) {
      account.prone_told += granted(event.outcome) ? 1 : 0;
    } else if (const auto open = account.open.extract(*kind)) {
      Shot& shot = account.shots[open.mapped()];
      shot.outcome = event.outcome;
      shot.told_tick = event.tick;
    } else {
      match().fail(one_outcome, guest, "an extra outcome for tick ", event.tick, ": ",
                   name_of(event.outcome));
    }
  }

  void finish(const Guest& guest) override {
    const Account& account = accounts_[guest.index()];
    for (const auto& [number, shot] : account.shots) judge(guest, number, shot);
    if (const std::uint64_t sent = guest.player().stats().requests_sent; sent != account.outcomes) {
      match().fail(one_outcome, guest, "requests_sent is ", sent, ", but there were ",
                   account.outcomes, " outcomes");
    }
    if (!guest.lost_contact() && account.prone_told != account.prone_granted) {
      match().fail(truthful, guest, "prone was granted ", account.prone_granted,
                   " times, and reported as granted ", account.prone_told, " times");
    }
  }

 private:
  static constexpr Name one_outcome = "one outcome for each request";
  static constexpr Name truthful = "outcomes are true";

  struct Shot {
    Tick made_by = 0;  // the latest tick that it can have been made on
    std::optional<Tick> ran_on = {};
    bool granted = false, expired = false;
    std::optional<Outcome> outcome = {};
    Tick told_tick = 0;
  };
  struct Account {
    std::map<std::uint32_t, Shot> shots;        // by number
    std::map<std::size_t, std::uint32_t> open;  // the number, by kind
    std::uint64_t outcomes = 0;
    int prone_granted = 0, prone_told = 0;
  };

  static bool granted(Outcome outcome) {
    return outcome == Outcome::applied || outcome == Outcome::late;
  }

  static Name name_of(Outcome outcome) {
    constexpr std::array names = {"applied", "late", "expired", "refused", "dropped", "unknown"};
    return names.at(static_cast<std::size_t>(outcome));
  }

  void note_run(const Guest& guest, const Request& request, Tick tick, bool was_granted) {
    Account& account = accounts_[guest.index()];
    if (request.kind == request::prone) {
      account.prone_granted += was_granted ? 1 : 0;
      return;
    }
    const auto number = from_bytes<std::uint32_t>(request.payload.bytes());
    const auto found = account.shots.find(number);
    if (found == account.shots.end() || found->second.ran_on) {
      return match().fail("a request runs at most once", guest, "request ", number, " ran on tick ",
                          tick, ", again or without having been made");
    }
    Shot& shot = found->second;
    shot.ran_on = tick;
    shot.granted = was_granted;
    shot.expired = request.expired;
    if (was_granted && tick - shot.made_by > match().ticks_in(1s)) {
      match().fail("no request runs over a second late", guest, "request ", number,
                   ", made by tick ", shot.made_by, ", was granted on tick ", tick);
    }
  }

  static bool is_true(const Guest& guest, const Shot& shot, Outcome outcome) {
    switch (outcome) {
      case Outcome::applied:
        return shot.granted && shot.ran_on == shot.told_tick;
      case Outcome::late:
        return shot.granted && shot.ran_on > shot.told_tick;
      case Outcome::expired:
        return !shot.ran_on || (shot.expired && !shot.granted);
      case Outcome::refused:
        return shot.ran_on && !shot.granted && !shot.expired;
      case Outcome::dropped:
        return !shot.ran_on;
      case Outcome::unknown:
        return guest.lost_contact();
    }
    return false;
  }

  void judge(const Guest& guest, std::uint32_t number, const Shot& shot) {
    if (shot.outcome && is_true(guest, shot, *shot.outcome)) return;
    const std::string fate =
        shot.ran_on ? text(shot.granted ? "granted" : "refused", " it on tick ", *shot.ran_on)
                    : "never ran it";
    if (!shot.outcome)
      return match().fail(one_outcome, guest, "request ", number, " got none; the server ", fate);
    match().fail(truthful, guest, "request ", number, " of tick ", shot.told_tick, " was reported ",
                 name_of(*shot.outcome), ", but the server ", fate);
  }

  std::map<std::size_t, Account> accounts_;  // by guest
};

}  // namespace

std::unique_ptr<Ledger> request_ledger(Match& match) {
  return std::make_unique<RequestLedger>(match);
}

}  // namespace surefoot::random_match
