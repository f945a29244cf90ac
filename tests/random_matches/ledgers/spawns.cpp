// Before its first move a character keeps its place on its base, and it does not wait for ever.
#include <algorithm>
#include <map>
#include <optional>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

/// Longer than the server waits for a first move.
constexpr Time longest_wait = 3500ms;
/// Faster than a character can start to move, pushes included, m/s.
constexpr float fastest_start = 8;

class SpawnLedger : public Ledger {
 public:
  using Ledger::Ledger;

  void server_change(const Guest& guest, const Change& change) override {
    if (change.kind == Change::Kind::spawned) {
      Waiting& waiting = waiting_[change.character] = {&guest, change.tick};
      if (change.state->get(field::base) == TestGame::deck) waiting.on_deck = place_on_deck(change);
    } else if (change.kind == Change::Kind::edited) {
      // A shove or a teleport takes it off the deck.
      const auto found = waiting_.find(change.character);
      if (found != waiting_.end() && change.state->get(field::base) != TestGame::deck)
        found->second.on_deck.reset();
    } else if (const auto ended = waiting_.extract(change.character);
               ended && change.kind == Change::Kind::moved) {
      if (change.move->filled) match().count("a first move was filled");
      const auto& effects = change.move->effects;
      const auto& arsenal = match().game().arsenal;
      const auto throws = [&](const Effect& ran) {
        return ran.kind == effect::launch || (arsenal && ran.kind == arsenal->knock);
      };
      if (std::ranges::any_of(effects, throws)) return;
      if (const auto& on_deck = ended.mapped().on_deck) check_place(guest, change, *on_deck);
    }
  }

  void server_ticked() override {
    for (const auto& [character, waiting] : waiting_) {
      if (match().tick() - waiting.since <= match().ticks_in(longest_wait)) continue;
      match().fail("a new character does not hang", *waiting.owner, "character ", character,
                   " has not moved since tick ", waiting.since);
    }
  }

 private:
  struct Waiting {
    const Guest* owner = nullptr;
    Tick since = 0;
    std::optional<Vec3> on_deck = {};
  };

  static Vec3 place_on_deck(const Change& change) {
    const Collision& collision = change.world.level->collision;
    Placement deck;
    collision.place(collision.user, {change.tick, change.world.tick_rate, change.world.state},
                    TestGame::deck, deck);
    return horizontal(turned(change.state->get(field::position) - deck.origin, -deck.yaw));
  }

  void check_place(const Guest& guest, const Change& change, Vec3 spawned_at) {
    // A body that has appeared round it pushes it out.
    const auto is_beside = [&](const AddedBody& body) {
      return body.stands_at(change.tick) &&
             length(body.def.center - change.state->get(field::position)) < 3;
    };
    if (std::ranges::any_of(change.world.bodies->all(), is_beside)) return;
    match().count("a first move on the deck");
    const float slid = length(place_on_deck(change) - spawned_at);
    if (slid <= fastest_start / static_cast<float>(change.world.tick_rate) + 0.02F) return;
    match().fail("a new character keeps its place on its base", guest, "character ",
                 change.character, " was ", slid, " m from it on tick ", change.tick);
  }

  std::map<CharacterId, Waiting> waiting_;
};

}  // namespace

std::unique_ptr<Ledger> spawn_ledger(Match& match) { return std::make_unique<SpawnLedger>(match); }

}  // namespace surefoot::random_match
