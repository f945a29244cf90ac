// Relevance: who is in a client's view.
#include "server/src/session/viewer.hpp"

#include <bit>
#include <utility>

#include "server/src/session/prefetch.hpp"

namespace surefoot::detail {
namespace {

/// Distances change slowly, so the choice is made again only this often, or when someone arrives.
constexpr int choices_per_second = 2;
/// Distances are sorted into bands about 1% wide, by the top bits of their squares.
constexpr int band_shift = 18;
constexpr int band_count = 1 << 11;
constexpr std::uint32_t first_band_bits = 0x38000000;  // 5 mm, squared
constexpr std::uint16_t out_of_view = band_count - 1;
/// Those in view count as this many bands nearer, so that nobody flickers at the boundary.
constexpr int staying_bonus = 8;
constexpr float contact_reach = 8;
constexpr float unlimited = 1e18F;

float squared(Vec3 a) { return dot(a, a); }

/// Sorts by distance, then by slot: the bits of a positive float order as its value does.
std::uint64_t key(float distance_squared, std::size_t slot) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(distance_squared)} << 16 | slot;
}
std::uint16_t slot_in(std::uint64_t key) { return static_cast<std::uint16_t>(key); }

constexpr int band_of(float distance_squared) {
  const std::uint32_t bits =
      std::max(std::bit_cast<std::uint32_t>(distance_squared), first_band_bits);
  return static_cast<int>(std::min<std::uint32_t>(
      ((bits - first_band_bits) >> band_shift) + staying_bonus, out_of_view - 1));
}

float end_of_band(int band) {
  return std::bit_cast<float>(
      first_band_bits +
      (static_cast<std::uint32_t>(std::max(band + 1 - staying_bonus, 0)) << band_shift));
}

std::uint8_t weight_of(int band) {
  return static_cast<std::uint8_t>(1 + (band < band_of(15 * 15) ? 1 : 0) +
                                   (band < band_of(40 * 40) ? 1 : 0) +
                                   (band < band_of(80 * 80) ? 1 : 0));
}

}  // namespace

Viewer::Viewer(const Timeline& timeline, const ServerConfig& config, const ShownEventLog* events)
    : timeline_(timeline),
      max_in_view_(static_cast<std::size_t>(config.max_in_view)),
      view_distance_(config.view_distance),
      contact_(config.player_contact),
      feed_(events != nullptr ? std::make_unique<EventFeed>(*events) : nullptr),
      sent_(static_cast<std::size_t>(
          timeline.history_ticks() * timeline.snapshot_rate / timeline.tick_rate + 2)),
      sent_slots_(sent_.size() * max_in_view_) {
  entries_.reserve(max_in_view_);
}

void Viewer::clear() {
  entries_.clear();
  hidden_.clear();
  followed_ = {};
  for (Sent& sent : sent_) sent.slot_count = sent.near_count = 0;
  near_count_ = 0;
  stale_ = true;
  if (feed_) feed_->clear();
}

void Viewer::hide(CharacterId character, bool hidden) {
  const auto at = std::lower_bound(hidden_.begin(), hidden_.end(), character);
  if (hidden == (at != hidden_.end() && *at == character)) return;
  if (hidden) {
    hidden_.insert(at, character);
  } else {
    hidden_.erase(at);
  }
  if (feed_) feed_->note_hidden(character, hidden);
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
  scratch.keys.reserve(max_in_view_);
  stale_ |= self != self_;
  self_ = self;
  ++looks_;
  // Those who are about to leave view are heard too, or nobody would hear of a death.
  mark_events(ring, scratch);
  if (must_choose_again(ring, centre.value_or(Vec3{}))) {
    choose(ring, centre.value_or(Vec3{}), centre ? view_distance_ : unlimited, scratch);
  } else {
    const auto ids = ring.ids();
    for (Entry& entry : entries_) {
      if (entry.id != CharacterId{} && ids[entry.source] != entry.id) entry = {};
    }
  }
  mark_events(ring, scratch);
  if (feed_) feed_->queue_marked(scratch.events);
  near_count_ = 0;
  if (contact_ && centre && self != CharacterId{}) find_near(ring, *centre, scratch);
}

void Viewer::mark_events(const PoseRing& ring, ViewScratch& scratch) const {
  if (!feed_ || !feed_->has_new_events()) return;
  std::vector<CharacterId>& in_view = scratch.events.in_view;
  in_view.resize(ring.capacity());
  for (const Entry& entry : entries_) {
    if (entry.id != CharacterId{}) in_view[entry.source] = entry.id;
  }
  feed_->mark_new_events(scratch.events);
  for (const Entry& entry : entries_) in_view[entry.source] = {};
}

void Viewer::prefetch_for(Tick tick) const {
  const std::size_t index = index_of(timeline_.snapshot_at(tick));
  prefetch(entries_.data(), entries_.size() * sizeof(Entry));
  prefetch(&sent_slots_[index * max_in_view_], entries_.size() * sizeof(std::uint16_t));
  prefetch(&sent_[index], sizeof(Sent));
}

// Gives each character its band, or `out_of_view`.
void Viewer::measure(const PoseRing& ring, Vec3 centre, float reach, ViewScratch& scratch) {
  const auto ids = ring.ids();
  const auto positions = ring.positions();
  scratch.bands.resize(ring.capacity());
  std::uint16_t* const bands = scratch.bands.data();
  for (std::size_t slot = 0; slot < ids.size(); ++slot) {
    bands[slot] = static_cast<std::uint16_t>(band_of(squared(positions[slot] - centre)));
  }
  for (Entry& entry : entries_) {
    if (entry.id == CharacterId{}) continue;
    if (ids[entry.source] == entry.id) {
      bands[entry.source] -= staying_bonus;
    } else {
      entry = {};
    }
  }
  const int farthest = band_of(reach * reach);
  for (std::size_t slot = 0; slot < ids.size(); ++slot) {
    const bool left_out =
        bands[slot] > farthest || ids[slot] == CharacterId{} || ids[slot] == self_;
    bands[slot] = left_out ? out_of_view : bands[slot];
  }
  if (hidden_.empty()) return;
  // Ids of characters that have gone would otherwise pile up over a long match.
  if (hidden_.size() > 2 * ids.size()) {
    std::erase_if(hidden_, [&](CharacterId id) { return std::ranges::find(ids, id) == ids.end(); });
  }
  for (std::size_t slot = 0; slot < ids.size(); ++slot) {
    if (std::binary_search(hidden_.begin(), hidden_.end(), ids[slot])) bands[slot] = out_of_view;
  }
}

void Viewer::choose(const PoseRing& ring, Vec3 centre, float reach, ViewScratch& scratch) {
  measure(ring, centre, reach, scratch);
  const auto ids = ring.ids();
  const auto bands = std::span(scratch.bands).first(ids.size());

  // Counting each band finds the one where the view fills up, without sorting.
  int cut = out_of_view;
  std::size_t room = 0;
  if (ids.size() > max_in_view_) {
    std::array<std::uint16_t, band_count> counts{};
    for (const std::uint16_t band : bands) ++counts[band];
    room = max_in_view_;
    for (cut = 0; cut < out_of_view && counts[static_cast<std::size_t>(cut)] <= room; ++cut)
      room -= counts[static_cast<std::size_t>(cut)];
    if (cut == out_of_view) room = 0;
  }
  reach_squared_ = cut == out_of_view ? reach * reach : end_of_band(cut);

  // A mark is the weight of a character that is wanted and has no view slot yet.
  auto& marks = scratch.marks;
  marks.resize(ring.capacity());
  for (std::size_t slot = 0; slot < bands.size(); ++slot) {
    const bool last_in = bands[slot] == cut && room > 0;
    room -= last_in ? 1 : 0;
    marks[slot] = static_cast<std::uint8_t>(
        weight_of(bands[slot]) * (static_cast<int>(bands[slot] < cut) | static_cast<int>(last_in)));
  }
  for (Entry& entry : entries_) {
    if (entry.id == CharacterId{}) continue;
    entry.weight = std::exchange(marks[entry.source], 0);
    if (entry.weight == 0) entry = {};
  }
  std::size_t free = 0;
  for (std::size_t slot = 0; slot < bands.size(); ++slot) {
    if (marks[slot] == 0) continue;
    while (free < entries_.size() && entries_[free].id != CharacterId{}) ++free;
    if (free == entries_.size()) entries_.emplace_back();
    entries_[free] = {
        .id = ids[slot], .source = static_cast<std::uint16_t>(slot), .weight = marks[slot]};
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
  frame = {
      sent.tick, std::span(sent_slots_).subspan(index_of(number) * max_in_view_, sent.slot_count),
      ring.row(sent.tick), std::span(sent.near).first(sent.near_count), ring.shown(sent.tick, 0)};
  return true;
}

}  // namespace surefoot::detail
