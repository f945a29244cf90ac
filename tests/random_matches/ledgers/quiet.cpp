// In a quiet match, a character is predicted exactly until the server fills a tick or forces an
// effect: its state, its entities, and the hits that it makes.
#include <map>
#include <utility>
#include <vector>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

class QuietLedger : public Ledger {
 public:
  using Ledger::Ledger;

  void client_change(const Guest& /*guest*/, const Change& change) override {
    if (promised(change.character) && change.kind == Change::Kind::moved)
      characters_[change.character].predicted[change.tick] = result_of(change);
  }

  void server_change(const Guest& /*guest*/, const Change& change) override {
    if (!promised(change.character) || change.kind != Change::Kind::moved) return;
    Character& character = characters_[change.character];
    character.disturbed |= change.move->filled;
    character.ran.emplace_back(change.tick, result_of(change));
  }

  void server_event(const Guest& /*guest*/, const ServerEvent& event) override {
    if (event.kind == ServerEvent::Kind::effect && event.outcome == Outcome::late)
      characters_[event.character].disturbed = true;
  }

  // By now the tick's events have said whether it forced an effect.
  void server_ticked() override {
    for (auto& [id, character] : characters_) {
      for (const auto& [tick, ran] : std::exchange(character.ran, {})) {
        const auto predicted = character.predicted.extract(tick);
        if (character.disturbed) break;
        if (!ran.victims.empty()) match().count("a hit that was predicted exactly");
        if (!predicted || predicted.mapped() != ran)
          match().fail_match(exact, "character ", id, " differs on tick ", tick);
      }
    }
  }

  void client_event(const Guest& guest, const ClientEvent& event) override {
    if (event.kind == ClientEvent::Kind::corrected && promised(event.character))
      match().fail("no correction without cause", guest, "see tick ", event.tick);
  }

 private:
  static constexpr Name exact = "an undisturbed prediction is exact";

  struct MoveResult {
    State state;
    std::vector<std::byte> entities;
    std::vector<CharacterId> victims;
    bool operator==(const MoveResult&) const = default;
  };
  struct Character {
    bool disturbed = false;
    std::map<Tick, MoveResult> predicted;
    std::vector<std::pair<Tick, MoveResult>> ran;  // on this tick of the server's
  };

  static MoveResult result_of(const Change& change) {
    const Bytes entities = change.entities ? std::as_bytes(change.entities->all()) : Bytes();
    MoveResult result{*change.state, {entities.begin(), entities.end()}, {}};
    for (const AppliedEffect& hit : change.hits) result.victims.push_back(hit.victim);
    return result;
  }

  bool promised(CharacterId id) { return match().setup().quiet && !characters_[id].disturbed; }

  std::map<CharacterId, Character> characters_;
};

}  // namespace

std::unique_ptr<Ledger> quiet_ledger(Match& match) { return std::make_unique<QuietLedger>(match); }

}  // namespace surefoot::random_match
