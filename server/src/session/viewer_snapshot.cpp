// Filling one snapshot: each pose against what the client holds, and by priority if not all fit.
#include <algorithm>
#include <bit>
#include <utility>

#include "server/src/session/viewer.hpp"

namespace surefoot::detail {
namespace {

constexpr std::uint8_t near_priority = 63;
constexpr std::uint8_t newcomer_priority = 62;
/// After this many snapshots a character outranks all that have waited less, however near they are.
constexpr int starving = 7;

std::uint8_t priority_of(std::uint32_t sent, std::uint8_t weight) {
  const int waited = std::countr_zero(sent);
  return static_cast<std::uint8_t>(waited < starving ? waited * weight : 28 + waited);
}

SlotCode left_out(bool ever_sent) { return ever_sent ? slot_skipped : slot_empty; }

SlotCode older_by(int age) {
  return {slot_older.bits | static_cast<std::uint64_t>(age) << slot_older.size,
          slot_older.size + baseline_age_bits};
}

std::uint64_t piece_of(SlotCode code) {
  return BitWriter::piece(code.bits, static_cast<std::uint32_t>(code.size));
}

}  // namespace

std::uint32_t Viewer::baselines(std::int64_t number, Tick tick) const {
  const auto ages = std::min<std::int64_t>(
      view_window - 1, number - 1 - timeline_.snapshot_at(tick - oldest_baseline(timeline_) - 1));
  const std::int64_t newest_age = number - held_.newest;
  if (newest_age <= 0 || newest_age > ages) return 0;
  return static_cast<std::uint32_t>(
      low_bits(std::uint64_t{held_.mask} << newest_age, static_cast<int>(ages) + 1));
}

template <bool rationed>
Viewer::Coded Viewer::code_slots(std::int64_t number, Tick tick, ViewScratch& scratch) {
  const auto ticks_back = [&](int age) { return tick - timeline_.tick_of_snapshot(number - age); };
  const std::uint32_t usable = baselines(number, tick);
  const std::uint32_t usual_bit = usable & (0U - usable);
  const int usual = usable == 0 ? 0 : std::countr_zero(usable);
  const PoseCodes::Code* const usual_codes =
      scratch.codes.row(usable == 0 ? 0 : ticks_back(usual), entries_.size());

  std::uint64_t* piece = scratch.pieces.data();
  *piece++ = BitWriter::piece(entries_.size(), slot_count_bits);
  *piece++ = BitWriter::piece(static_cast<std::uint64_t>(usual), baseline_age_bits);
  std::size_t total = slot_count_bits + baseline_age_bits;
  ViewScratch::Plan* plan = scratch.plans.data();
  std::uint16_t* slot = sent_slots_.row(index_of(number));
  for (Entry& entry : entries_) {
    const bool chosen = !rationed || plan->chosen;
    const std::uint32_t sent = rationed ? entry.sent : entry.sent << 1;
    const std::uint16_t source = entry.source;
    std::uint32_t cost = 0;
    bool newcomer = false;
    entry.sent = sent | 1;
    *slot = source;
    if (chosen && (sent & usual_bit) != 0 && usual_codes[source].is_ready()) [[likely]] {
      const PoseCodes::Code code = usual_codes[source];
      cost = code.bit_count();
      piece = code.copy_to(piece);
    } else if (chosen && entry.id != CharacterId{}) {
      const bool whole = (sent & usable) == 0;
      const int age = whole ? 0 : std::countr_zero(sent & usable);
      const SlotCode head = whole ? slot_whole : age == usual ? slot_usual : older_by(age);
      *piece = piece_of(head);
      std::uint64_t* end = piece + 1;
      cost = static_cast<std::uint32_t>(head.size) +
             scratch.codes.copy_pose(source, whole ? 0 : ticks_back(age), end);
      piece = end;
      newcomer = !std::exchange(entry.ever_sent, true);
    } else {
      *piece++ = piece_of(left_out(entry.ever_sent));
      cost = static_cast<std::uint32_t>(left_out(entry.ever_sent).size);
      entry.sent = sent;
      *slot = entry.ever_sent ? not_sent : nobody;
    }
    plan->cost = static_cast<std::uint16_t>(cost);
    plan->newcomer = newcomer;
    total += cost;
    ++plan;
    ++slot;
  }
  return {{scratch.pieces.data(), piece}, total};
}

// A count of the bits wanted at each priority finds the cut-off without sorting.
void Viewer::ration(std::size_t budget_bits, std::size_t longest_pose_bits, ViewScratch& scratch) {
  const auto plans = std::span(scratch.plans).first(entries_.size());
  const auto extra = [&](std::size_t slot) {
    return std::max(0, plans[slot].cost - left_out(entries_[slot].ever_sent).size);
  };
  std::array<int, near_priority + 1> wanted{};
  int room = static_cast<int>(budget_bits) - slot_count_bits - baseline_age_bits;
  int largest = 0;
  for (std::size_t slot = 0; slot < plans.size(); ++slot) {
    const Entry& entry = entries_[slot];
    plans[slot].priority =
        entry.ever_sent ? priority_of(entry.sent, entry.weight) : newcomer_priority;
    wanted[plans[slot].priority] += extra(slot);
    room -= left_out(entry.ever_sent).size;
    largest = std::max(largest, extra(slot));
  }
  // However small the budget, one pose goes, so that everyone is sent in the end.
  room = std::max(room, static_cast<int>(longest_pose_bits));

  // If the near ones could take all the room, they come first only every other time.
  int near_bits = 0;
  for (const std::uint16_t slot : near()) near_bits += extra(slot);
  near_gave_way_ = near_bits + largest > room && !near_gave_way_;
  for (const std::uint16_t slot : near().first(near_gave_way_ ? 0 : near_count_)) {
    wanted[plans[slot].priority] -= extra(slot);
    plans[slot].priority = near_priority;
    wanted[near_priority] += extra(slot);
  }
  std::size_t cut = near_priority;
  for (; cut > 0 && wanted[cut] <= room; --cut) room -= wanted[cut];

  // Ties take turns: the first to be left out comes first next time.
  bool turn_passed = cut == near_priority;
  std::size_t slot = (turn_passed ? looks_ * std::size_t{61} : next_in_turn_) % plans.size();
  for (std::size_t i = 0; i < plans.size(); ++i, slot = slot + 1 == plans.size() ? 0 : slot + 1) {
    ViewScratch::Plan& plan = plans[slot];
    const bool fits = plan.priority == cut && extra(slot) <= room;
    if (fits) room -= extra(slot);
    plan.chosen = plan.priority > cut || fits || extra(slot) == 0;
    if (turn_passed || plan.chosen || plan.priority != cut) continue;
    next_in_turn_ = static_cast<std::uint16_t>(slot);
    turn_passed = true;
  }
}

std::size_t Viewer::least_pose_bytes(const PoseRing& ring) const {
  const std::size_t code_bits =
      slot_count_bits + baseline_age_bits + entries_.size() * slot_empty.size;
  return (code_bits + 7) / 8 + max_pose_bytes(ring.shown_words());
}

bool Viewer::poses_turn(std::int64_t number) {
  poses_had_turn_ = !poses_had_turn_;
  if (poses_had_turn_) without_state_.add(number);
  return poses_had_turn_;
}

Bytes Viewer::write_events(Tick tick, std::size_t room, ViewScratch& scratch) {
  if (!feed_) return {};
  feed_->write(timeline_.snapshot_at(tick), tick, held_, room, scratch.events.list);
  return scratch.events.list.bytes();
}

void Viewer::write_nobody(const PoseRing& ring, ViewScratch& scratch) {
  const std::int64_t number = timeline_.snapshot_at(ring.tick());
  scratch.poses.clear();
  scratch.poses.bits(entries_.size(), slot_count_bits);
  scratch.poses.bits(all_skipped, baseline_age_bits);
  for (Entry& entry : entries_) entry.sent <<= 1;
  std::fill_n(sent_slots_.row(index_of(number)), entries_.size(), not_sent);
  near_count_ = 0;
  *sent_.row(index_of(number)) = {number, ring.tick(), static_cast<std::uint16_t>(entries_.size())};
}

void Viewer::write(const PoseRing& ring, std::size_t budget, ViewScratch& scratch) {
  const std::int64_t number = timeline_.snapshot_at(ring.tick());
  scratch.poses.clear();
  if (!entries_.empty()) {
    const std::size_t longest_bits = max_pose_bytes(ring.shown_words()) * 8;
    scratch.plans.resize(max_in_view_);
    scratch.pieces.resize(3 + max_in_view_ * (1 + most_pieces(longest_bits)));
    // Usually all fit, so it takes that for granted and goes back if they do not.
    Coded coded = code_slots<false>(number, ring.tick(), scratch);
    if (coded.bits > budget * 8) {
      for (std::size_t slot = 0; slot < entries_.size(); ++slot) {
        entries_[slot].sent &= ~1U;
        entries_[slot].ever_sent &= !scratch.plans[slot].newcomer;
      }
      ration(budget * 8, longest_bits, scratch);
      coded = code_slots<true>(number, ring.tick(), scratch);
    }
    scratch.poses.pieces(coded.pieces);
  }

  const std::uint16_t* const slots = sent_slots_.row(index_of(number));
  const auto near_end =
      std::remove_if(near_.begin(), near_.begin() + static_cast<std::ptrdiff_t>(near_count_),
                     [&](std::uint16_t slot) { return slots[slot] >= not_sent; });
  near_count_ = static_cast<std::size_t>(near_end - near_.begin());
  Sent& sent = *sent_.row(index_of(number));
  sent = {number, ring.tick(), static_cast<std::uint16_t>(entries_.size()),
          static_cast<std::uint16_t>(near_count_)};
  for (std::size_t i = 0; i < near_count_; ++i) sent.near_sources[i] = slots[near_[i]];
}

}  // namespace surefoot::detail
