#include "shared/src/recording/change_reader.hpp"

#include <algorithm>
#include <cstring>

namespace surefoot::detail {
namespace {

// Far past any match, and far enough from overflow for any arithmetic on ticks.
constexpr Tick max_tick = Tick{1} << 52;

}  // namespace

// Reading past the end gives zeros and clears `ok`.
struct ChangeReader::Cursor {
  Name rest;
  bool ok = true;

  void bytes(void* to, std::size_t size) {
    ok = ok && size <= rest.size();
    if (!ok || size == 0) return;
    std::memcpy(to, rest.data(), size);
    rest.remove_prefix(size);
  }

  unsigned byte() {
    unsigned char value = 0;
    bytes(&value, 1);
    return value;
  }

  std::uint64_t number(std::uint64_t max = UINT64_MAX) {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const unsigned next = byte();
      value |= std::uint64_t{next & 0x7F} << shift;
      if (next < 0x80 && value <= max) return value;
      if (next < 0x80) break;
    }
    ok = false;
    return 0;
  }

  std::uint32_t id() { return static_cast<std::uint32_t>(number(UINT32_MAX)); }

  void delta(RecordedBlock& block, std::size_t count) {
    std::uint64_t mask = 0;
    bytes(&mask, (count + 7) / 8);
    for (std::size_t i = 0; i < count; ++i) {
      if ((mask >> i & 1) != 0) bytes(&block[i], sizeof block[i]);
    }
  }
};

bool ChangeReader::read(Name block, const std::function<void(const RecordedChange&)>& see) {
  for (Cursor in{block}; !in.rest.empty();) {
    const unsigned first = in.byte();
    const unsigned kind = first & tag::kind_bits;
    const bool sound = kind == tag::track     ? read_track(in)
                       : kind == tag::setting ? read_setting(in)
                                              : read_change(in, first, see);
    if (!sound) return false;
  }
  return true;
}

bool ChangeReader::read_track(Cursor& in) {
  // Numbers are given out in order, so a false one cannot claim much memory.
  const std::size_t number = in.number(std::min(tracks_.size(), max_tracks - 1));
  if (number == tracks_.size()) tracks_.emplace_back();
  Track& track = tracks_[number];
  track.open = true;
  track.source = in.id();
  track.character = CharacterId{in.id()};
  track.owner = ClientId{in.id()};
  return in.ok;
}

bool ChangeReader::read_setting(Cursor& in) {
  const Rules& rules = rules_.rules();
  const std::size_t slot = in.number(setting_slots - 1);
  const std::uint64_t hash = in.number();
  Setting setting{.tick_rate = static_cast<int>(in.number(max_tick_rate)),
                  .tuning = rules.initial<Scope::tuning>(),
                  .world = rules.initial<Scope::world>()};
  RecordedBlock block{};
  in.bytes(block.data(), 4 * rules_.sizes()[Scope::tuning]);
  rules_.convert(block, setting.tuning);
  in.bytes(block.data(), 4 * rules_.sizes()[Scope::world]);
  rules_.convert(block, setting.world);

  const ReplayLevel* level =
      newest_level_ && newest_level_->level.hash == hash ? &*newest_level_ : nullptr;
  for (const Setting& other : settings_) {
    if (other.tick_rate != 0 && other.level.level.hash == hash) level = &other.level;
  }
  if (!in.ok || level == nullptr || setting.tick_rate < min_tick_rate) return false;
  setting.level = *level;
  setting.lack = level->lack;
  for (const Status& status : {rules.check(setting.tuning), rules.check(setting.world)}) {
    if (!status) setting.lack = "these rules refuse a recorded value: " + status.message();
  }
  settings_[slot] = std::move(setting);
  return true;
}

bool ChangeReader::read_move(Cursor& in, unsigned first, Track& track, Move& move) {
  in.delta(track.input, rules_.sizes()[Scope::input]);
  requests_.resize((first & tag::requests) != 0 ? in.number(max_move_requests) : 0);
  for (Request& request : requests_) {
    const RequestId kind = rules_.request(in.number());
    const std::size_t size_and_expired = in.number(2 * max_payload + 1);
    std::array<std::byte, max_payload> payload{};
    in.bytes(payload.data(), size_and_expired / 2);
    request = {kind, Bytes(payload).first(size_and_expired / 2), size_and_expired % 2 != 0};
  }
  contacts_.resize((first & tag::contacts) != 0 ? in.number(max_recorded_contacts) : 0);
  in.bytes(contacts_.data(), contacts_.size() * sizeof(Contact));
  move = {track.tick, rules_.rules().initial<Scope::input>(), requests_, contacts_,
          (first & tag::filled) != 0};
  rules_.convert(track.input, move.input);
  return in.ok;
}

bool ChangeReader::read_change(Cursor& in, unsigned first,
                               const std::function<void(const RecordedChange&)>& see) {
  const std::size_t number = in.number();
  if (number >= tracks_.size() || !tracks_[number].open) return false;
  Track& track = tracks_[number];
  track.tick = (first & tag::tick_jump) != 0 ? static_cast<Tick>(in.number()) : track.tick + 1;
  if ((first & tag::other_setting) != 0) current_setting_ = in.number(setting_slots - 1);
  const Setting& setting = settings_[current_setting_];
  if (setting.tick_rate == 0 || track.tick > max_tick || track.tick < -max_tick) return false;

  const Rules& rules = rules_.rules();
  State state = rules.initial<Scope::state>();
  State before = state;
  Move move;
  Change change{
      .kind = static_cast<Change::Kind>(first & tag::kind_bits),
      .character = track.character,
      .owner = track.owner,
      .tick = track.tick,
      .world = {&rules, &setting.level.level, &setting.tuning, &setting.world, setting.tick_rate},
      .state = &state};
  if (has_move(change.kind)) {
    if (!read_move(in, first, track, move)) return false;
    change.move = &move;
  }
  in.delta(track.state, rules_.sizes()[Scope::state]);
  rules_.convert(track.state, state);
  if (change.kind == Change::Kind::corrected) {
    const unsigned why = in.byte();
    change.causes = {(why & 1) != 0, (why & 2) != 0, (why & 4) != 0, (why & 8) != 0};
    RecordedBlock predicted = track.state;
    in.delta(predicted, rules_.sizes()[Scope::state]);
    rules_.convert(predicted, before);
    change.before = &before;
  }
  if (!in.ok) return false;

  see({track.source, change, track.previous ? &*track.previous : nullptr, setting.lack});
  track.previous = state;
  if (change.kind == Change::Kind::removed) track = {};
  return true;
}

}  // namespace surefoot::detail
