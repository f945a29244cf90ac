#include "server/src/session/entity_view.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

/// Changes and arrivals are noted for a view. Only to notice what has drifted in or out does it
/// measure every entity: this often, and when its centre has gone this many metres since.
constexpr int surveys_per_second = 2;
constexpr float survey_distance = 20;
constexpr float any_distance_squared = 1e30F;
/// An entity stays in view until it is 5% too far, so that it does not flicker at the boundary.
constexpr float staying_factor = 1.05F * 1.05F;
/// A client that acknowledges nothing is sent no more newcomers.
constexpr std::size_t most_pending = 1024;

/// There are four bands to each doubling of the distance, from 1 m to 1 km.
constexpr std::uint8_t last_distance_band = 40;
constexpr int distance_band_shift = 22;
constexpr auto one_metre_bits = std::bit_cast<std::uint32_t>(1.0F);

/// A lower rank goes first. It starts from the band; a removal, which is short, has no offset.
constexpr int rank_count = 64;
constexpr int keyframe_rank_offset = 8;
constexpr int rank_per_copy_in_flight = 6;
/// Only the copies in these last snapshots add up, so that repeats take turns while no
/// acknowledgement comes.
constexpr std::uint64_t recent_snapshots = 0x1FE;
/// A removal goes without its last keyframe after this many copies.
constexpr int copies_with_last_key = 3;

std::uint8_t distance_band(float squared_distance) {
  const auto bits = std::max(std::bit_cast<std::uint32_t>(squared_distance), one_metre_bits);
  return static_cast<std::uint8_t>(
      std::min<std::uint32_t>((bits - one_metre_bits) >> distance_band_shift, last_distance_band));
}

/// The squared distance at which the next band starts.
float end_of_distance_band(std::uint8_t band) {
  if (band >= last_distance_band) return any_distance_squared;
  return std::bit_cast<float>(one_metre_bits + ((band + 1U) << distance_band_shift));
}

}  // namespace

void EntityView::Scratch::reserve(std::size_t tracks) {
  if (tracks <= marks_.size()) return;
  marks_.resize(2 * tracks);
  marked_.reserve(marks_.size());
  unsorted_.reserve(2 * marks_.size());
  sorted_.reserve(2 * marks_.size());
}

EntityView::EntityView(const EntityTracks& tracks, ClientId client, const Timeline& timeline,
                       const ServerConfig& config)
    : tracks_(tracks),
      client_(client),
      timeline_(timeline),
      view_distance_(config.view_distance),
      most_waiting_(static_cast<std::size_t>(config.entity_bytes) / 3) {
  pending_.reserve(static_cast<std::size_t>(config.entity_bytes));
  waiting_.reserve(most_waiting_);
  clear();
}

void EntityView::clear() {
  known_.clear();
  pending_.clear();
  waiting_.clear();
  read_until_ = tracks_.arrivals().end();
  last_band_ = last_distance_band;
  must_survey_ = true;
}

void EntityView::look(Tick tick, std::optional<Vec3> centre, const Arrivals& held,
                      Scratch& scratch) {
  const Tick last_look = std::exchange(tick_, tick);
  snapshot_ = timeline_.snapshot_at(tick);
  if (waiting_.empty() && last_band_ == last_distance_band) caught_up_ = snapshot_;
  known_.resize(tracks_.live().words().size());
  scratch.unsorted_.clear();

  // A player who is waiting to respawn still gets first what is near the place where it was.
  centre_ = centre.value_or(centre_);
  const float reach_squared = centre ? view_distance_ * view_distance_ : any_distance_squared;
  const Vec3 moved = centre_ - surveyed_from_;
  const float far_enough = std::min(survey_distance, view_distance_ / 2);
  if (std::exchange(reach_squared_, reach_squared) != reach_squared ||
      dot(moved, moved) > far_enough * far_enough) {
    last_band_ = last_distance_band;
    must_survey_ = true;
  }
  const std::int64_t interval = std::max(1, timeline_.snapshot_rate / surveys_per_second);
  surveyed_ = must_survey_ || (snapshot_ + static_cast<std::int64_t>(client_) / 3) % interval == 0;
  if (surveyed_) {
    survey(scratch);
  } else {
    for (const auto [track, band] : waiting_) {
      if (tracks_.live().has(track)) {
        scratch.unsorted_.push_back(
            {track, static_cast<std::uint8_t>(band + keyframe_rank_offset), true});
      }
    }
  }
  read_changes(last_look, scratch);
  update_pending(held, scratch);
}

void EntityView::survey(Scratch& scratch) {
  must_survey_ = false;
  surveyed_from_ = centre_;
  last_band_ = std::min<std::uint8_t>(last_band_ + 2, last_distance_band);
  const float wanted = std::min(reach_squared_, end_of_distance_band(last_band_));
  const float staying = reach_squared_ * staying_factor;
  const auto live = tracks_.live().words();
  for (std::size_t word = 0; word < live.size(); ++word) {
    if (live[word] == 0) continue;
    const auto distances = tracks_.places().squared_distances(word, centre_);
    int near_enough = 0;
    int too_far = 0;
    for (const float distance : distances) {
      near_enough += distance <= wanted ? 1 : 0;
      too_far += distance > staying ? 1 : 0;
    }
    const std::uint64_t known = known_.words()[word];
    TrackSet::for_each(word, near_enough > 0 ? live[word] & ~known : 0, [&](TrackId track) {
      const float distance = distances[track % distances.size()];
      if (distance <= wanted) offer(track, tracks_.predictor(track), distance, scratch);
    });
    TrackSet::for_each(word, too_far > 0 ? live[word] & known : 0, [&](TrackId track) {
      const float distance = distances[track % distances.size()];
      if (distance > staying) mark(track, distance, scratch);
    });
  }
}

void EntityView::read_changes(Tick since, Scratch& scratch) {
  const auto changed = tracks_.changed().words();
  for (std::size_t word = 0; word < changed.size(); ++word) {
    TrackSet::for_each(word, changed[word] & known_.words()[word], [&](TrackId track) {
      const EntityTracks::Change& change = tracks_.last_change(track);
      if (change.tick > since) mark(track, change.path.squared_distance(centre_), scratch);
    });
  }
  const auto& arrivals = tracks_.arrivals();
  for (std::uint64_t at = std::max(read_until_, arrivals.begin()); at < arrivals.end(); ++at) {
    const EntityTracks::Arrival& arrival = arrivals[at];
    if (!known_.has(arrival.track))
      offer(arrival.track, arrival.predictor, arrival.path.squared_distance(centre_), scratch);
  }
  read_until_ = arrivals.end();
}

void EntityView::mark(TrackId track, float squared_distance, Scratch& scratch) const {
  if (!scratch.marks_[track].changed) scratch.marked_.push_back(track);
  scratch.marks_[track] = {distance_band(squared_distance), true,
                           squared_distance > reach_squared_ * staying_factor};
}

bool EntityView::wants(ClientId predictor, float squared_distance) const {
  return distance_band(squared_distance) <= last_band_ && squared_distance <= reach_squared_ &&
         predictor != client_;
}

void EntityView::offer(TrackId track, ClientId predictor, float squared_distance,
                       Scratch& scratch) const {
  if (!wants(predictor, squared_distance)) return;
  const std::uint8_t band = distance_band(squared_distance);
  scratch.unsorted_.push_back(
      {track, static_cast<std::uint8_t>(band + keyframe_rank_offset), true});
}

void EntityView::leave(Pending& pending, Tick end) const {
  pending.leaving = true;
  pending.end = std::min(end, tick_);
  pending.copies = 0;
}

void EntityView::succeed(Pending& pending) const {
  const TrackId track = pending.track;
  const float distance = tracks_.places().get(track).squared_distance(centre_);
  if (wants(tracks_.predictor(track), distance))
    pending = {.track = track, .band = distance_band(distance)};
}

void EntityView::renew(Pending& pending, Scratch& scratch) const {
  const Scratch::Mark mark = std::exchange(scratch.marks_[pending.track], {});
  pending.vacated |= !tracks_.live().has(pending.track);
  if (pending.leaving) return;
  pending.band = mark.band;
  pending.copies = 0;
  if (!tracks_.live().has(pending.track)) {
    leave(pending, tracks_.record(pending.track).end);
  } else if (mark.out_of_view) {
    leave(pending, tick_);
  }
}

void EntityView::update_pending(const Arrivals& held, Scratch& scratch) {
  const std::int64_t newest_age = snapshot_ - held.newest;
  const bool recent = held.mask != 0 && newest_age < 64;
  const std::uint64_t arrived = recent ? std::uint64_t{held.mask} << newest_age : 0;
  const std::uint64_t in_flight = recent ? (std::uint64_t{1} << newest_age) - 1 : ~std::uint64_t{0};

  std::size_t kept = 0;
  for (Pending pending : pending_) {
    pending.copies <<= 1;
    if ((pending.copies & arrived) != 0) {
      if (!pending.leaving) continue;
      known_.remove(pending.track);
      scratch.marks_[pending.track] = {};
      if (tracks_.live().has(pending.track)) {
        offer(pending.track, tracks_.predictor(pending.track),
              tracks_.places().get(pending.track).squared_distance(centre_), scratch);
      }
      continue;
    }
    if (scratch.marks_[pending.track].changed) {
      pending.with_key |= !pending.leaving && !tracks_.live().has(pending.track);
      renew(pending, scratch);
    }
    if (pending.vacated && tracks_.live().has(pending.track)) succeed(pending);
    pending_[kept++] = pending;
  }
  pending_.resize(kept);
  for (const TrackId track : scratch.marked_) {
    if (scratch.marks_[track].changed)
      renew(pending_.emplace_back(Pending{.track = track}), scratch);
  }
  scratch.marked_.clear();

  for (std::size_t i = 0; i < pending_.size(); ++i) {
    Pending& pending = pending_[i];
    std::uint64_t flying = pending.copies & in_flight;
    // A removal is short, so after half a second with no answer it counts as lost.
    if (pending.leaving && std::countr_zero(flying) > timeline_.snapshot_rate / 2) flying = 0;
    const int copies = flying != 0 ? std::max(1, std::popcount(flying & recent_snapshots)) : 0;
    if (copies == 0 && pending.waited < 2 * rank_count + timeline_.snapshot_rate) ++pending.waited;
    // An entity that the budget cannot keep up with is better gone than flying on through walls.
    if (!pending.leaving && pending.waited > timeline_.snapshot_rate + 1 &&
        tracks_.record(pending.track).moving) {
      leave(pending, tick_);
      dropped_until_ = snapshot_ + timeline_.snapshot_rate;
    }
    // A keyframe is many times as long as a removal, and would keep other removals waiting.
    if (pending.waited > 1 || copies >= copies_with_last_key) pending.with_key = false;
    const int rank = pending.band + (pending.leaving ? 0 : keyframe_rank_offset) +
                     copies * rank_per_copy_in_flight - pending.waited / 2;
    scratch.unsorted_.push_back({static_cast<std::uint16_t>(i),
                                 static_cast<std::uint8_t>(std::clamp(rank, 0, rank_count - 1)),
                                 false});
  }
}

bool EntityView::hears(const EntityTracks::Event& event) const {
  if (event.predictor == client_) return false;
  if (event.track && known_.has(*event.track)) return true;
  const Vec3 offset = event.position - centre_;
  if (dot(offset, offset) > reach_squared_) return false;
  // A view that has been full for a second would not have found room for a farther entity.
  const bool crowded = snapshot_ - caught_up_ > timeline_.snapshot_rate;
  return !crowded || distance_band(dot(offset, offset)) <
                         (waiting_.empty() ? last_band_ + 1 : waiting_.front().band);
}

void EntityView::sort_by_rank(Scratch& scratch) {
  std::array<std::uint32_t, rank_count> starts{};
  for (const Scratch::Ranked& item : scratch.unsorted_) ++starts[item.rank];
  std::uint32_t total = 0;
  for (std::uint32_t& start : starts) total += std::exchange(start, total);
  scratch.sorted_.resize(total);
  for (const Scratch::Ranked& item : scratch.unsorted_) scratch.sorted_[starts[item.rank]++] = item;
}

bool EntityView::send(Pending& pending, EntityListWriter& writer) const {
  const EntityTracks::Record& record = tracks_.record(pending.track);
  // The track may have passed to another entity meanwhile.
  const bool with_key = !pending.leaving || (pending.with_key && record.end == pending.end &&
                                             !tracks_.live().has(pending.track));
  if (!writer.write(pending.track, with_key ? &record.key : nullptr,
                    with_key ? record.key_tick : tick_,
                    pending.leaving ? std::optional(pending.end) : std::nullopt)) {
    return false;
  }
  pending.copies |= 1;
  pending.waited = 0;
  return true;
}

bool EntityView::admit(Newcomer newcomer, EntityListWriter& writer) {
  if (known_.has(newcomer.track)) return true;
  if (pending_.size() >= most_pending) return false;
  Pending pending{.track = newcomer.track, .band = newcomer.band};
  if (!tracks_.live().has(newcomer.track)) {
    leave(pending, tracks_.record(newcomer.track).end);
    pending.with_key = true;
    pending.vacated = true;
  }
  if (!send(pending, writer)) return false;
  known_.add(newcomer.track);
  pending_.push_back(pending);
  return true;
}

void EntityView::write(ListRoom room, BitWriter& out, Scratch& scratch) {
  EntityListWriter writer(out, room, tick_, tracks_.count());
  const auto newcomer_of = [](const Scratch::Ranked& item) {
    return Newcomer{item.index, static_cast<std::uint8_t>(item.rank - keyframe_rank_offset)};
  };
  waiting_.clear();
  bool all_waiting = true;
  if (!idle(scratch)) {
    sort_by_rank(scratch);
    // Newcomers get half of every other list, so that entities which keep changing cannot shut out
    // all others. That stops while the view is having to drop some.
    if (snapshot_ >= dropped_until_ && snapshot_ % 2 == 0) {
      for (const Scratch::Ranked& item : scratch.sorted_) {
        if (!item.newcomer) continue;
        if (!admit(newcomer_of(item), writer) || out.bytes().size() >= room.wanted / 2) break;
      }
    }

    bool has_room = true;
    for (const Scratch::Ranked& item : scratch.sorted_) {
      if (!item.newcomer) {
        has_room = has_room && send(pending_[item.index], writer);
      } else if (!has_room || !admit(newcomer_of(item), writer)) {
        has_room = has_room && pending_.size() >= most_pending;
        if (waiting_.size() < most_waiting_) {
          if (!known_.has(item.index)) waiting_.push_back(newcomer_of(item));
        } else if (std::exchange(all_waiting, false)) {
          last_band_ = waiting_.back().band;
          if (!has_room) break;
        }
      }
    }
  }
  writer.finish();

  // Newcomers that were passed over are found again by a survey, which looks farther each time.
  if (surveyed_ && all_waiting && last_band_ < last_distance_band) {
    last_band_ = last_distance_band;
    must_survey_ = true;
  }
  must_survey_ |= waiting_.empty() && last_band_ < last_distance_band;
}

}  // namespace surefoot::detail
