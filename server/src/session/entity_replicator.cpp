#include "server/src/session/entity_replicator.hpp"

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {
namespace {

/// The tags and sizes of the two lists.
constexpr std::size_t entity_framing = 8;
/// An event list's first number and last bit, and about what one event takes.
constexpr std::size_t empty_event_list_bytes = 5;
constexpr std::size_t usual_entity_event_bytes = 20;

/// Events are sure of half the room. If they fall behind they get three quarters, which also slows
/// the coming of new entities, and so of further events.
std::size_t room_for_entity_events(EventWindow& events, const Arrivals& held, std::size_t room) {
  if (events.idle()) return 0;
  const auto bytes_for = [](std::size_t count) {
    return empty_event_list_bytes + count * usual_entity_event_bytes;
  };
  const std::size_t due = events.due(held, room / usual_entity_event_bytes);
  return std::max(std::min(room / 2, bytes_for(events.size())),
                  std::min(room * 3 / 4, bytes_for(due)));
}

}  // namespace

void EntityReplicator::reserve(wire::Snapshot& snapshot) {
  snapshot.mutable_entities()->reserve(max_unreliable_size);
  snapshot.mutable_entity_events()->reserve(max_unreliable_size);
}

void EntityReplicator::add_viewer(ClientHandle client, const Timeline& timeline) {
  if (client.slot >= feeds_.size()) feeds_.resize(client.slot + 1);
  feeds_[client.slot] =
      std::make_unique<Feed>(Feed{.view = EntityView(tracks_, client.id, timeline, config_),
                                  .timeline = timeline,
                                  .heard_until = tracks_.events().end()});
}

bool EntityReplicator::look(ClientHandle client, const Occasion& occasion, Scratch& scratch) const {
  Feed& feed = *feeds_[client.slot];
  const auto& log = tracks_.events();
  feed.events.retire(occasion.held, log.begin());
  if (!occasion.has_level || occasion.epoch != feed.occasion.epoch) {
    feed.view.clear();
    feed.events.clear();
    feed.heard_until = log.end();
  }
  feed.occasion = occasion;
  if (!occasion.has_level) return false;

  scratch.view.reserve(tracks_.count());
  feed.view.look(occasion.tick, occasion.centre, occasion.held, scratch.view);
  for (std::uint64_t at = std::max(feed.heard_until, log.begin()); at < log.end(); ++at) {
    if (feed.view.hears(log[at])) feed.events.add(at);
  }
  feed.heard_until = log.end();
  if (!EntityView::idle(scratch.view) || !feed.events.idle()) return true;
  feed.view.write({}, scratch.list, scratch.view);
  return false;
}

// Each list gets what the other leaves.
std::size_t EntityReplicator::write(ClientHandle client, ListRoom room, wire::Snapshot& snapshot,
                                    Scratch& scratch) const {
  Feed& feed = *feeds_[client.slot];
  const Occasion& occasion = feed.occasion;
  const auto less = [](ListRoom from, std::size_t bytes) {
    return ListRoom{from.wanted - std::min(from.wanted, bytes),
                    from.most - std::min(from.most, bytes)};
  };
  room = less(room, entity_framing);
  const std::size_t for_events =
      room_for_entity_events(feed.events, occasion.held, std::min(room.wanted, room.most));
  feed.view.write(less(room, for_events), scratch.list, scratch.view);
  std::size_t used = scratch.list.bytes().size();
  assign(snapshot.mutable_entities(), scratch.list.bytes());

  room = less(room, used);
  if (!feed.events.idle() && room.most >= empty_event_list_bytes) {
    scratch.list.clear();
    EntityEventWriter writer(scratch.list, room, occasion.tick, feed.events.first());
    feed.events.send(feed.timeline.snapshot_at(occasion.tick), occasion.held,
                     [&](std::int64_t number, std::uint64_t position) {
                       const EntityTracks::Event& event = tracks_.events()[position];
                       return writer.write(number, event.tick, event.bits);
                     });
    writer.finish();
    used += scratch.list.bytes().size();
    assign(snapshot.mutable_entity_events(), scratch.list.bytes());
  }
  return used > 0 ? used + entity_framing : 0;
}

}  // namespace surefoot::detail
