// Relevance: who is in a client's view.
#include "server/src/session/viewer.hpp"

#include <bit>
#include <utility>

namespace surefoot::detail {
namespace {

/// Distances change slowly, so the choice is made again only this often, or when someone arrives.
constexpr int choices_per_second = 2;
/// Those in view count as this much nearer (squared), so that nobody flickers at the boundary.
constexpr float staying_bonus = 0.85F;
constexpr float contact_reach = 8;
constexpr float unlimited = 1e18F;

float squared(Vec3 a) { return dot(a, a); }

/// Sorts by distance, then by slot: the bits of a positive float order as its value does.
std::uint64_t key(float distance_squared, std::size_t slot) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(distance_squared)} << 16 | slot;
}
float distance_in(std::uint64_t key) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(key >> 16));
}
std::uint16_t slot_in(std::uint64_t key) { return static_cast<std::uint16_t>(key); }

std::uint8_t weight_at(float distance_squared) {
  return static_cast<std::uint8_t>(1 + (distance_squared < 15 * 15 ? 1 : 0) +
                                   (distance_squared < 40 * 40 ? 1 : 0) +
                                   (distance_squared < 80 * 80 ? 1 : 0));
}

}  // namespace

Viewer::Viewer(const Timeline& timeline, const ServerConfig& config)
    : timeline_(timeline),
      max_in_view_(static_cast<std::size_t>(config.max_in_view)),
      view_distance_(config.view_distance),
      contact_(config.player_contact),
      sent_(static_cast<std::size_t>(
          timeline.history_ticks() * timeline.snapshot_rate / timeline.tick_rate + 2)),
      sent_slots_(sent_.size() * max_in_view_) {
  entries_.reserve(max_in_view_);
}

void Viewer::clear() {
  entries_.clear();
  hidden_.clear();
  for (Sent& sent : sent_) sent.slot_count = sent.near_count = 0;
  near_count_ = 0;
  stale_ = true;
}

void Viewer::hide(CharacterId character, bool hidden) {
  const auto at = std::lower_bound(hidden_.begin(), hidden_.end(), character);
  if (hidden == (at != hidden_.end() && *at == character)) return;
  if (hidden) {
    hidden_.insert(at, character);
  } else {
    hidden_.erase(at);
  }
  stale_ = true;
}

bool Viewer::must_choose_again(const PoseRing& ring, Vec3 centre) const {
  const auto interval =
      static_cast<std::uint32_t>(std::max(1, timeline_.snapshot_rate / choices_per_second));
  return stale_ || looks_ % interval == 0 ||
         std::ranges::any_of(ring.arrivals(), [&](const PoseRing::Arrival& arrival) {
           return squared(arrival.position - centre) <= reach_squared_;
         });
}

void Viewer::look(const PoseRing& ring, CharacterId self, std::optional<Vec3> centre,
                  ViewScratch& scratch) {
  scratch.keys.reserve(ring.capacity());
  scratch.sorted.reserve(ring.capacity());
  stale_ |= self != self_;
  self_ = self;
  ++looks_;
  if (must_choose_again(ring, centre.value_or(Vec3{}))) {
    choose(ring, centre.value_or(Vec3{}), centre ? view_distance_ : unlimited, scratch);
  } else {
    const auto ids = ring.ids();
    for (Entry& entry : entries_) {
      if (entry.id != CharacterId{} && ids[entry.source] != entry.id) entry = {};
    }
  }
  near_count_ = 0;
  if (contact_ && centre && self != CharacterId{}) find_near(ring, *centre, scratch);
}

void Viewer::choose(const PoseRing& ring, Vec3 centre, float reach, ViewScratch& scratch) {
  const auto ids = ring.ids();
  const auto positions = ring.positions();
  auto& marks = scratch.marks;
  auto& keys = scratch.keys;
  marks.assign(ring.capacity(), 0);
  for (Entry& entry : entries_) {
    if (entry.id == CharacterId{}) continue;
    if (ids[entry.source] == entry.id) {
      marks[entry.source] = 1;
    } else {
      entry = {};
    }
  }
  keys.clear();
  // Ids of characters that have gone would otherwise pile up over a long match.
  if (hidden_.size() > 2 * ids.size()) {
    std::erase_if(hidden_, [&](CharacterId id) { return std::ranges::find(ids, id) == ids.end(); });
  }
  reach_squared_ = reach * reach;
  for (std::size_t slot = 0; slot < ids.size(); ++slot) {
    const float distance =
        squared(positions[slot] - centre) * (marks[slot] != 0 ? staying_bonus : 1);
    marks[slot] = 0;
    if (distance <= reach_squared_ && ids[slot] != CharacterId{} && ids[slot] != self_ &&
        !std::binary_search(hidden_.begin(), hidden_.end(), ids[slot])) {
      keys.push_back(key(distance, slot));
    }
  }
  if (keys.size() > max_in_view_) {
    scratch.sorted = keys;
    const auto cut = scratch.sorted.begin() + static_cast<std::ptrdiff_t>(max_in_view_);
    std::nth_element(scratch.sorted.begin(), cut, scratch.sorted.end());
    reach_squared_ = distance_in(*cut);
    std::erase_if(keys, [&](std::uint64_t candidate) { return candidate >= *cut; });
  }

  // From here a mark is the weight of a character that is wanted and has no view slot yet.
  for (const std::uint64_t wanted : keys) marks[slot_in(wanted)] = weight_at(distance_in(wanted));
  for (Entry& entry : entries_) {
    if (entry.id == CharacterId{}) continue;
    entry.weight = std::exchange(marks[entry.source], 0);
    if (entry.weight == 0) entry = {};
  }
  std::size_t free = 0;
  for (const std::uint64_t wanted : keys) {
    const std::uint16_t slot = slot_in(wanted);
    if (marks[slot] == 0) continue;
    while (free < entries_.size() && entries_[free].id != CharacterId{}) ++free;
    if (free == entries_.size()) entries_.emplace_back();
    entries_[free] = {.id = ids[slot], .source = slot, .weight = marks[slot]};
  }
  while (!entries_.empty() && entries_.back().id == CharacterId{}) entries_.pop_back();
  stale_ = false;
}

void Viewer::find_near(const PoseRing& ring, Vec3 centre, ViewScratch& scratch) {
  auto& keys = scratch.keys;
  keys.clear();
  for (std::size_t slot = 0; slot < entries_.size(); ++slot) {
    if (entries_[slot].id == CharacterId{}) continue;
    const float distance = squared(ring.positions()[entries_[slot].source] - centre);
    if (distance <= contact_reach * contact_reach) keys.push_back(key(distance, slot));
  }
  near_count_ = std::min(keys.size(), max_contacts);
  std::partial_sort(keys.begin(), keys.begin() + static_cast<std::ptrdiff_t>(near_count_),
                    keys.end());
  for (std::size_t i = 0; i < near_count_; ++i) near_[i] = slot_in(keys[i]);
}

bool Viewer::frame(const PoseRing& ring, std::int64_t number, Frame& frame) const {
  if (number < 0) return false;
  const Sent& sent = sent_[index_of(number)];
  if (sent.number != number || !ring.holds(sent.tick)) return false;
  frame = {sent.tick,
           std::span(sent_slots_).subspan(index_of(number) * max_in_view_, sent.slot_count),
           ring.row(sent.tick), std::span(sent.near).first(sent.near_count)};
  return true;
}

}  // namespace surefoot::detail
