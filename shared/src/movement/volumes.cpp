// Entering and leaving volumes, along the path that a move takes.
#include <array>
#include <tuple>

#include "shared/src/movement/mover.hpp"
#include "shared/src/movement/places.hpp"

namespace surefoot::detail {
namespace {

// The most volumes that one substep meets.
constexpr std::size_t max_crossings = 32;
constexpr std::size_t ids_in_field = 4;
constexpr std::size_t id_bits = 16;

void store(State& state, VolumeList list) {
  std::ranges::sort(std::span(list.ids).first(list.count));
  std::array<std::uint64_t, place_fields::volumes.size()> packed{};
  for (std::size_t i = 0; i < list.count; ++i) {
    packed[i / ids_in_field] |= static_cast<std::uint64_t>(list.ids[i])
                                << (i % ids_in_field * id_bits);
  }
  for (std::size_t i = 0; i < packed.size(); ++i) {
    state.set(place_fields::volumes[i], static_cast<std::int64_t>(packed[i]));
  }
}

/// Both return false, with nothing changed, if there is nothing to do or no room.
bool add_volume(State& state, VolumeId id) {
  VolumeList list = volumes_of(state);
  if (contains(list, id) || list.count == list.ids.size()) return false;
  list.ids[list.count++] = id;
  store(state, list);
  return true;
}

bool remove_volume(State& state, VolumeId id) {
  VolumeList list = volumes_of(state);
  const auto index = static_cast<std::size_t>(std::ranges::find(list, id) - list.begin());
  if (index == list.count) return false;
  list.ids[index] = list.ids[--list.count];
  store(state, list);
  return true;
}

/// A place on a path where it enters or leaves a volume.
struct Border {
  float share = 0;
  bool leaving = false;
  VolumeId volume{};
};

}  // namespace

/// The capsule has its size from before any scaling, or a volume that shrinks it would lose it.
std::size_t Mover::find_crossings(Vec3 from, Vec3 delta, std::span<Crossing> out) const {
  const Collision& table = world_.level->collision;
  if (table.crossings == nullptr || !within(from, world_range) || !within(delta, 2 * world_range)) {
    return 0;
  }
  Capsule plain = capsule_of(state_, *world_.tuning);
  plain.feet = from;
  const Moment moment{move_.tick, world_.tick_rate, world_.state};
  return std::min(table.crossings(table.user, moment, {plain, delta}, out), out.size());
}

bool Mover::touches_a_volume() const {
  std::array<Crossing, 1> found;
  return find_crossings(state_.get(field::position), {}, found) > 0;
}

void Mover::follow_path(Arrival arrival) {
  const PathEnd now = path_end();
  // The built-in collision's volumes never move.
  if (among_fixed_ && now == path_) return;
  const Vec3 from = now.teleports == path_.teleports ? path_.position : now.position;
  path_ = now;
  std::array<Crossing, max_crossings> found;
  const std::size_t count = find_crossings(from, now.position - from, found);
  if (count > 0 || is_in_a_volume()) enter_and_leave(std::span(found).first(count), arrival);
}

void Mover::enter_and_leave(std::span<const Crossing> crossings, Arrival arrival) {
  const VolumeList before = volumes_of(state_);
  for (const VolumeId id : before) {
    if (std::ranges::find(crossings, id, &Crossing::volume) != crossings.end()) continue;
    remove_volume(state_, id);
    emit(event::left_volume, bytes_of(id));
  }

  std::array<Border, 2 * max_crossings> borders;
  std::size_t count = 0;
  for (const Crossing& crossing : crossings) {
    if (static_cast<std::size_t>(crossing.volume) - 1 >= max_volumes) continue;
    const bool leaves = crossing.leave < 1;
    // A path that starts on the border of a volume that it has just left does not enter it again.
    const bool enters = !contains(before, crossing.volume) && (crossing.enter > 0 || !leaves);
    if (enters) borders[count++] = {bounded(crossing.enter, 0, 1), false, crossing.volume};
    if (leaves) borders[count++] = {bounded(crossing.leave, 0, 1), true, crossing.volume};
  }
  const std::span in_order = std::span(borders).first(count);
  std::ranges::sort(in_order, {}, [](const Border& b) {
    return std::tuple{b.share, b.leaving, b.volume};
  });
  for (const Border& border : in_order) {
    if (border.leaving) {
      if (remove_volume(state_, border.volume)) emit(event::left_volume, bytes_of(border.volume));
    } else if (add_volume(state_, border.volume)) {
      emit(event::entered_volume, bytes_of(border.volume));
      if (act_on_entering(border.volume, arrival)) return;
    }
  }
}

/// Returns true if the volume took the character elsewhere, which ends the path.
bool Mover::act_on_entering(VolumeId id, Arrival arrival) {
  const VolumeInfo* info = volume_info(*world_.level, id);
  if (info == nullptr) return false;
  const bool kills = info->kill && arrival != Arrival::respawn;
  const bool respawns = kills && tuned(field::respawn_out_of_world);
  const bool teleports = info->exit && arrival == Arrival::ordinary;
  if (kills) emit(event::out_of_world);
  if (respawns) {
    leave_world();
  } else if (info->exit && teleports) {
    teleport(*info->exit);
  }
  if (info->launch && !respawns) {
    set_mode(mode::falling);
    set_velocity(*info->launch);
  }
  if (!respawns && !teleports) return false;
  // No gate acts on one who comes out of a gate, and nothing kills one who has just respawned, so
  // there is never a loop.
  follow_path(respawns ? Arrival::respawn : Arrival::gate);
  return true;
}

}  // namespace surefoot::detail

namespace surefoot {

VolumeList volumes_of(const State& state) {
  VolumeList list;
  for (const auto field : detail::place_fields::volumes) {
    auto packed = static_cast<std::uint64_t>(state.get(field));
    for (; packed != 0; packed >>= detail::id_bits) {
      const auto id = static_cast<VolumeId>(packed & max_volumes);
      if (id != VolumeId{}) list.ids[list.count++] = id;
    }
  }
  return list;
}

}  // namespace surefoot
