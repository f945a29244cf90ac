#include "tools/testing/src/soak/path_sample.hpp"

#include <algorithm>

#include "shared/src/core/random.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::detail {
namespace {

constexpr int points_per_second = 15;
/// Corrections come a round trip after their tick, or later.
constexpr int settling_seconds = 4;

Tick stretch_ticks(int tick_rate) { return Tick{PathSample::stretch_seconds} * tick_rate; }

/// Lower is graver: by cause, then by how far the player was moved.
std::pair<int, float> gravity(Cause cause, float distance) {
  return {static_cast<int>(cause), -distance};
}

std::pair<int, float> gravity_of(const Mark& mark) { return gravity(mark.cause, mark.distance); }

/// Lower is kept first.
std::pair<std::pair<int, float>, std::uint64_t> rank(const Stretch& stretch) {
  const auto& marks = stretch.marks;
  return {marks.empty() ? std::pair(int{cause_count}, 0.0F) : gravity_of(marks.front()),
          stretch.tie_break};
}

}  // namespace

Cause gravest(const Causes& causes) {
  if (causes.late_request) return Cause::late_request;
  if (causes.late_change) return Cause::late_change;
  if (causes.filled) return Cause::filled;
  if (causes.effect) return Cause::effect;
  return causes.edit ? Cause::edit : Cause::unexplained;
}

void PathSample::observe(std::uint32_t source, const Change& change) {
  if (source == 0 && change.owner == ClientId{}) return;
  if (change.kind == Change::Kind::moved) add_point(source, change);
  if (change.kind == Change::Kind::corrected) add_mark(source, change);
}

Stretch& PathSample::stretch_of(std::uint32_t source, const Change& change) {
  const Tick number = change.tick / stretch_ticks(change.world.tick_rate);
  const auto [entry, is_new] = open_.try_emplace({number, change.character});
  Stretch& stretch = entry->second;
  if (is_new) {
    stretch.start = static_cast<double>(number * stretch_seconds);
    stretch.tie_break =
        Random(static_cast<std::uint64_t>(number), static_cast<std::uint64_t>(change.character))
            .next();
  }
  if (source != 0) stretch.client = source;
  return stretch;
}

void PathSample::add_point(std::uint32_t source, const Change& change) {
  const int rate = change.world.tick_rate;
  const Tick length = stretch_ticks(rate);
  const Tick within = change.tick % length;
  if (within % std::max(1, rate / points_per_second) != 0 && within != length - 1) return;
  Stretch& stretch = stretch_of(source, change);
  const State& state = *change.state;
  (source == 0 ? stretch.actual : stretch.predicted)
      .push_back({state.get(field::position), state.get(field::teleports),
                  state.get(field::mode) == mode::falling});
}

// The marks are sorted gravest first, so a full stretch drops its mildest.
void PathSample::add_mark(std::uint32_t source, const Change& change) {
  std::vector<Mark>& marks = stretch_of(source, change).marks;
  const Cause cause = gravest(change.causes);
  const auto place =
      std::ranges::upper_bound(marks, gravity(cause, change.distance), {}, gravity_of);
  if (place - marks.begin() == max_marks) return;
  marks.insert(place,
               {cause, change.distance, change.state->get(field::position), explain(change)});
  if (marks.size() > max_marks) marks.pop_back();
}

void PathSample::settle_before(Tick number) {
  while (!open_.empty() && open_.begin()->first.first < number) {
    Stretch stretch = std::move(open_.extract(open_.begin()).mapped());
    const auto place = std::ranges::upper_bound(kept_, rank(stretch), {}, rank);
    kept_.insert(place, std::move(stretch));
    if (kept_.size() > max_stretches) kept_.pop_back();
  }
}

void PathSample::settle(Tick server_tick, int tick_rate) {
  settle_before((server_tick - Tick{settling_seconds} * tick_rate) / stretch_ticks(tick_rate));
}

std::vector<Stretch> PathSample::finish() {
  settle_before(std::numeric_limits<Tick>::max());
  return std::move(kept_);
}

}  // namespace surefoot::detail
