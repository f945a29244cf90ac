// Packing changes into a block of bytes.
#pragma once

#include <unordered_map>
#include <vector>

#include "shared/src/recording/packing.hpp"

namespace surefoot::detail {

class ChangeWriter {
 public:
  explicit ChangeWriter(const Rules& rules);

  /// True if a reader still holds the level, because a setting names it.
  bool holds_level(std::uint64_t hash) const;
  /// Appends a change to the block, which must not be `full`. False if there are too many tracks.
  bool add(std::uint32_t source, const Change& change);

  bool empty() const { return size_ == 0; }
  bool full() const;
  /// The block as the bytes of a RecordingFrame, valid until the next `add`, which starts a new
  /// one.
  Name take_frame();

 private:
  struct Track {
    bool open = false;
    std::uint32_t follower = 0;  // the track whose change came next last time
    std::uint64_t key = 0;       // source and character
    ClientId owner{};
    Tick tick = 0;
    Input input;
    State state;
  };
  struct Setting {
    std::uint64_t level = 0;
    int tick_rate = 0;
    Tuning tuning;
    WorldState world;
  };
  struct Cursor;

  std::uint32_t number_for(std::uint64_t key);
  bool matches(const Setting& setting, const World& world) const;
  std::size_t setting_for(const World& world, Cursor& out);

  BlockSizes sizes_;
  std::vector<Track> tracks_;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;  // by key
  std::uint32_t last_number_ = 0;
  std::vector<std::uint32_t> free_numbers_;
  std::array<Setting, setting_slots> settings_;
  std::size_t current_setting_ = 0;
  std::size_t next_setting_ = 0;
  std::vector<char> buffer_;
  std::size_t size_ = 0;
};

}  // namespace surefoot::detail
