// One client of a soak, and the ledgers by which it is judged.
#pragma once

#include <optional>
#include <string>

#include "tools/testing/src/soak/prediction_ledger.hpp"
#include "tools/testing/src/soak/request_tally.hpp"
#include "tools/testing/src/soak/script_check.hpp"
#include "tools/testing/src/soak/soak.hpp"

namespace surefoot::detail {

class SoakPlayer {
 public:
  SoakPlayer(int number, Time joined, const SoakPlan& plan, SoakResult& result)
      : number_(number), joined_(joined), plan_(plan), result_(result) {}

  /// Makes the pilot play on the seat's client, and counts what it asks for. Call it first.
  void play(Seat& seat, Pilot pilot);
  void observe_client(const Change& change);
  /// Takes the server's changes to this client's characters.
  void observe_server(const Change& change);
  void handle(const ClientEvent& event);
  void note_request_run() { requests_.note_run_on_server(); }
  /// Adds its counters and faults to the result.
  void judge();

  void leave();
  int number() const { return number_; }
  bool leaving() const { return leaving_; }
  bool disconnected() const { return disconnected_; }
  /// It ended the session itself, with no last move for the server to confirm.
  bool left_without_character() const {
    return leaving_ && !last_on_client_ && disconnect_reason_.empty();
  }
  Time joined() const { return joined_; }
  Seat& seat() const { return *seat_; }

 private:
  void fault(const std::string& text) const;
  void add_counters() const;
  /// How its state came to differ from the server's; empty if it never did without a cause.
  std::string divergence() const;
  void judge_script(const ScriptCheck& script) const;

  int number_;
  Time joined_;
  const SoakPlan& plan_;
  SoakResult& result_;
  Seat* seat_ = nullptr;
  PredictionLedger predictions_;
  RequestTally requests_;
  std::optional<ScriptCheck> script_;
  CharacterId scripted_character_{};
  bool leaving_ = false;
  bool disconnected_ = false;
  std::string disconnect_reason_;
  std::string first_unexplained_;
  std::optional<State> last_on_client_, last_on_server_;  // of the character that it left with
};

}  // namespace surefoot::detail
