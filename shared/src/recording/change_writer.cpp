#include "shared/src/recording/change_writer.hpp"

#include <algorithm>
#include <cstring>

#include "shared/src/core/words.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t block_target = 1 << 16;
constexpr std::size_t max_record_size = 4096 + max_recorded_contacts * sizeof(Contact);
constexpr std::size_t headroom = 8;       // for the frame's field tag and length
constexpr char changes_tag = 3 << 3 | 2;  // RecordingFrame.changes

static_assert(sizeof(Contact) == 32 && block_words(Scope::state) <= 64);

}  // namespace

// Unchecked, since the buffer always has room for the largest record.
struct ChangeWriter::Cursor {
  char* at;

  void byte(unsigned value) { *at++ = static_cast<char>(value); }

  void bytes(const void* data, std::size_t size) {
    std::memcpy(at, data, size);
    at += size;
  }

  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) byte(static_cast<unsigned>(value) | 0x80);
    byte(static_cast<unsigned>(value));
  }

  // A bit for each word, then the words that differ. Which do is too random for a branch.
  template <Scope S>
  void delta(const Values<S>& now, Values<S>& last, std::size_t count) {
    char* const mask_at = at;
    char* out = at + (count + 7) / 8;
    std::uint64_t mask = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t word = Words::of(now)[i];
      const std::uint64_t differs = word != Words::of(last)[i] ? 1 : 0;
      Words::of(last)[i] = word;
      std::memcpy(out, &word, sizeof word);
      out += differs * sizeof word;
      mask |= differs << i;
    }
    for (std::size_t i = 0; i < count; i += 8) mask_at[i / 8] = static_cast<char>(mask >> i);
    at = out;
  }

  void requests(std::span<const Request> all) {
    byte(static_cast<unsigned>(std::min(all.size(), max_move_requests)));
    for (const Request& request : all.first(std::min(all.size(), max_move_requests))) {
      const Bytes payload = request.payload.bytes();
      number(static_cast<std::uint32_t>(request.kind));
      number(payload.size() * 2 + (request.expired ? 1 : 0));
      bytes(payload.data(), payload.size());
    }
  }

  void contacts(std::span<const Contact> all) {
    const std::size_t count = std::min(all.size(), max_recorded_contacts);
    number(count);
    bytes(all.data(), count * sizeof(Contact));
  }
};

ChangeWriter::ChangeWriter(const Rules& rules)
    : buffer_(headroom + block_target + max_record_size) {
  for (const Scope scope : {Scope::state, Scope::input, Scope::tuning, Scope::world}) {
    sizes_[scope] = used_words(rules, scope);
  }
}

bool ChangeWriter::full() const { return size_ >= block_target; }

bool ChangeWriter::holds_level(std::uint64_t hash) const {
  return std::any_of(settings_.begin(), settings_.end(), [&](const Setting& setting) {
    return setting.level == hash && setting.tick_rate != 0;
  });
}

bool ChangeWriter::matches(const Setting& setting, const World& world) const {
  return setting.level == world.level->hash && setting.tick_rate == world.tick_rate &&
         std::memcmp(&setting.tuning, world.tuning, 4 * sizes_[Scope::tuning]) == 0 &&
         std::memcmp(&setting.world, world.state, 4 * sizes_[Scope::world]) == 0;
}

std::size_t ChangeWriter::setting_for(const World& world, Cursor& out) {
  for (std::size_t i = 0; i < setting_slots; ++i) {
    const std::size_t slot = (current_setting_ + i) % setting_slots;
    if (matches(settings_[slot], world)) return slot;
  }
  const std::size_t slot = next_setting_++ % setting_slots;
  settings_[slot] = {world.level->hash, world.tick_rate, *world.tuning, *world.state};
  out.byte(tag::setting);
  out.number(slot);
  out.number(world.level->hash);
  out.number(static_cast<std::uint64_t>(world.tick_rate));
  out.bytes(world.tuning, 4 * sizes_[Scope::tuning]);
  out.bytes(world.state, 4 * sizes_[Scope::world]);
  return slot;
}

// A server moves its characters in the same order each tick, and by then the hash table has left
// the cache, so guessing from the last tick is much the cheaper way.
std::uint32_t ChangeWriter::number_for(std::uint64_t key) {
  if (!tracks_.empty()) {
    const std::uint32_t guess = tracks_[last_number_].follower;
    if (tracks_[guess].open && tracks_[guess].key == key) return last_number_ = guess;
  }
  const auto [entry, is_new] = numbers_.try_emplace(key, tracks_.size());
  if (is_new && free_numbers_.empty()) {
    tracks_.emplace_back();
  } else if (is_new) {
    entry->second = free_numbers_.back();
    free_numbers_.pop_back();
  }
  tracks_[last_number_].follower = entry->second;
  return last_number_ = entry->second;
}

bool ChangeWriter::add(std::uint32_t source, const Change& change) {
  const auto character = static_cast<std::uint32_t>(change.character);
  const std::uint64_t key = std::uint64_t{source} << 32 | character;
  const std::uint32_t number = number_for(key);
  if (number >= max_tracks) return false;
  Track& track = tracks_[number];
  Cursor out{buffer_.data() + headroom + size_};
  if (!track.open || track.owner != change.owner) {
    track.open = true;
    track.key = key;
    track.owner = change.owner;
    out.byte(tag::track);
    for (const auto id : {number, source, character, static_cast<std::uint32_t>(track.owner)}) {
      out.number(id);
    }
  }
  const std::size_t setting = setting_for(change.world, out);
  const Move* move = has_move(change.kind) ? change.move : nullptr;
  const auto tick = static_cast<std::uint64_t>(change.tick);

  auto first = static_cast<unsigned>(change.kind);
  if (move != nullptr && move->filled) first |= tag::filled;
  if (move != nullptr && !move->requests.empty()) first |= tag::requests;
  if (move != nullptr && !move->contacts.empty()) first |= tag::contacts;
  if (tick != static_cast<std::uint64_t>(track.tick) + 1) first |= tag::tick_jump;
  if (setting != current_setting_) first |= tag::other_setting;
  out.byte(first);
  out.number(number);
  if ((first & tag::tick_jump) != 0) out.number(tick);
  if ((first & tag::other_setting) != 0) out.number(setting);
  track.tick = change.tick;
  current_setting_ = setting;

  if (move != nullptr) {
    out.delta(move->input, track.input, sizes_[Scope::input]);
    if (!move->requests.empty()) out.requests(move->requests);
    if (!move->contacts.empty()) out.contacts(move->contacts);
  }
  out.delta(*change.state, track.state, sizes_[Scope::state]);
  if (change.kind == Change::Kind::corrected) {
    const Causes& why = change.causes;
    out.byte((why.edit ? 1 : 0) | (why.filled ? 2 : 0) | (why.late_request ? 4 : 0) |
             (why.late_change ? 8 : 0));
    State base = track.state;
    out.delta(change.before != nullptr ? *change.before : track.state, base, sizes_[Scope::state]);
  } else if (change.kind == Change::Kind::removed) {
    free_numbers_.push_back(number);
    numbers_.erase(key);
    track = {};
  }
  size_ = static_cast<std::size_t>(out.at - buffer_.data()) - headroom;
  return true;
}

// Encoding the one field here spares a copy of the block and an allocation.
Name ChangeWriter::take_frame() {
  std::array<char, headroom> head{changes_tag};
  Cursor out{&head[1]};
  out.number(size_);
  const auto head_size = static_cast<std::size_t>(out.at - head.data());
  char* const begin = buffer_.data() + headroom - head_size;
  std::memcpy(begin, head.data(), head_size);
  const Name frame(begin, head_size + size_);
  size_ = 0;
  return frame;
}

}  // namespace surefoot::detail
