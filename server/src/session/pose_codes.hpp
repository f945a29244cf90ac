// Each pose's code against each recent baseline, worked out at most once a tick. Most clients
// share a few baselines, so most of a snapshot is copied from here.
#pragma once

#include <vector>

#include "server/src/session/pose_ring.hpp"

namespace surefoot::detail {

/// One for each thread. An age is in ticks; 0 stands for the whole pose with its id.
class PoseCodes {
 public:
  /// `slot_usual` and then the pose, as pieces for a `BitWriter`.
  class Code {
   public:
    /// It has been worked out, and is at most two pieces.
    bool is_ready() const { return first_ != 0; }
    /// For one that is ready. It may write beyond the end, which it returns.
    std::uint64_t* copy_to(std::uint64_t* to) const {
      to[0] = first_;
      to[1] = second_;
      return to + (second_ != 0 ? 2 : 1);
    }
    std::uint32_t bit_count() const { return BitWriter::count_in(first_ + second_); }

   private:
    friend class PoseCodes;
    std::uint64_t first_ = 0;
    std::uint64_t second_ = 0;  // with no first: one more than where it starts in `long_codes_`
  };

  void begin(const PoseRing& ring, Tick oldest_baseline, int tick_rate);
  /// The codes of one age, by slot, for a caller who will want about this many.
  const Code* row(Tick age, std::size_t wanted);
  /// Writes a pose's pieces, without `slot_usual`, and moves `to` on. Returns how many bits.
  std::uint32_t copy_pose(std::size_t slot, Tick age, std::uint64_t*& to);

 private:
  struct Row {
    bool begun = false;  // its codes are this tick's
    std::size_t wanted = 0;
    std::size_t wanted_before = 0;  // on the last tick
  };

  Code* begun_row(Tick age);
  Code work_out(std::size_t slot, Tick age);

  const PoseRing* ring_ = nullptr;
  int tick_rate_ = 0;
  std::size_t stride_ = 0;
  std::vector<Code> codes_;
  std::vector<Row> rows_;                  // by age
  std::vector<std::uint64_t> long_codes_;  // the pieces of each, and then a zero
};

}  // namespace surefoot::detail
