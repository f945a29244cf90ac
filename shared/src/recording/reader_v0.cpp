// Changes as the first release packed them. Nothing writes this form any more, so it never grows.
#include <algorithm>
#include <vector>

#include "shared/src/recording/change_reader.hpp"

namespace surefoot::detail {
namespace {

// A record's first byte. Kinds 0 to 5 are those of Change::Kind.
constexpr unsigned kind_bits = 7;
constexpr unsigned track_record = 6;
constexpr unsigned setting_record = 7;
constexpr unsigned was_filled = 8;
constexpr unsigned has_requests = 16;
constexpr unsigned has_contacts = 32;
constexpr unsigned has_tick = 64;
constexpr unsigned has_setting = 128;

constexpr std::size_t setting_slots = 16;

class ReaderV0 final : public ChangeReader {
 public:
  ReaderV0(const RecordedRules& rules, ChangeSink& sink) : rules_(rules), sink_(sink) {}

  void add_level(ReplayLevel level) override { newest_level_ = std::move(level); }

  bool read(Name block) override {
    ByteReader in(block);
    while (!in.at_end()) {
      const unsigned first = in.byte();
      if ((first & kind_bits) == track_record) {
        // Numbers are given out in order, so a false one cannot claim much memory.
        const std::size_t number = in.number(std::min(tracks_.size(), max_tracks - 1));
        if (number == tracks_.size()) tracks_.emplace_back(rules_);
        read_identity(in, tracks_[number]);
      } else if ((first & kind_bits) == setting_record) {
        read_setting(in);
      } else {
        read_change(in, first);
      }
    }
    return in.ok();
  }

 private:
  // What is in force for any change that names its slot.
  struct Setting {
    ReplayLevel level;
    int tick_rate = 0;  // 0 while the slot is empty
    Tuning tuning;
    WorldState world;
    std::string problem;
  };

  template <Scope S>
  Values<S> read_block(ByteReader& in) const {
    Values<S> values = rules_.blank<S>();
    for (std::size_t i = 0; i < rules_.words(S); ++i) {
      rules_.store(values, i, in.value<std::uint32_t>());
    }
    return values;
  }

  template <Scope S>
  void read_delta(ByteReader& in, Values<S>& values) const {
    in.for_each_bit(rules_.words(S),
                    [&](std::size_t i) { rules_.store(values, i, in.value<std::uint32_t>()); });
  }

  void read_setting(ByteReader& in) {
    const std::size_t slot = in.number(setting_slots - 1);
    const std::uint64_t hash = in.number();
    Setting setting;
    setting.tick_rate = static_cast<int>(in.number(max_tick_rate));
    setting.tuning = read_block<Scope::tuning>(in);
    setting.world = read_block<Scope::world>(in);

    const ReplayLevel* level =
        newest_level_ && newest_level_->level.hash == hash ? &*newest_level_ : nullptr;
    for (const Setting& other : settings_) {
      if (other.tick_rate != 0 && other.level.level.hash == hash) level = &other.level;
    }
    if (level == nullptr || setting.tick_rate < min_tick_rate) return in.fail();
    setting.level = *level;
    setting.problem = problem_with(rules_.rules(), setting.tuning, setting.world);
    if (setting.problem.empty()) setting.problem = level->problem;
    settings_[slot] = std::move(setting);
  }

  Move read_move(ByteReader& in, unsigned first, ReadTrack& track) {
    read_delta(in, track.input);
    requests_.resize((first & has_requests) != 0 ? in.number(max_move_requests) : 0);
    for (Request& request : requests_) request = read_request(in, rules_);
    contacts_.resize((first & has_contacts) != 0 ? in.number(max_recorded_contacts) : 0);
    for (Contact& contact : contacts_) contact = read_contact(in);
    return {track.tick, rules_.renumbered(track.input), requests_, contacts_,
            (first & was_filled) != 0};
  }

  void read_change(ByteReader& in, unsigned first) {
    const std::size_t number = in.number();
    if (number >= tracks_.size() || !tracks_[number].open) return in.fail();
    ReadTrack& track = tracks_[number];
    read_tick(in, (first & has_tick) != 0, track);
    if ((first & has_setting) != 0) current_setting_ = in.number(setting_slots - 1);
    const Setting& setting = settings_[current_setting_];
    if (setting.tick_rate == 0) return in.fail();

    Change change{.kind = static_cast<Change::Kind>(first & kind_bits),
                  .character = track.character,
                  .owner = track.owner,
                  .tick = track.tick,
                  .world = {&rules_.rules(), &setting.level.level, &setting.tuning, &setting.world,
                            setting.tick_rate}};
    const Move move = has_move(change.kind) ? read_move(in, first, track) : Move{};
    if (has_move(change.kind)) change.move = &move;
    read_delta(in, track.state);
    const State state = rules_.renumbered(track.state);
    change.state = &state;
    State before = track.state;
    if (change.kind == Change::Kind::corrected) {
      const unsigned why = in.byte();
      change.causes = {(why & 1) != 0, (why & 2) != 0, (why & 4) != 0, (why & 8) != 0};
      read_delta(in, before);
      before = rules_.renumbered(before);
      change.before = &before;
      // It was not stored, so the error on the corrected tick stands in for it.
      change.distance = length(state.get(field::position) - before.get(field::position));
    }
    if (!in.ok()) return;

    sink_.change(
        {track.source, change, track.previous ? &*track.previous : nullptr, setting.problem});
    track.previous = state;
    if (change.kind == Change::Kind::removed) track = ReadTrack(rules_);
  }

  const RecordedRules& rules_;
  ChangeSink& sink_;
  std::vector<ReadTrack> tracks_;
  std::array<Setting, setting_slots> settings_;
  std::size_t current_setting_ = 0;
  std::optional<ReplayLevel> newest_level_;
  std::vector<Request> requests_;
  std::vector<Contact> contacts_;
};

}  // namespace

std::unique_ptr<ChangeReader> make_reader_v0(const RecordedRules& rules, ChangeSink& sink) {
  return std::make_unique<ReaderV0>(rules, sink);
}

}  // namespace surefoot::detail
