// Packing changes into a block of bytes.
#pragma once

#include <unordered_map>
#include <vector>

#include "shared/src/recording/body_parts.hpp"
#include "shared/src/recording/byte_writer.hpp"
#include "shared/src/recording/entity_parts.hpp"

namespace surefoot::detail {

/// A track is one character of one session. Each change is written as its difference from the last
/// on its track, so the cost does not depend on how many other characters or tunings there are.
class ChangeWriter {
 public:
  /// The rules must outlive it.
  explicit ChangeWriter(const Rules& rules);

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
    bool has_server_fields = false;
    std::uint32_t next_guess = 0;  // the track whose change came after this one's last time
    std::uint64_t key = 0;         // source and character
    ClientId owner{};
    int tick_rate = 0;
    Tick tick = 0;
    std::uint64_t level = 0;
  };

  std::uint32_t find_or_add_track(std::uint64_t key);
  void close_track(std::uint32_t number);
  std::span<std::uint32_t> last_block(std::uint32_t number, Scope scope);
  void write_lasting_parts(ByteWriter& out, std::uint32_t number, std::uint64_t key,
                           const Change& change);
  void write_entity_parts(ByteWriter& out, std::uint32_t number, const Change& change);
  /// For this much more, and a change.
  void make_room(std::size_t room);
  std::size_t state_words() const { return block_starts_[index_of(Scope::state) + 1]; }
  void write_bodies(std::uint32_t source, std::size_t room);
  void write_correction(ByteWriter& out, const Change& change) const;

  const RuleTables& rules_;
  // The last blocks of all tracks lie end to end, and take only the words that are declared.
  std::array<std::size_t, recorded_scopes.size() + 1> block_starts_{};
  std::vector<std::uint32_t> last_blocks_;
  std::vector<Track> tracks_;
  std::vector<KeptEntities> last_entities_;  // by track, as far as any has had them
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;  // by key
  std::vector<std::uint32_t> free_numbers_;
  std::uint32_t last_number_ = 0;
  BodyWriter bodies_;
  std::size_t room_for_a_change_ = 0;
  std::vector<char> buffer_;
  std::size_t size_ = 0;
};

}  // namespace surefoot::detail
