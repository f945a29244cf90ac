// Every correction has a cause, and a link whose gaps stay under the wait limit changes nothing.
#include <map>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

class PredictionLedger : public Ledger {
 public:
  using Ledger::Ledger;

  void client_event(const Guest& guest, const ClientEvent& event) override {
    if (event.kind == ClientEvent::Kind::despawned && event.finished) {
      const State& last = characters_[event.character].last;
      if (const std::string fields = differences(match().game().rules, event.state, last);
          !fields.empty())
        match().fail("a leaving client ends as the server does", guest, fields);
    }
    if (event.kind == ClientEvent::Kind::self_check) match().fail(self_check, guest, event.text);
    if (event.kind != ClientEvent::Kind::corrected) return;
    const Causes& causes = event.causes;
    const Character& character = characters_[event.character];
    if (causes.late_change) match().count("a correction for a late change");
    if (!causes.explained()) {
      match().fail("every correction is explained", guest, "the one for tick ", event.tick);
    } else if ((causes.edit && !character.edited) || (causes.filled && !character.filled)) {
      match().fail("causes are true", guest, "the correction for tick ", event.tick, " blames ",
                   causes.edit && !character.edited ? "an edit" : "a fill", ", but there was none");
    }
  }

  void server_event(const Guest& guest, const ServerEvent& event) override {
    if (event.kind == ServerEvent::Kind::self_check) match().fail(self_check, guest, event.text);
  }

  void client_change(const Guest& /*guest*/, const Change& change) override {
    if (change.kind == Change::Kind::moved && !change.move->filled)
      characters_[change.character].inputs[change.tick] = change.move->input;
  }

  void server_change(const Guest& guest, const Change& change) override {
    Character& character = characters_[change.character];
    if (change.kind == Change::Kind::edited) character.edited = true;
    if (change.kind == Change::Kind::removed) character.last = *change.state;
    if (change.kind != Change::Kind::moved) return;
    // A frozen server hears nothing, which can make a gap of any length.
    const bool promised = guest.gentle() && match().server_frozen() == Time{};
    if (promised) match().count("a move on a link with short gaps");
    if (change.move->filled) {
      character.filled = true;
      if (promised)
        match().fail("no gap under the wait limit fills", guest, "tick ", change.tick,
                     " was filled");
    } else if (const auto made = character.inputs.extract(change.tick);
               !made || made.mapped() != change.move->input) {
      match().fail("the server runs the client's moves", guest, "not on tick ", change.tick);
    }
  }

 private:
  static constexpr Name self_check = "the self-check passes";

  struct Character {
    std::map<Tick, Input> inputs;  // made, and not yet run
    bool edited = false, filled = false;
    State last;
  };

  std::map<CharacterId, Character> characters_;
};

}  // namespace

std::unique_ptr<Ledger> prediction_ledger(Match& match) {
  return std::make_unique<PredictionLedger>(match);
}

}  // namespace surefoot::random_match
