// The server acts on no input that the player did not give, and on no button that a hook ignored.
#include <array>
#include <map>
#include <vector>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

class InputLedger : public Ledger {
 public:
  using Ledger::Ledger;

  // Finds the tick on which each press went into a move.
  void client_change(const Guest& guest, const Change& change) override {
    if (change.kind != Change::Kind::moved || change.move->filled) return;
    for (std::size_t i = 0; i < button_count; ++i) {
      Button& button = characters_[change.character].buttons[i];
      const bool down = held(change.move->input, match().game().buttons[i]);
      if (down && !button.down) button.pressed_on.push_back(change.tick);
      button.down = down;
      if (static_cast<int>(button.pressed_on.size()) > guest.presses(i))
        match().fail(no_invented_press, guest, "the client pressed button ", i, " on tick ",
                     change.tick);
    }
  }

  void server_change(const Guest& guest, const Change& change) override {
    if (change.kind == Change::Kind::removed) return;
    Character& character = characters_[change.character];
    if (change.kind == Change::Kind::moved) {
      for (const StepEvent& event : events_of(change)) {
        if (event.id == match().game().pressed)
          check_press(guest, change, character, from_bytes<Flag>(event.payload.bytes()));
      }
      character.filled_in_a_row = change.move->filled ? character.filled_in_a_row + 1 : 0;
      if (change.move->filled) check_filler(guest, change, character);
      if (change.state->get(match().game().stunned)) check_stunned(guest, change, character);
      character.input = change.move->input;
    }
    character.wished_to_crouch = change.state->get(field::crouch_wish);
  }

 private:
  static constexpr Name no_invented_press = "no press is invented";
  static constexpr std::size_t button_count = 3;

  struct Button {
    bool down = false;
    std::vector<Tick> pressed_on;
    std::size_t used = 0;  // presses that the server has acted on or passed
  };
  struct Character {
    std::array<Button, button_count> buttons;
    Input input;  // of the server's last move
    Tick filled_in_a_row = 0;
    bool wished_to_crouch = false;
  };

  static std::span<const StepEvent> events_of(const Change& change) {
    return std::span(change.result->events).first(change.result->event_count);
  }

  // A press that fell in a gap may act after it, but each acts once at most.
  void check_press(const Guest& guest, const Change& change, Character& character, Flag flag) {
    std::size_t index = 0;
    while (match().game().buttons.at(index) != flag) ++index;
    Button& button = character.buttons[index];
    const std::size_t before = button.used;
    while (button.used < button.pressed_on.size() && button.pressed_on[button.used] <= change.tick)
      ++button.used;
    if (button.used > before && !change.move->filled) return;
    match().fail(no_invented_press, guest, "the server saw a press of ",
                 match().game().rules.name(flag), " on tick ", change.tick);
  }

  void check_filler(const Guest& guest, const Change& change, const Character& character) {
    const Input& input = change.move->input;
    for (const auto axis : match().game().axes) {
      if (input.get(axis) != character.input.get(axis))
        match().fail("fillers keep plain inputs", guest, "an axis changed on tick ", change.tick);
    }
    if (character.filled_in_a_row <= match().ticks_in(250ms) + 1) return;
    match().count("a filler let go");
    if (input.get(match().game().throttle) != 0 || input.get(field::forward) != 0)
      match().fail("fillers let go", guest, "throttle or stick is held on tick ", change.tick);
  }

  void check_stunned(const Guest& guest, const Change& change, const Character& character) {
    constexpr Name rule = "an ignored button does nothing";
    for (const StepEvent& event : events_of(change)) {
      if (event.id == event::jumped) match().fail(rule, guest, "it jumped on tick ", change.tick);
      if (event.id == match().game().pressed) match().count("a press while stunned");
    }
    if (change.state->get(field::crouch_wish) && !character.wished_to_crouch)
      match().fail(rule, guest, "it crouched on tick ", change.tick);
    // Guests ask for prone only by holding crouch.
    for (std::size_t i = 0; i < change.move->requests.size(); ++i) {
      if (change.move->requests[i].kind == request::prone && change.result->granted[i])
        match().fail(rule, guest, "it went prone on tick ", change.tick);
    }
  }

  std::map<CharacterId, Character> characters_;
};

}  // namespace

std::unique_ptr<Ledger> input_ledger(Match& match) { return std::make_unique<InputLedger>(match); }

}  // namespace surefoot::random_match
