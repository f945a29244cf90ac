#include "shared/src/recording/change_writer.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "shared/src/core/words.hpp"
#include "shared/src/recording/answer_parts.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t block_target = 1 << 16;
constexpr std::size_t headroom = 8;       // for the frame's field tag and length
constexpr char changes_tag = 3 << 3 | 2;  // RecordingFrame.changes

// Everything in a record but its deltas: contacts, and ample room for the small parts.
constexpr std::size_t room_for_parts = max_recorded_contacts * packed_contact_size + 4096;

template <class T>
std::span<const T> at_most(std::size_t count, std::span<const T> all) {
  return all.first(std::min(all.size(), count));
}

void write_move_parts(ByteWriter& out, const Move& move) {
  if (!move.requests.empty()) {
    out.part(PartTag::requests, [&] {
      for (const Request& request : at_most(max_move_requests, move.requests)) {
        const Bytes payload = request.payload.bytes();
        out.number(static_cast<std::uint32_t>(request.kind));
        out.number(payload.size() * 2 + (request.expired ? 1 : 0) +
                   (request.by_hold ? by_hold_mark : 0));
        out.bytes(payload.data(), payload.size());
      }
    });
  }
  if (!move.effects.empty()) {
    out.part(PartTag::effects, [&] {
      for (const Effect& effect : at_most(max_move_effects, move.effects)) {
        const Bytes payload = effect.payload.bytes();
        out.number(static_cast<std::uint32_t>(effect.kind));
        out.number(payload.size());
        out.bytes(payload.data(), payload.size());
      }
    });
  }
  if (!move.contacts.empty()) {
    out.part(PartTag::contacts, [&] {
      for (const Contact& contact : at_most(max_recorded_contacts, move.contacts)) {
        out.bytes(&contact.capsule, sizeof contact.capsule);
        out.bytes(&contact.away, sizeof contact.away);
      }
    });
  }
}

template <Scope S>
void write_if_changed(ByteWriter& out, PartTag tag, const Values<S>& now,
                      std::span<std::uint32_t> last) {
  const std::uint32_t* const words = Words::of(now).data();
  if (!std::equal(last.begin(), last.end(), words)) out.part(tag, [&] { out.delta(words, last); });
}

}  // namespace

ChangeWriter::ChangeWriter(const Rules& rules) : rules_(RuleTables::of(rules)) {
  for (const Scope scope : recorded_scopes) {
    block_starts_[index_of(scope) + 1] = block_starts_[index_of(scope)] + used_words(rules, scope);
  }
  // A correction holds two states.
  room_for_a_change_ = 2 * ByteWriter::delta_room(block_starts_.back()) + room_for_parts;
  if (has_entities(rules)) room_for_a_change_ += 2 * room_for_entities;
  buffer_.resize(headroom + block_target + room_for_a_change_);
}

bool ChangeWriter::full() const { return size_ >= block_target; }

inline std::span<std::uint32_t> ChangeWriter::last_block(std::uint32_t number, Scope scope) {
  const std::size_t start = block_starts_[index_of(scope)];
  return {last_blocks_.data() + number * block_starts_.back() + start,
          block_starts_[index_of(scope) + 1] - start};
}

// A server moves its characters in the same order each tick, and by then the hash table has left
// the cache, so guessing from the last tick is much the cheaper way.
std::uint32_t ChangeWriter::find_or_add_track(std::uint64_t key) {
  if (!tracks_.empty()) {
    const std::uint32_t guess = tracks_[last_number_].next_guess;
    if (tracks_[guess].open && tracks_[guess].key == key) return guess;
  }
  const auto [entry, is_new] = numbers_.try_emplace(key, tracks_.size());
  if (is_new && free_numbers_.empty()) {
    tracks_.emplace_back();
    last_blocks_.resize(tracks_.size() * block_starts_.back());
  } else if (is_new) {
    entry->second = free_numbers_.back();
    free_numbers_.pop_back();
  }
  return tracks_[last_number_].next_guess = entry->second;
}

void ChangeWriter::close_track(std::uint32_t number) {
  free_numbers_.push_back(number);
  numbers_.erase(tracks_[number].key);
  tracks_[number] = {};
  if (number < last_entities_.size()) last_entities_[number] = {};
  std::fill_n(last_blocks_.data() + number * block_starts_.back(), block_starts_.back(), 0);
}

// These hold for the track's later changes too, so each is written only when it differs.
inline void ChangeWriter::write_lasting_parts(ByteWriter& out, std::uint32_t number,
                                              std::uint64_t key, const Change& change) {
  Track& track = tracks_[number];
  const World& world = change.world;
  if (!track.open || track.owner != change.owner) {
    track.open = true;
    track.key = key;
    track.owner = change.owner;
    out.part(PartTag::identity, [&] {
      out.number(key >> 32);
      out.number(static_cast<std::uint32_t>(change.character));
      out.number(static_cast<std::uint32_t>(change.owner));
    });
  }
  if (track.level != world.level->hash || track.tick_rate != world.tick_rate) {
    track.level = world.level->hash;
    track.tick_rate = world.tick_rate;
    out.part(PartTag::level, [&] {
      out.number(track.level);
      out.number(static_cast<std::uint64_t>(track.tick_rate));
    });
  }
  write_if_changed(out, PartTag::tuning, *world.tuning, last_block(number, Scope::tuning));
  write_if_changed(out, PartTag::world, *world.state, last_block(number, Scope::world));
  if (change.values == nullptr) return;
  const auto last_values = last_block(number, Scope::server);
  if (std::exchange(track.has_server_fields, true)) {
    write_if_changed(out, PartTag::server_fields, *change.values, last_values);
  } else {
    // Even if all are zero, since a client's track has none at all.
    out.part(PartTag::server_fields,
             [&] { out.delta(Words::of(*change.values).data(), last_values); });
  }
}

void ChangeWriter::write_correction(ByteWriter& out, const Change& change) const {
  std::uint64_t causes = 0;
  for (std::size_t bit = 0; bit < cause_kinds.size(); ++bit) {
    if (change.causes.*cause_kinds[bit].member) causes |= std::uint64_t{1} << bit;
  }
  const State& predicted = change.before != nullptr ? *change.before : *change.state;
  State base = *change.state;
  out.part(PartTag::correction, [&] {
    out.number(causes);
    out.bytes(&change.distance, sizeof change.distance);
    out.delta(Words::of(predicted).data(), std::span(Words::of(base)).first(state_words()));
  });
}

void ChangeWriter::write_entity_parts(ByteWriter& out, std::uint32_t number, const Change& change) {
  if (rules_.kinds.empty()) return;
  if (number >= last_entities_.size()) last_entities_.resize(tracks_.size());
  KeptEntities& last = last_entities_[number];
  if (!last.same_as(*change.entities)) {
    write_entities(out, PartTag::entities, rules_, *change.entities, last.all());
    last.keep(*change.entities);
  }
  if (change.kind == Change::Kind::corrected && change.entities_before != nullptr &&
      !last.same_as(*change.entities_before)) {
    write_entities(out, PartTag::predicted_entities, rules_, *change.entities_before, last.all());
  }
}

void ChangeWriter::make_room(std::size_t room) {
  buffer_.resize(std::max(buffer_.size(), headroom + size_ + room + room_for_a_change_));
}

void ChangeWriter::write_bodies(std::uint32_t source, std::size_t room) {
  make_room(room);
  char* const record = buffer_.data() + headroom + size_;
  ByteWriter out(record);
  bodies_.write(out, source);
  size_ += static_cast<std::size_t>(out.position() - record);
}

bool ChangeWriter::add(std::uint32_t source, const Change& change) {
  const std::uint64_t key =
      std::uint64_t{source} << 32 | static_cast<std::uint32_t>(change.character);
  const std::uint32_t number = find_or_add_track(key);
  if (number >= max_tracks) return false;
  if (const std::size_t room = bodies_.compare(source, change.world.bodies))
    write_bodies(source, room);
  Track& track = tracks_[number];
  const Move* const move = has_move(change.kind) ? change.move : nullptr;
  const Answers* const answers = move != nullptr ? change.answers : nullptr;
  if (answers != nullptr) make_room(room_for_answers(*answers, state_words()));

  char* const record = buffer_.data() + headroom + size_;
  ByteWriter out(record + 1);
  auto first = static_cast<unsigned>(change.kind);
  if (number != last_number_ + 1) {
    first |= lead::has_track;
    out.number(number);
  }
  if (static_cast<std::uint64_t>(change.tick) != static_cast<std::uint64_t>(track.tick) + 1) {
    first |= lead::has_tick;
    out.number(static_cast<std::uint64_t>(change.tick));
  }
  last_number_ = number;
  track.tick = change.tick;

  if (move != nullptr) {
    if (move->filled) first |= lead::filled;
    out.delta(Words::of(move->input).data(), last_block(number, Scope::input));
  }
  out.delta(Words::of(*change.state).data(), last_block(number, Scope::state));

  const char* const parts = out.position();
  write_lasting_parts(out, number, key, change);
  if (move != nullptr) write_move_parts(out, *move);
  if (change.kind == Change::Kind::corrected) write_correction(out, change);
  if (change.entities != nullptr) write_entity_parts(out, number, change);
  if (answers != nullptr) write_answers(out, *answers, state_words());
  if (out.position() != parts) {
    first |= lead::has_parts;
    out.number(static_cast<std::uint32_t>(PartTag::end));
  }
  *record = static_cast<char>(first);
  size_ += static_cast<std::size_t>(out.position() - record);
  if (change.kind == Change::Kind::removed) close_track(number);
  return true;
}

// Encoding the one field here spares a copy of the block and an allocation.
Name ChangeWriter::take_frame() {
  std::array<char, headroom> head{changes_tag};
  ByteWriter out(&head[1]);
  out.number(size_);
  const auto head_size = static_cast<std::size_t>(out.position() - head.data());
  char* const begin = buffer_.data() + headroom - head_size;
  std::memcpy(begin, head.data(), head_size);
  const Name frame(begin, head_size + size_);
  size_ = 0;
  return frame;
}

}  // namespace surefoot::detail
