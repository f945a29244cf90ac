#include "server/src/session/entity_table.hpp"

#include <algorithm>

namespace surefoot::detail {

const Entity* EntityTable::find(EntityId id) const {
  if (const auto entry = own_.find(id); entry != own_.end()) return &entry->second.entity;
  const Character* const owner = declared_ ? characters_.find(first_owner(id)) : nullptr;
  if (owner == nullptr) return nullptr;
  const std::span<const Entity> owned = owner->entities()->all();
  const auto found = std::ranges::find(owned, id, &Entity::id);
  return found != owned.end() ? &*found : nullptr;
}

Character* EntityTable::owner_of(const Entity& live) const {
  return characters_.find(first_owner(live.id));
}

EntityTable::Own* EntityTable::insert(Own own) {
  if (own_.size() >= max_server_entities) return nullptr;
  // The numbers wrap after four billion, and a flag may have outlived them all.
  do {
    own.entity.id = entity_id({}, ++last_number_);
  } while (last_number_ == 0 || own_.contains(own.entity.id));
  ++stats_.entities;
  ++stats_.entities_spawned;
  return &own_.emplace(own.entity.id, own).first->second;
}

EntityTable::OwnMap::iterator EntityTable::erase(OwnMap::iterator entry) {
  --stats_.entities;
  return own_.erase(entry);
}

const Entity* EntityTable::spawn(const Entity& entity, Tick tick) {
  const Own* const added = insert({entity, tick});
  return added != nullptr ? &added->entity : nullptr;
}

Entity* EntityTable::add(const Entity& entity) {
  Own* const added = insert({entity, tick_, parent_->last_owner});
  if (added == nullptr) return nullptr;
  newborn_.push_back(added->entity.id);
  return &added->entity;
}

void EntityTable::check_newborn() {
  for (const EntityId id : newborn_) {
    const auto entry = own_.find(id);
    clear_unused(RuleTables::of(rules_), entry->second.entity);
    if (!is_sane(RuleTables::of(rules_), entry->second.entity)) erase(entry);
  }
  newborn_.clear();
}

void EntityTable::edit(const Entity& live, const Entity* edited) {
  if (Character* const owner = owner_of(live)) {
    owner->edit_entity(live, edited);
    if (edited == nullptr) --stats_.entities;
  } else if (edited != nullptr) {
    own_.at(live.id).entity = *edited;
  } else {
    erase(own_.find(live.id));
  }
}

void EntityTable::inherit(const Character& character) {
  if (!declared_) return;
  for (const Entity& entity : character.entities()->all())
    own_.emplace(entity.id, Own{entity, character.tick(), character.owner().id});
}

void EntityTable::clear() {
  stats_.entities -= own_.size();
  own_.clear();
  events_.clear();
}

}  // namespace surefoot::detail
