// Relevance: who is in a client's view.
#include "server/src/session/viewer.hpp"

#include <bit>
#include <limits>
#include <utility>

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
/// How much farther than last time a search looks first: in bands, and as a factor of the square.
constexpr int guess_slack = 16;
constexpr float near_slack = 1.7F;
constexpr float contact_reach = 8;
constexpr float unlimited = 1e18F;

float squared(Vec3 a) { return dot(a, a); }

/// Sorts by distance, to a part in 10,000, and then by view slot: the bits of a positive float
/// order as its value does.
constexpr std::int32_t slot_mask = max_view_slots - 1;
std::int32_t key(float distance_squared, std::size_t slot) {
  return (std::bit_cast<std::int32_t>(distance_squared) & ~slot_mask) |
         static_cast<std::int32_t>(slot);
}
std::uint16_t slot_in(std::int32_t key) { return static_cast<std::uint16_t>(key & slot_mask); }
float distance_in(std::int32_t key) { return std::bit_cast<float>(key); }

/// As `std::partial_sort`, for keys that all differ. For a few, counting how many lie below each
/// is faster, since it has no branch to mispredict and a vector can do several.
void put_least_first(std::span<std::int32_t> keys, std::size_t wanted) {
  std::array<std::int32_t, 32> all;
  if (keys.size() > all.size()) {
    return std::partial_sort(keys.begin(), keys.begin() + static_cast<std::ptrdiff_t>(wanted),
                             keys.end());
  }
  all.fill(std::numeric_limits<std::int32_t>::max());
  std::ranges::copy(keys, all.begin());
  for (const std::int32_t own : std::span(all).first(keys.size())) {
    std::uint32_t below = 0;
    for (const std::int32_t other : all) below += other < own ? 1 : 0;
    keys[below] = own;
  }
}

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

/// The band in which a view fills up, and how many of that band still fit.
struct Cut {
  int band = out_of_view;
  std::size_t room = 0;
};

// Counting each band finds it without sorting.
Cut find_cut(std::span<const ViewScratch::Candidate> candidates, std::size_t room) {
  if (candidates.size() <= room) return {};
  std::array<std::uint16_t, band_count> counts{};
  std::uint16_t band = out_of_view;
  for (const ViewScratch::Candidate& candidate : candidates) {
    ++counts[candidate.band];
    band = std::min(band, candidate.band);
  }
  for (; counts[band] <= room; ++band) room -= counts[band];
  return {band, room};
}

}  // namespace

Viewer::Memory::Memory(const Timeline& timeline, const ServerConfig& config)
    : sent_(static_cast<std::size_t>(
                timeline.history_ticks() * timeline.snapshot_rate / timeline.tick_rate + 2),
            1),
      slots_(sent_.rows(), static_cast<std::size_t>(config.max_in_view)),
      entries_(1, slots_.width()) {}

Viewer::Viewer(const Timeline& timeline, const ServerConfig& config, Memory& memory,
               const ShownEventLog* events)
    : timeline_(timeline),
      depth_(static_cast<std::int64_t>(memory.sent_.rows())),
      sent_(memory.sent_.take()),
      sent_slots_(memory.slots_.take()),
      max_in_view_(static_cast<std::size_t>(config.max_in_view)),
      view_distance_(config.view_distance),
      contact_(config.player_contact),
      last_cut_(out_of_view),
      feed_(events != nullptr ? std::make_unique<EventFeed>(*events) : nullptr),
      entry_room_(memory.entries_.take()) {}

void Viewer::clear() {
  entries_ = {};
  hidden_.clear();
  followed_ = {};
  for (std::int64_t number = 0; number < depth_; ++number) {
    Sent& sent = *sent_.row(index_of(number));
    sent.slot_count = sent.near_count = 0;
  }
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
  scratch.keys.resize(max_in_view_);
  stale_ |= self != self_;
  self_ = self;
  ++looks_;
  // Those who are about to leave view are heard too, or nobody would hear of a death.
  mark_events(ring, scratch);
  forget_the_gone(ring);
  if (must_choose_again(ring, centre.value_or(Vec3{})))
    choose(ring, centre.value_or(Vec3{}), centre ? view_distance_ : unlimited, scratch);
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
  prefetch<Cache::second>(entries_.data(), entries_.size() * sizeof(Entry));
  prefetch(sent_slots_.row(index), entries_.size() * sizeof(std::uint16_t));
  prefetch(sent_.row(index), sizeof(Sent));
}

void Viewer::prefetch_frames(std::int64_t number) const {
  for (int age = 0; age < 3; ++age) {
    const std::size_t index = index_of(number - age);
    prefetch(sent_.row(index), sizeof(Sent));
    prefetch(sent_slots_.row(index), max_in_view_ * sizeof(std::uint16_t));
  }
}

// Lists those who may be seen and are nearer than `bound`, which is squared, each with its band.
std::span<const ViewScratch::Candidate> Viewer::measure(const PoseRing& ring, Vec3 centre,
                                                        float reach, float bound,
                                                        ViewScratch& scratch) const {
  const auto ids = ring.ids();
  const Positions& positions = ring.positions();
  ViewScratch::Candidate* const list = scratch.candidates.data();
  std::size_t within = 0;
  for (std::size_t first = 0; first < ids.size(); first += Positions::group) {
    const auto distances = positions.squared_distances(first, centre);
    for (std::size_t i = 0; i < std::min(distances.size(), ids.size() - first); ++i) {
      list[within].slot = static_cast<std::uint16_t>(first + i);
      within += distances[i] < bound ? 1 : 0;
    }
  }
  const int farthest = band_of(reach * reach);
  std::size_t count = 0;
  for (std::size_t i = 0; i < within; ++i) {
    const std::uint16_t slot = list[i].slot;
    const int band =
        band_of(positions.squared_distance(slot, centre)) - scratch.marks[slot] * staying_bonus;
    list[count] = {slot, static_cast<std::uint16_t>(band)};
    const bool left_out = band > farthest || ids[slot] == CharacterId{} || ids[slot] == self_ ||
                          (!hidden_.empty() && hides(ids[slot]));
    count += left_out ? 0 : 1;
  }
  return {list, count};
}

void Viewer::forget_the_gone(const PoseRing& ring) {
  const auto ids = ring.ids();
  if (std::exchange(departures_seen_, ring.departures()) != ring.departures()) {
    for (Entry& entry : entries_) {
      if (entry.id != CharacterId{} && ids[entry.source] != entry.id) entry = {};
    }
  }
  // Ids of characters that have gone would otherwise pile up over a long match.
  if (hidden_.size() > 2 * ids.size()) {
    std::erase_if(hidden_, [&](CharacterId id) { return std::ranges::find(ids, id) == ids.end(); });
  }
}

void Viewer::choose(const PoseRing& ring, Vec3 centre, float reach, ViewScratch& scratch) {
  scratch.candidates.resize(ring.capacity());
  auto& marks = scratch.marks;
  marks.resize(ring.capacity());
  for (const Entry& entry : entries_) {
    if (entry.id != CharacterId{}) marks[entry.source] = 1;
  }

  // The view seldom fills up much farther out than last time, so most of a crowd can be skipped.
  std::span<const ViewScratch::Candidate> candidates;
  Cut cut;
  const int guess = last_cut_ + guess_slack;
  if (guess + staying_bonus < out_of_view - 1) {
    candidates = measure(ring, centre, reach, end_of_band(guess + staying_bonus), scratch);
    cut = find_cut(candidates, max_in_view_);
  }
  if (cut.band == out_of_view || cut.band > guess) {
    candidates = measure(ring, centre, reach, std::numeric_limits<float>::infinity(), scratch);
    cut = find_cut(candidates, max_in_view_);
  }
  last_cut_ = cut.band;
  reach_squared_ = cut.band == out_of_view ? reach * reach : end_of_band(cut.band);

  // From here on, a mark is the weight of a character that is wanted and has no view slot yet.
  for (const Entry& entry : entries_) marks[entry.source] = 0;
  for (const auto [slot, band] : candidates) {
    const bool last_in = band == cut.band && cut.room > 0;
    cut.room -= last_in ? 1 : 0;
    marks[slot] = static_cast<std::uint8_t>(
        weight_of(band) * (static_cast<int>(band < cut.band) | static_cast<int>(last_in)));
  }
  for (Entry& entry : entries_) {
    if (entry.id == CharacterId{}) continue;
    entry.weight = std::exchange(marks[entry.source], 0);
    if (entry.weight == 0) entry = {};
  }
  std::size_t free = 0;
  for (const auto [slot, band] : candidates) {
    if (marks[slot] == 0) continue;
    while (free < entries_.size() && entries_[free].id != CharacterId{}) ++free;
    if (free == entries_.size()) entries_ = {entry_room_.row(0), free + 1};
    entries_[free] = {
        .id = ring.ids()[slot], .source = slot, .weight = std::exchange(marks[slot], 0)};
  }
  while (!entries_.empty() && entries_.back().id == CharacterId{})
    entries_ = entries_.first(entries_.size() - 1);
  stale_ = false;
}

void Viewer::find_near(const PoseRing& ring, Vec3 centre, ViewScratch& scratch) {
  std::int32_t* const keys = scratch.keys.data();
  const Positions& positions = ring.positions();
  const auto list_within = [&](float bound) {
    const std::int32_t last_key = key(bound, slot_mask);
    std::size_t count = 0;
    for (std::size_t slot = 0; const Entry& entry : entries_) {
      const std::int32_t own = key(positions.squared_distance(entry.source, centre), slot++);
      keys[count] = own;
      count += static_cast<std::size_t>(own <= last_key) &
               static_cast<std::size_t>(entry.id != CharacterId{});
    }
    return count;
  };
  // Sorting is the cost, so in a crowd it first tries only a little beyond the last time's
  // farthest.
  constexpr float whole = contact_reach * contact_reach;
  const float guess = std::min(whole, near_slack * last_near_squared_);
  std::size_t count = list_within(guess);
  if (count < max_contacts && guess < whole) count = list_within(whole);
  near_count_ = std::min(count, max_contacts);
  put_least_first(std::span(keys, count), near_count_);
  for (std::size_t i = 0; i < near_count_; ++i) near_[i] = slot_in(keys[i]);
  last_near_squared_ = count < max_contacts ? whole : distance_in(keys[max_contacts - 1]);
}

const Viewer::Sent* Viewer::find_sent(const PoseRing& ring, std::int64_t number) const {
  if (number < 0) return nullptr;
  const Sent& sent = *sent_.row(index_of(number));
  return sent.number == number && ring.holds(sent.tick) ? &sent : nullptr;
}

bool Viewer::frame(const PoseRing& ring, std::int64_t number, Frame& frame) const {
  const Sent* const sent = find_sent(ring, number);
  if (sent == nullptr) return false;
  frame = {.tick = sent->tick,
           .slots = std::span(sent_slots_.row(index_of(number)), sent->slot_count),
           .poses = ring.row(sent->tick),
           .near = {},
           .shown = ring.shown(sent->tick, 0),
           .outlines = ring.outlines(sent->tick)};
  return true;
}

void Viewer::prefetch_contacts(const PoseRing& ring, std::int64_t number) const {
  const Sent* const sent = find_sent(ring, number);
  if (sent == nullptr) return;
  const PackedPose* const poses = ring.row(sent->tick);
  for (const std::uint16_t source : std::span(sent->near_sources).first(sent->near_count))
    prefetch(poses + source, sizeof(PackedPose));
}

void Viewer::find_contacts(const WorldHistory& history, const PoseRing& ring, std::int64_t number,
                           CharacterId self, OwnedMove& move) const {
  const Sent* const sent = find_sent(ring, number);
  if (sent == nullptr) return;
  set_contacts(history, ring.row(sent->tick), std::span(sent->near_sources).first(sent->near_count),
               sent->tick, self, move);
}

}  // namespace surefoot::detail
