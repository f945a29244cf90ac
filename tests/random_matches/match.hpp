// One seeded match on the rig: guests play, actions happen, and ledgers check what both ends say.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>

#include "tests/random_matches/ledger.hpp"
#include "tests/random_matches/setup.hpp"
#include "tests/random_matches/text.hpp"
#include "tools/testing/src/rig/effect_ledger.hpp"

namespace surefoot::random_match {

struct Report {
  /// The first breach of each rule, by the rule's name, with the match's story up to then.
  struct Breach {
    std::string rule, story;
  };
  std::vector<Breach> breaches;  ///< In the order in which they happened.
  std::map<Name, int> counts;    ///< How often each action and checked situation came up.
};

/// For showing that the ledgers can fail: changes what they are told. An event is passed on as many
/// times as the function returns.
struct Tampering {
  std::function<int(ClientEvent&)> client_event = {};
  std::function<int(ServerEvent&)> server_event = {};
  std::function<void(const TestGame&, State&, Move&, StepResult&)> server_move = {};
  /// Changes the first `count` of what a guest draws, and returns how many there now are.
  std::function<std::size_t(const Guest&, std::span<Entity> room, std::size_t count)> drawn = {};
};

/// For a test that plays one seed in several ways, or keeps what it played.
struct Variation {
  std::optional<int> jobs = {};  ///< In place of the seed's choice.
  /// Sees each change. The source is 0 for the server, and a guest's index plus 1 for its client.
  std::function<void(std::uint32_t source, const Change&)> observer = {};
};

class Match {
 public:
  explicit Match(std::uint64_t seed, Tampering tampering = {}, Variation variation = {});
  Report play();

  // For actions.
  Dice& dice() { return dice_; }
  Rig& rig() { return rig_; }
  void join();
  /// Gives the guest a character, on the ground, on the deck or in the air, if the server allows.
  void spawn(Guest& guest);
  void hide(const Guest& from, CharacterId character, bool hidden, bool unseen = false);
  /// Gives the guest's character an effect; for `effect::retune`, any class.
  void affect(const Guest& guest, const Effect& effect, When when);
  bool remove_entity(EntityId id);
  void change_level();
  void freeze_server(Time duration);
  void after(Time delay, std::function<void()> call);
  /// Any guest that is still connected or connecting; null if there is none.
  Guest* any_guest();
  /// Adds a line to the story that a failure prints.
  template <class... Parts>
  void note(const Parts&... parts) {
    story_ += text("  ", rig_.now(), ", tick ", last_tick_, ": ", parts..., '\n');
  }

  // For ledgers.
  Server& server() { return rig_.server(); }
  Time now() const { return rig_.now(); }
  /// The server's entities, owned or not. They last until the next call.
  std::span<const Entity> entities();
  /// The entities that a guest would draw now. They last until the next call.
  std::span<const Entity> drawn_by(const Guest& guest);
  detail::EffectLedger& effects() { return effects_; }
  const TestGame& game() const { return game_; }
  const MatchSetup& setup() const { return setup_; }
  /// The server's last tick. An observer may read it.
  Tick tick() const { return last_tick_; }
  Tick ticks_in(Time time) const { return time * setup_.config.tick_rate / 1s; }
  /// For how long in all the server has been frozen.
  Time server_frozen() const { return server_frozen_; }
  /// `what` must be a literal.
  void count(Name what) { ++report_.counts[what]; }
  template <class... Parts>
  void fail_match(Name rule, const Parts&... details) {
    if (!broken(rule)) add_breach(rule, text(details...));
  }
  template <class... Parts>
  void fail(Name rule, const Guest& guest, const Parts&... details) {
    fail_match(rule, "guest ", guest.index(), ": ", details...);
  }

 private:
  Game game_for_rig();
  void observe_server(const Change& change);
  void handle(const ServerEvent& event);
  void handle(Guest& guest, const ClientEvent& event);
  void judge(const ServerEvent& hit);
  const Overrides& any_class();
  void greet(const ServerEvent& hello);
  Guest* guest_with(ClientId id);
  void run_until(Time end);
  void end();
  bool broken(Name rule) const;
  void add_breach(Name rule, const std::string& details);

  Dice dice_;
  Tampering tampering_;
  Variation variation_;
  MatchSetup setup_;
  const TestGame& game_;
  Report report_;
  std::string story_;
  std::deque<Guest> guests_;
  std::vector<std::unique_ptr<Ledger>> ledgers_;
  std::multimap<Time, std::function<void()>> due_;
  detail::EffectLedger effects_{setup_.config.effect_limit};
  std::vector<Entity> entities_;
  std::vector<Entity> drawn_ = std::vector<Entity>(1024);
  std::size_t level_ = 0;
  Tick last_tick_;
  Time server_frozen_{};
  Rig rig_;  // last, since its sessions call into the rest
};

}  // namespace surefoot::random_match
