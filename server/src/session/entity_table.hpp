// Every entity of the match. A character holds those that it predicts, and this holds the rest.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "server/src/session/character_table.hpp"
#include "shared/src/movement/entity_run.hpp"
#include "surefoot/server.hpp"

namespace surefoot::detail {

class EntityTable final : private Nursery {
 public:
  /// One of the server's.
  struct Own {
    Entity entity;
    Tick tick = 0;          // its last; one that was handed over may trail the world tick
    ClientId last_owner{};  // whose hidden characters it does not see
  };
  /// An event of this tick's.
  struct Event {
    Tick tick = 0;  // the entity's own
    CharacterId maker{};
    ClientId predictor{};
    EntityEvent what;
  };

  EntityTable(const Rules& rules, const CharacterTable& characters, ServerStats& stats)
      : rules_(rules), characters_(characters), stats_(stats), declared_(has_entities(rules)) {}

  /// The rules have kinds of entity.
  bool declared() const { return declared_; }
  /// Calls `visit(entity, its tick, the client that predicts it or zero)` for each.
  template <class Visit>
  void for_each(const Visit& visit) const {
    if (!declared_) return;
    for (const auto& character : characters_.slots()) {
      if (!character) continue;
      for (const Entity& entity : character->entities()->all())
        visit(entity, character->tick(), character->owner().id);
    }
    for (const auto& [id, own] : own_) visit(own.entity, own.tick, ClientId{});
  }
  /// Null if it is gone.
  const Entity* find(EntityId id) const;
  /// The character that has it; null if it is the server's.
  Character* owner_of(const Entity& live) const;

  void begin_tick(Tick tick) {
    tick_ = tick;
    events_.clear();
  }
  void add_event(const Event& event) { events_.push_back(event); }
  std::span<const Event> events() const { return events_; }

  /// Adds one of the server's, after this tick. Null if there is no room.
  const Entity* spawn(const Entity& entity, Tick tick);
  /// Replaces a live one, or removes it if `edited` is null.
  void edit(const Entity& live, const Entity* edited);
  /// Takes over the entities of a character that is about to go.
  void inherit(const Character& character);
  /// Removes the server's.
  void clear();
  /// Brings the server's up to the tick. `run(own, nursery)` runs one for `own.tick`, and returns
  /// false if it is to go.
  template <class Run>
  void run_own(const Run& run) {
    for (auto entry = own_.begin(); entry != own_.end();) {
      Own& own = entry->second;
      parent_ = &own;
      bool live = true;
      for (int i = 0; live && i < max_moves_a_tick && own.tick < tick_; ++i) {
        ++own.tick;
        live = run(own, static_cast<Nursery&>(*this));
      }
      entry = live ? std::next(entry) : erase(entry);
    }
    check_newborn();
  }

 private:
  using OwnMap = std::map<EntityId, Own>;

  Entity* add(const Entity& entity) override;
  Own* insert(Own own);
  OwnMap::iterator erase(OwnMap::iterator entry);
  /// Hooks fill in the fields of what they spawn, and may have left them unfit to send.
  void check_newborn();

  const Rules& rules_;
  const CharacterTable& characters_;
  ServerStats& stats_;
  bool declared_;
  Tick tick_ = 0;
  std::uint32_t last_number_ = 0;
  OwnMap own_;
  const Own* parent_ = nullptr;  // the one that is running
  std::vector<EntityId> newborn_;
  std::vector<Event> events_;
};

}  // namespace surefoot::detail
