#include "client/src/session/remote_entities.hpp"

#include "shared/src/movement/entity_list.hpp"

namespace surefoot::detail {
namespace {

/// When snapshots stop, entities go on for this long past the newest, and then hold.
constexpr Time longest_entity_guess = 500ms;

}  // namespace

ClientEvent for_game(const ShownEntityEvent& event) {
  return {.kind = ClientEvent::Kind::entity,
          .character = event.maker,
          .tick = event.tick,
          .id = event.what.event.id,
          .bytes = event.what.event.payload.bytes(),
          .entity = event.what.entity,
          .entity_kind = event.what.kind,
          .position = event.what.position};
}

RemoteEntities::RemoteEntities(const WorldHistory& history, const Timeline& timeline,
                               EventQueue<ClientEvent>& events)
    : rules_(history.rules()),
      timeline_(timeline),
      buffer_(rules_),
      handed_over_(history, buffer_),
      events_(events, true) {}

bool RemoteEntities::take_snapshot(std::int64_t number, const wire::Snapshot& snapshot) {
  const auto valid = [this](const ShownEntityEvent& event) {
    return !rules_.name(event.what.event.id).empty() && !rules_.name(event.what.kind).empty();
  };
  return buffer_.take(bytes_in(snapshot.entities()), number, timeline_) &&
         events_.take<EntityEventReader>(bytes_in(snapshot.entity_events()),
                                         timeline_.tick_of_snapshot(number), valid);
}

void RemoteEntities::advance(std::int64_t drawn, std::int64_t newest) {
  buffer_.advance(std::min(drawn, timeline_.tick_of_snapshot(newest) * subticks +
                                      timeline_.subticks_in(longest_entity_guess)));
  handed_over_.advance();
  if (!ending_) events_.release_until(floor_divide(drawn, subticks));
}

void RemoteEntities::clear() {
  events_.clear();
  handed_over_.clear();
  buffer_.clear();
}

std::size_t RemoteEntities::draw(CharacterId own, std::span<Entity> entities) const {
  const std::size_t count = handed_over_.draw(entities);
  // The copies of our own can come before the message that ends our character.
  const auto wanted = [&](EntityId id) {
    return (own == CharacterId{} || first_owner(id) != own) && !handed_over_.covers(id);
  };
  const auto copies = entities.subspan(count, buffer_.draw(entities.subspan(count), wanted));
  if (!ending_) return count + copies.size();
  const Tick drawn = floor_divide(buffer_.time(), subticks);
  const auto kept = std::remove_if(copies.begin(), copies.end(), [&](const Entity& copy) {
    return copy.maker == ending_->character && drawn - copy.age >= ending_->confirmed;
  });
  return count + static_cast<std::size_t>(kept - copies.begin());
}

}  // namespace surefoot::detail
