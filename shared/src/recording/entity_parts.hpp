// A character's entities. Each is stored as its difference from the one of the same id in a list
// that writer and reader both have.
#pragma once

#include <vector>

#include "shared/src/core/rule_tables.hpp"
#include "shared/src/recording/byte_reader.hpp"
#include "shared/src/recording/byte_writer.hpp"
#include "shared/src/recording/recorded_kinds.hpp"

namespace surefoot::detail {

/// An `Entities` that takes memory for the live ones alone, since there may be 65,536 tracks.
class KeptEntities {
 public:
  /// True until the first `keep`.
  bool unset() const { return unset_; }
  std::span<const Entity> all() const { return live_; }
  bool same_as(const Entities& entities) const;
  void keep(const Entities& entities);
  void load(Entities& entities) const;

 private:
  bool unset_ = true;
  CharacterId owner_{};
  std::uint32_t spawned_ = 0;
  std::vector<Entity> live_;
};

/// The most that `write_entities` writes, with the part's tag and length.
inline constexpr std::size_t room_for_entities =
    (max_owned_entities + 2) * (2 * ByteWriter::max_number_size +
                                ByteWriter::delta_room(motion_words + block_words(Scope::entity)));

/// Writes a part. It leaves out any entity whose kind the rules lack.
void write_entities(ByteWriter& out, PartTag tag, const RuleTables& rules, const Entities& entities,
                    std::span<const Entity> base);
/// Reads the bytes of such a part. `base` must not lie in `entities`.
void read_entities(ByteReader& in, const RecordedKinds& kinds, std::span<const Entity> base,
                   Entities& entities);

}  // namespace surefoot::detail
