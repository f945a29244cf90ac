#include "server/src/session/pose_codes.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::detail {

void PoseCodes::begin(const PoseRing& ring, Tick oldest_baseline, int tick_rate) {
  ring_ = &ring;
  tick_rate_ = tick_rate;
  stride_ = ring.capacity();
  rows_.resize(static_cast<std::size_t>(oldest_baseline + 1));
  for (Row& each : rows_) each = {.wanted_before = each.wanted};
  codes_.resize(rows_.size() * stride_);
  long_codes_.clear();
  long_codes_.reserve((16 + 8 * ring.shown_words()) * stride_);
}

const PoseCodes::Code* PoseCodes::row(Tick age, std::size_t wanted) {
  rows_[static_cast<std::size_t>(age)].wanted += wanted;
  return begun_row(age);
}

// If nearly every code will be wanted, working them out in order is quicker than one by one.
PoseCodes::Code* PoseCodes::begun_row(Tick age) {
  Row& state = rows_[static_cast<std::size_t>(age)];
  Code* const codes = codes_.data() + static_cast<std::size_t>(age) * stride_;
  if (std::exchange(state.begun, true)) return codes;
  const auto ids = ring_->ids();
  std::fill_n(codes, ids.size(), Code());
  if (age == 0 || state.wanted_before < 4 * ids.size()) return codes;
  for (std::size_t slot = 0; slot < ids.size(); ++slot) {
    if (ids[slot] != CharacterId{}) codes[slot] = work_out(slot, age);
  }
  return codes;
}

std::uint32_t PoseCodes::copy_pose(std::size_t slot, Tick age, std::uint64_t*& to) {
  Code& code = begun_row(age)[slot];
  if ((code.first_ | code.second_) == 0) code = work_out(slot, age);
  std::uint64_t* const first = to;
  std::uint32_t bits = 0;
  if (code.is_ready()) {
    to = code.copy_to(to);
    bits = code.bit_count();
  } else {
    for (const std::uint64_t* piece = &long_codes_[code.second_ - 1]; *piece != 0; ++piece)
      bits += BitWriter::count_in(*to++ = *piece);
  }
  *first = BitWriter::piece(BitWriter::value_in(*first) >> slot_usual.size,
                            BitWriter::count_in(*first) - slot_usual.size);
  return bits - slot_usual.size;
}

PoseCodes::Code PoseCodes::work_out(std::size_t slot, Tick age) {
  const PackedPose& pose = ring_->row(ring_->tick())[slot];
  const std::span shown(ring_->shown(ring_->tick(), slot), ring_->shown_words());
  PoseWriter out;
  out.bits(slot_usual.bits, slot_usual.size);
  if (age > 0) {
    const Tick then = ring_->tick() - age;
    write_pose(out, pose, {ring_->row(then)[slot], age, tick_rate_, ring_->shown(then, slot)},
               shown);
  } else {
    out.number(static_cast<std::uint32_t>(pose.id), id_order);
    write_pose(out, pose, {PackedPose{}, 0, tick_rate_}, shown);
  }
  const std::span<const std::uint64_t> pieces = out.pieces();
  Code code;
  if (pieces.size() <= 2) {
    code.first_ = pieces.front();
    code.second_ = pieces.size() == 2 ? pieces.back() : 0;
    return code;
  }
  code.second_ = long_codes_.size() + 1;
  long_codes_.insert(long_codes_.end(), pieces.begin(), pieces.end());
  long_codes_.push_back(0);
  return code;
}

}  // namespace surefoot::detail
