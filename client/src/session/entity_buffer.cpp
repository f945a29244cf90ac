#include "client/src/session/entity_buffer.hpp"

#include "shared/src/movement/entity_list.hpp"

namespace surefoot::detail {

bool EntityBuffer::take(Bytes list, std::int64_t snapshot, const Timeline& timeline) {
  if (list.empty()) return true;
  EntityListReader reader(list, kinds_, timeline.tick_of_snapshot(snapshot));
  for (TrackUpdate update; reader.read(update);) {
    if (update.key && !is_finite(*update.key)) return false;
    apply(update, snapshot, timeline.tick_rate);
  }
  return reader.ok();
}

bool EntityBuffer::is_finite(const Keyframe& key) const {
  return is_sane(RuleTables::of(rules_),
                 {.kind = key.kind, .position = {}, .velocity = {}, .fields = key.fields});
}

void EntityBuffer::apply(const TrackUpdate& update, std::int64_t snapshot, int tick_rate) {
  if (update.track >= tracks_.size()) tracks_.resize(std::bit_ceil(update.track + std::size_t{1}));
  Track& track = tracks_[update.track];
  const bool newest = snapshot >= track.snapshot;
  track.snapshot = std::max(track.snapshot, snapshot);
  KeyframedEntity* entity = track.place ? &held_[*track.place].entity : nullptr;
  if (const std::optional<Keyframe>& key = update.key) {
    if (entity != nullptr && entity->id() == key->id && entity->kind() == key->kind) {
      entity->add(*key, newest, time_);
    } else if (newest && entity != nullptr) {
      *entity = KeyframedEntity(*key, tick_rate);
    } else if (newest) {
      track.place = static_cast<std::uint32_t>(held_.size());
      entity = &held_.emplace_back(Held{update.track, KeyframedEntity(*key, tick_rate)}).entity;
    }
  }
  if (newest && entity != nullptr) entity->set_end(update.end);
}

void EntityBuffer::advance(std::int64_t time) {
  time_ = std::max(time_, time);
  for (std::size_t place = 0; place < held_.size();) {
    Held& held = held_[place];
    if (held.entity.advance(time_)) {
      ++place;
      continue;
    }
    tracks_[held_.back().track].place = static_cast<std::uint32_t>(place);
    tracks_[held.track].place.reset();
    held = held_.back();
    held_.pop_back();
  }
}

void EntityBuffer::clear() {
  for (const Held& held : held_) tracks_[held.track].place.reset();
  held_.clear();
}

KeyframedEntity* EntityBuffer::find(EntityId id) {
  const auto found =
      std::ranges::find_if(held_, [&](const Held& held) { return held.entity.id() == id; });
  return found != held_.end() ? &found->entity : nullptr;
}

}  // namespace surefoot::detail
