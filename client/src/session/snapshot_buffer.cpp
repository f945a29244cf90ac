#include "client/src/session/snapshot_buffer.hpp"

#include <algorithm>

#include "shared/src/protocol/connection.hpp"

namespace surefoot::detail {
namespace {

/// A snapshot that is this many behind the newest is not taken.
constexpr std::int64_t latest_snapshot = 8;

/// A correction is never for a tick more than the wait limit before its snapshot, so this holds all
/// that a replayed move's view can name.
std::size_t snapshots_to_keep(const Timeline& timeline) {
  const auto in_snapshots = [&](Tick ticks) {
    return ticks * timeline.snapshot_rate / timeline.tick_rate + 1;
  };
  const Tick named = std::min<Tick>(view_window, in_snapshots(timeline.pose_lifetime()));
  return static_cast<std::size_t>(std::max<Tick>(
      view_window + latest_snapshot, named +
                                         in_snapshots(timeline.rewind_ticks + timeline.wait_ticks) +
                                         authority_part_lifetime + 1));
}

}  // namespace

bool SnapshotBuffer::wants(std::int64_t number) const {
  return held().mask == 0 || (!held().has(number) && held().newest - number < latest_snapshot);
}

bool SnapshotBuffer::add(std::int64_t number, const wire::Snapshot& snapshot,
                         const Timeline& timeline, EventQueue<ClientEvent>& events) {
  held_.resize(snapshots_to_keep(timeline));
  incoming_.number = number;
  incoming_.tick = timeline.tick_of_snapshot(number);
  if (!read_slots(bytes_in(snapshot.poses()), timeline.tick_rate) ||
      !read_near(bytes_in(snapshot.near()))) {
    return false;
  }
  std::swap(incoming_, held_[index_of(number)]);
  meter_.add(number);
  if (number == held().newest) report_arrivals(held_[index_of(number)], events);
  return true;
}

bool SnapshotBuffer::read_slots(Bytes bytes, int tick_rate) {
  BitReader in(bytes);
  const std::size_t count = bytes.empty() ? 0 : in.bits(slot_count_bits);
  if (count > max_view_slots) return false;
  incoming_.slots.resize(count);
  incoming_.poses.resize(count);
  incoming_.shown.resize(count * shown_words_);
  if (count == 0) return in.ok();
  const auto usual = static_cast<std::int64_t>(in.bits(baseline_age_bits));
  std::size_t skipped = 0;
  for (std::size_t slot = 0; slot < count; ++slot) {
    PackedPose& pose = incoming_.poses[slot];
    const auto shown = std::span(incoming_.shown).subspan(slot * shown_words_, shown_words_);
    std::int64_t age = usual;
    incoming_.slots[slot] = static_cast<std::uint16_t>(slot);
    // This walks the tree of the slot codes in pose_codec.hpp.
    if (usual == all_skipped || !in.flag()) {
      if (usual == all_skipped || !in.flag()) {
        incoming_.slots[slot] = not_sent;
        ++skipped;
        continue;
      }
      if (!in.flag()) {
        age = static_cast<std::int64_t>(in.bits(baseline_age_bits));
      } else if (in.flag()) {
        incoming_.slots[slot] = nobody;
        continue;
      } else {
        pose = {.id = CharacterId{in.number(id_order)}};
        pose = read_pose(in, {pose, 0, tick_rate}, shown);
        continue;
      }
    }
    const Held& old = held_[index_of(incoming_.number - age)];
    if (old.number != incoming_.number - age || slot >= old.slots.size() || old.slots[slot] != slot)
      return false;
    pose = read_pose(in,
                     {old.poses[slot], incoming_.tick - old.tick, tick_rate,
                      old.shown.data() + slot * shown_words_},
                     shown);
  }
  left_out_ += (static_cast<float>(skipped) / static_cast<float>(count) - left_out_) / 16;
  return in.ok();
}

bool SnapshotBuffer::read_near(Bytes bytes) {
  incoming_.near_count = bytes.size() / sizeof(std::uint16_t);
  if (incoming_.near_count > max_contacts) return false;
  const auto near = std::span(incoming_.near).first(incoming_.near_count);
  std::ranges::copy(bytes.first(near.size_bytes()), std::as_writable_bytes(near).begin());
  return std::ranges::all_of(near, [&](std::uint16_t slot) {
    return slot < incoming_.slots.size() && incoming_.slots[slot] == slot;
  });
}

void SnapshotBuffer::report_arrivals(const Held& newest, EventQueue<ClientEvent>& events) {
  present_.resize(std::max(present_.size(), newest.slots.size()));
  const auto occupant = [&](std::size_t slot) {
    const std::uint16_t index = slot < newest.slots.size() ? newest.slots[slot] : nobody;
    if (index == not_sent) return present_[slot];
    return index == nobody ? CharacterId{} : newest.poses[index].id;
  };
  // All who leave go first, since one of them may be back in another slot.
  for (const auto kind : {ClientEvent::Kind::left, ClientEvent::Kind::entered}) {
    for (std::size_t slot = 0; slot < present_.size(); ++slot) {
      const CharacterId now = occupant(slot);
      if (now == present_[slot]) continue;
      const CharacterId who = kind == ClientEvent::Kind::left ? present_[slot] : now;
      if (kind == ClientEvent::Kind::left) shown_events_.release_from(who);
      if (who != CharacterId{}) events.push({.kind = kind, .character = who, .tick = newest.tick});
      if (kind == ClientEvent::Kind::entered) present_[slot] = now;
    }
  }
}

void SnapshotBuffer::clear(EventQueue<ClientEvent>& events) {
  for (Held& held : held_) {
    held.slots.clear();
    held.near_count = 0;
  }
  report_arrivals(held_[index_of(held().newest)], events);
}

bool SnapshotBuffer::frame(std::int64_t number, Frame& frame) const {
  const Held& held = held_[index_of(number)];
  if (held.number != number) return false;
  frame = {held.tick, held.slots, held.poses.data(), std::span(held.near).first(held.near_count),
           held.shown.data()};
  return true;
}

}  // namespace surefoot::detail
