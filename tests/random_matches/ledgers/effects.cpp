// Each effect runs once, in order and by its deadline, or is reported dropped. On a good link none
// is forced, and only a forced one may be blamed for a correction.
#include <deque>
#include <map>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

class EffectsLedger : public Ledger {
 public:
  using Ledger::Ledger;

  void affected(const Guest& /*guest*/, CharacterId id, When when) override {
    Character& character = characters_[id];
    character.waiting.push_back({match().now()});
    if (when == When::now) character.hurry();
  }

  void server_change(const Guest& guest, const Change& change) override {
    check(guest, match().effects().server_change(change));
    // A teleport makes a change of class at once.
    if (change.kind == Change::Kind::edited ||
        (change.kind == Change::Kind::moved && change.move->filled))
      characters_[change.character].hurry();
  }

  // A hit's victim may be gone, and its event then names no guest.
  void match_event(const ServerEvent& event) override {
    if (const std::string fault = match().effects().server_event(event); !fault.empty())
      match().fail_match(once, fault);
  }

  void server_event(const Guest& guest, const ServerEvent& event) override {
    if (match().effects().is_lost_hit(event)) return;
    if (event.kind == ServerEvent::Kind::delaying && has_time() && guest.calm_since({}))
      match().fail("an honest client is not reported", guest, "it is said to delay effects");
    Character& character = characters_[event.character];
    if (event.kind != ServerEvent::Kind::effect || character.waiting.empty()) return;
    const Waiting effect = character.waiting.front();
    character.waiting.pop_front();
    const bool forced = event.outcome == Outcome::late;
    character.forced |= forced;
    if (forced) match().count("an effect was forced");
    if (event.outcome == Outcome::dropped) return match().count("an effect was dropped");
    if (effect.hurried || !has_time() || !guest.calm_since(effect.since)) return;
    match().count("an effect on a good link");
    if (forced)
      match().fail("a good link forces no effect", guest, "one ran unclaimed on tick ", event.tick);
  }

  void client_event(const Guest& guest, const ClientEvent& event) override {
    if (event.kind != ClientEvent::Kind::corrected || !event.causes.effect) return;
    match().count("a correction for an effect");
    if (!characters_[event.character].forced)
      match().fail("only a forced effect costs a correction", guest, "see tick ", event.tick);
  }

  void finish(const Guest& guest) override { check(guest, match().effects().unreported()); }

 private:
  static constexpr Name once = "effects run once, in order and in time";

  struct Waiting {
    Time since{};
    bool hurried = false;  // the server had a reason not to wait for its claim
  };

  struct Character {
    std::deque<Waiting> waiting;
    bool forced = false;

    void hurry() {
      for (Waiting& each : waiting) each.hurried = true;
    }
  };

  /// The limit leaves an honest client time for its claim.
  bool has_time() const {
    return match().setup().config.effect_limit >= 250ms && match().server_frozen() == Time{};
  }

  void check(const Guest& guest, const std::string& fault) {
    if (!fault.empty()) match().fail(once, guest, fault);
  }

  std::map<CharacterId, Character> characters_;
};

}  // namespace

std::unique_ptr<Ledger> effect_ledger(Match& match) {
  return std::make_unique<EffectsLedger>(match);
}

}  // namespace surefoot::random_match
