// The game's fields that other players get. They are kept beside each packed pose, as a run of
// words, so that a game stores only as many as it declares.
#pragma once

#include <array>
#include <span>

#include "shared/src/core/words.hpp"
#include "surefoot/pose.hpp"

namespace surefoot::detail {

/// The float that is `share` of the way between two, all as words.
std::uint32_t blend_word(std::uint32_t from, std::uint32_t to, float share);

class ShownFields {
 public:
  explicit ShownFields(const Rules& rules);

  /// The length of each character's run.
  std::size_t words() const { return count_; }
  /// `server` holds the character's server fields, as words.
  void pack(const State& state, std::span<const std::uint32_t> server,
            std::span<std::uint32_t> run) const;
  /// Gives a pose the values of `from`, with the blended ones `share` of the way to `to`.
  void unpack(const std::uint32_t* from, const std::uint32_t* to, float share, Pose& pose) const;
  /// The same for the state fields alone, into a state that is all zeros.
  void unpack_state(const std::uint32_t* from, const std::uint32_t* to, float share,
                    State& state) const;

 private:
  struct Word {
    std::uint16_t slot = 0;
    bool server = false;  // or else it is state
    bool blended = false;
  };

  std::array<Word, max_shown_words> words_{};
  std::size_t count_ = 0;
  std::size_t state_words_;
  std::size_t server_words_;
};

}  // namespace surefoot::detail
