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
    std::uint32_t number = 0;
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

  bool matches(const Setting& setting, const World& world) const;
  std::size_t setting_for(const World& world, Cursor& out);

  BlockSizes sizes_;
  std::unordered_map<std::uint64_t, Track> tracks_;  // by source and character
  std::vector<std::uint32_t> free_numbers_;
  std::array<Setting, setting_slots> settings_;
  std::size_t current_setting_ = 0;
  std::size_t next_setting_ = 0;
  std::vector<char> buffer_;
  std::size_t size_ = 0;
};

}  // namespace surefoot::detail
