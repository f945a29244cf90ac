// A ledger watches a match through the public API alone, and checks one group of promises.
#pragma once

#include <memory>
#include <vector>

#include "tests/random_matches/guest.hpp"

namespace surefoot::random_match {

class Match;

/// Override what the ledger needs, and report with `Match::fail`. The two `change` functions are
/// called from a session's observer, so they must not call into that session.
class Ledger {
 public:
  explicit Ledger(Match& match) : match_(match) {}
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
  virtual ~Ledger() = default;

  virtual void client_event(const Guest&, const ClientEvent&) {}
  virtual void client_change(const Guest&, const Change&) {}
  virtual void server_event(const Guest&, const ServerEvent&) {}
  /// Every event of the server's, whether or not it concerns a guest.
  virtual void match_event(const ServerEvent&) {}
  virtual void server_change(const Guest&, const Change&) {}
  /// The client accepted a request of `TestGame::shots[kind]`, or its pilot made one.
  virtual void shot_made(const Guest&, std::size_t /*kind*/, std::uint32_t /*number*/) {}
  /// The game hid a character from the guest, or showed it again. `unseen` says that it cannot have
  /// been sent to the guest before.
  virtual void hid(const Guest&, CharacterId, bool /*hidden*/, bool /*unseen*/) {}
  /// The server accepted an effect or a change of class for the guest's character.
  virtual void affected(const Guest&, CharacterId, When) {}
  /// The game removed an entity; or with zero, all of them, by changing the level.
  virtual void removed(EntityId) {}
  /// Before each of the guest's frames.
  virtual void frame(const Guest&) {}
  virtual void server_ticked() {}
  /// For each guest, once all have gone.
  virtual void finish(const Guest&) {}

 protected:
  Match& match() const { return match_; }

 private:
  Match& match_;
};

// They are in ledgers/. A new one goes here and into `all_ledgers`.
std::unique_ptr<Ledger> request_ledger(Match& match);
std::unique_ptr<Ledger> event_ledger(Match& match);
std::unique_ptr<Ledger> input_ledger(Match& match);
std::unique_ptr<Ledger> prediction_ledger(Match& match);
std::unique_ptr<Ledger> spawn_ledger(Match& match);
std::unique_ptr<Ledger> pose_ledger(Match& match);
std::unique_ptr<Ledger> rewind_ledger(Match& match);
std::unique_ptr<Ledger> effect_ledger(Match& match);
std::unique_ptr<Ledger> connection_ledger(Match& match);
std::unique_ptr<Ledger> shown_event_ledger(Match& match);
std::unique_ptr<Ledger> server_field_ledger(Match& match);
std::unique_ptr<Ledger> entity_ledger(Match& match);
std::unique_ptr<Ledger> shown_entity_ledger(Match& match);
std::unique_ptr<Ledger> quiet_ledger(Match& match);

inline std::vector<std::unique_ptr<Ledger>> all_ledgers(Match& match) {
  std::vector<std::unique_ptr<Ledger>> ledgers;
  for (const auto make :
       {request_ledger, event_ledger, input_ledger, prediction_ledger, spawn_ledger, pose_ledger,
        rewind_ledger, effect_ledger, connection_ledger, shown_event_ledger, server_field_ledger,
        entity_ledger, shown_entity_ledger, quiet_ledger}) {
    ledgers.push_back(make(match));
  }
  return ledgers;
}

}  // namespace surefoot::random_match
