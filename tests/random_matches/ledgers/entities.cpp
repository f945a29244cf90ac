// No entity is doubled or lost, the server counts them truly, and both ends end with the same.
#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

class EntityLedger : public Ledger {
 public:
  using Ledger::Ledger;

  void client_change(const Guest& /*guest*/, const Change& change) override {
    if (change.entities == nullptr) return;
    if (change.kind == Change::Kind::removed) last_on_client_[change.character] = *change.entities;
    if (change.kind != Change::Kind::corrected) return;
    if (change.entities->all().size() == max_owned_entities) match().count("a split correction");
    if (*change.state != *change.before) return;
    match().count(*change.entities != *change.entities_before ? "a correction of entities alone"
                                                              : "a correction of no field");
  }

  void server_change(const Guest& /*guest*/, const Change& change) override {
    if (change.entities != nullptr && change.kind == Change::Kind::removed)
      last_on_server_[change.character] = *change.entities;
  }

  void client_event(const Guest& guest, const ClientEvent& event) override {
    if (event.kind != ClientEvent::Kind::despawned || !event.finished) return;
    const Entities& on_client = last_on_client_[event.character];
    const Entities& on_server = last_on_server_[event.character];
    if (!on_server.all().empty()) match().count("a client left with live entities");
    if (on_client != on_server) {
      match().fail("both ends end with the same entities", guest,
                   differences(match().game().rules, on_client, on_server));
    }
  }

  void match_event(const ServerEvent& event) override {
    if (event.kind != ServerEvent::Kind::entity || event.id != match().game().arsenal->exploded)
      return;
    if (!ended_.insert(event.entity).second)
      match().fail_match(once, "rocket ", event.entity, " exploded again on tick ", event.tick);
  }

  void removed(EntityId id) override {
    if (id == EntityId{}) return rockets_.clear();
    ended_.insert(id);
  }

  void server_ticked() override {
    const std::span<const Entity> live = match().entities();
    if (live.size() != match().server().stats().entities || has_double(live)) {
      match().fail_match("the server counts its entities", "it lists ", live.size(),
                         ", and counts ", match().server().stats().entities);
    }
    for (const EntityId id : rockets_) {
      if (Entity found; match().server().entity(id, found) == ended_.contains(id))
        match().fail_match(once, "rocket ", id, ended_.contains(id) ? " flies on" : " vanished");
    }
    rockets_.clear();
    for (const Entity& entity : live) {
      if (entity.kind == match().game().arsenal->rocket) rockets_.push_back(entity.id);
    }
  }

 private:
  static constexpr Name once = "a rocket ends once, by exploding";

  bool has_double(std::span<const Entity> entities) {
    ids_.resize(entities.size());
    std::ranges::transform(entities, ids_.begin(), &Entity::id);
    std::ranges::sort(ids_);
    return std::ranges::adjacent_find(ids_) != ids_.end();
  }

  std::map<CharacterId, Entities> last_on_client_, last_on_server_;
  std::vector<EntityId> rockets_;  // live after the last tick
  std::set<EntityId> ended_;       // exploded, or removed by the game
  std::vector<EntityId> ids_;
};

}  // namespace

std::unique_ptr<Ledger> entity_ledger(Match& match) {
  return std::make_unique<EntityLedger>(match);
}

}  // namespace surefoot::random_match
