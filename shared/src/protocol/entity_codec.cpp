#include "shared/src/protocol/entity_codec.hpp"

#include "shared/src/movement/entity_list.hpp"

namespace surefoot::detail {
namespace {

constexpr int track_width_bits = 4;
constexpr int entity_name_order = 6;
constexpr int entity_ticks_order = 3;
constexpr int entity_place_order = 11;
constexpr int entity_motion_order = 9;

/// What `BitWriter::number` takes for a count of ticks.
std::size_t bits_for_ticks(std::uint32_t ticks) {
  const auto width = static_cast<std::size_t>(std::bit_width(ticks >> entity_ticks_order));
  return 2 * width + entity_ticks_order + 3;
}

std::uint32_t ticks_between(Tick earlier, Tick later) {
  return static_cast<std::uint32_t>(std::clamp<Tick>(later - earlier, 0, Tick{1} << 30));
}

void write_rounded(BitWriter& out, const Rounded& value, int order) {
  for (const std::int32_t axis : value) {
    if (out.flag(axis != 0)) out.delta(axis, 0, order);
  }
}

Rounded read_rounded(BitReader& in, int order) {
  Rounded value{};
  for (std::int32_t& axis : value) axis = in.flag() ? in.delta(0, order) : 0;
  return value;
}

void write_identity(BitWriter& out, EntityId id, KindId kind, CharacterId maker) {
  out.number(static_cast<std::uint32_t>(first_owner(id)), entity_name_order);
  out.number(number_of(id), entity_name_order);
  out.number(static_cast<std::uint32_t>(kind), 1);
  if (out.flag(maker != first_owner(id)))
    out.number(static_cast<std::uint32_t>(maker), entity_name_order);
}

void read_identity(BitReader& in, EntityId& id, KindId& kind, CharacterId& maker) {
  const CharacterId owner{in.number(entity_name_order)};
  id = entity_id(owner, in.number(entity_name_order));
  kind = static_cast<KindId>(in.number(1));
  maker = in.flag() ? CharacterId{in.number(entity_name_order)} : owner;
  if (id == EntityId{}) in.fail();
}

}  // namespace

void write_keyframe(BitWriter& out, const ShownKinds& kinds, const Keyframe& key) {
  out.clear();
  write_identity(out, key.id, key.kind, key.maker);
  out.number(static_cast<std::uint32_t>(key.age), entity_ticks_order);
  out.number(static_cast<std::uint32_t>(key.blend_ticks), 1);
  write_rounded(out, key.position, entity_place_order);
  for (const Rounded& motion : {key.velocity, key.acceleration, key.drift}) {
    if (out.flag(motion != Rounded{})) write_rounded(out, motion, entity_motion_order);
  }
  for (const ShownWord& word : kinds.words(key.kind)) {
    const std::uint32_t value = Words::of(key.fields)[word.slot];
    if (out.flag(value != word.initial)) out.bits(value, 32);
  }
}

void EntityListReader::read_keyframe(Keyframe& key) {
  key.tick = tick_ - in_.number(entity_ticks_order);
  read_identity(in_, key.id, key.kind, key.maker);
  key.age = static_cast<std::int32_t>(in_.number(entity_ticks_order));
  key.blend_ticks = static_cast<std::int32_t>(in_.number(1));
  if (static_cast<std::size_t>(key.kind) >= kinds_.count() || key.tick < 0 || key.age < 0 ||
      key.blend_ticks < 0) {
    return in_.fail();
  }
  key.position = read_rounded(in_, entity_place_order);
  for (Rounded* motion : {&key.velocity, &key.acceleration, &key.drift}) {
    if (in_.flag()) *motion = read_rounded(in_, entity_motion_order);
  }
  for (const ShownWord& word : kinds_.words(key.kind)) {
    Words::of(key.fields)[word.slot] =
        in_.flag() ? static_cast<std::uint32_t>(in_.bits(32)) : word.initial;
  }
}

EntityListWriter::EntityListWriter(BitWriter& out, ListRoom room, Tick tick, std::size_t tracks)
    : out_(out),
      room_(room),
      tick_(tick),
      track_bits_(static_cast<int>(std::bit_width(std::max<std::size_t>(tracks, 2) - 1))) {
  out_.clear();
  out_.bits(static_cast<std::uint64_t>(track_bits_ - 1), track_width_bits);
}

bool EntityListWriter::write(TrackId track, const KeyframeBits* key, Tick key_tick,
                             std::optional<Tick> end) {
  const std::uint32_t since_key = ticks_between(key_tick, tick_);
  const std::uint32_t since_end = ticks_between(end.value_or(tick_), tick_);
  const std::size_t size = static_cast<std::size_t>(track_bits_) + 3 +
                           (key != nullptr ? bits_for_ticks(since_key) + key->size() : 0) +
                           (end ? bits_for_ticks(since_end) : 0);
  if (!room_.fits(out_.bit_count(), size, empty_)) return false;
  empty_ = false;
  out_.bits(std::uint64_t{track} << 1 | 1, track_bits_ + 1);
  if (out_.flag(key != nullptr)) {
    out_.number(since_key, entity_ticks_order);
    key->write(out_);
    out_.flag(end.has_value());
  }
  if (end) out_.number(since_end, entity_ticks_order);
  return true;
}

void EntityListWriter::finish() {
  if (empty_) {
    out_.clear();
  } else {
    out_.flag(false);
  }
}

EntityListReader::EntityListReader(Bytes bytes, const ShownKinds& kinds, Tick tick)
    : in_(bytes),
      kinds_(kinds),
      tick_(tick),
      track_bits_(static_cast<int>(in_.bits(track_width_bits)) + 1) {}

bool EntityListReader::read(TrackUpdate& update) {
  if (!in_.flag()) return false;
  update.track = static_cast<TrackId>(in_.bits(track_bits_));
  update.key.reset();
  update.end.reset();
  if (in_.flag()) read_keyframe(update.key.emplace(Keyframe{}));
  if (!update.key || in_.flag()) update.end = tick_ - in_.number(entity_ticks_order);
  return in_.ok();
}

void write_entity_event(BitWriter& out, CharacterId maker, const EntityEvent& event) {
  out.clear();
  write_identity(out, event.entity, event.kind, maker);
  write_rounded(out, rounded(event.position, entity_position_unit), entity_place_order);
  write_event_body(out, event.event.id, event.event.payload);
}

EntityEventWriter::EntityEventWriter(BitWriter& out, ListRoom room, Tick tick, std::int64_t first)
    : out_(out), room_(room), last_{tick, first} {
  out_.bits(wrap(first, event_number_bits), event_number_bits);
}

bool EntityEventWriter::write(std::int64_t number, Tick tick, const EntityEventBits& event) {
  constexpr std::size_t most_for_number = 26;
  const std::uint32_t since = ticks_between(tick, last_.tick);
  if (!room_.fits(out_.bit_count(), most_for_number + bits_for_ticks(since) + event.size(),
                  last_.place < 0)) {
    return false;
  }
  const auto place = static_cast<std::int32_t>(number - last_.first);
  out_.flag(true);
  out_.delta(place, last_.place + 1);
  out_.number(since, entity_ticks_order);
  event.write(out_);
  last_.place = place;
  return true;
}

EntityEventReader::EntityEventReader(Bytes bytes, Tick tick, std::int64_t expected)
    : in_(bytes), last_{tick, unwrap(in_.bits(event_number_bits), event_number_bits, expected)} {}

bool EntityEventReader::read(std::int64_t& number, ShownEntityEvent& event) {
  if (!in_.flag()) return false;
  last_.place = in_.delta(last_.place + 1);
  event.tick = last_.tick - in_.number(entity_ticks_order);
  read_identity(in_, event.what.entity, event.what.kind, event.maker);
  event.what.position = unrounded(read_rounded(in_, entity_place_order), entity_position_unit);
  read_event_body(in_, event.what.event.id, event.what.event.payload);
  if (last_.place < 0 || last_.place >= shown_event_window) in_.fail();
  number = last_.first + last_.place;
  return in_.ok();
}

}  // namespace surefoot::detail
