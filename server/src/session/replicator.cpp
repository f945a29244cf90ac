#include "server/src/session/replicator.hpp"

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {
namespace {

/// A client sends once a frame at best, so a very short wait limit must not count as silence.
constexpr Time shortest_silence = 100ms;
/// Room for the pose list's own tag and size, the near list and the seal.
constexpr std::size_t framing = 4 + 2 + 2 * max_contacts + Seal::overhead;
/// The event list's tag and size.
constexpr std::size_t event_framing = 4;

}  // namespace

Replicator::Replicator(const ServerConfig& config, const MatchClock& clock, const MatchWorld& world,
                       ClientTable& clients, CharacterTable& characters)
    : config_(config),
      clock_(clock),
      world_(world),
      clients_(clients),
      characters_(characters),
      shown_(world.history().rules()),
      fields_(world.history().rules()),
      ring_(clock.timeline().history_ticks(), shown_.words()),
      shows_events_(!RuleTables::of(world.history().rules()).shown_events.empty()),
      jobs_(config) {
  for (Job& job : jobs_.all()) {
    job.packet.reserve(max_unreliable_size);
    job.snapshot.mutable_poses()->reserve(max_unreliable_size);
    job.snapshot.mutable_authority()->reserve(max_unreliable_size);
    if (shows_events_) job.snapshot.mutable_events()->reserve(max_unreliable_size);
    if (fields_.declared()) job.snapshot.mutable_values()->reserve(max_unreliable_size);
  }
}

Viewer& Replicator::add_viewer(ClientHandle client) {
  if (client.slot >= viewers_.size()) viewers_.resize(client.slot + 1);
  due_.reserve(viewers_.capacity());
  Timeline own = clock_.timeline();
  own.phase = static_cast<int>(static_cast<Tick>(client.id) % own.snapshot_ticks());
  return *(viewers_[client.slot] =
               std::make_unique<Viewer>(own, config_, shows_events_ ? &event_log_ : nullptr));
}

void Replicator::add_character(CharacterHandle character, const ServerValues& values) {
  ring_.reserve(characters_.slots().size());
  if (shows_events_) event_log_.reserve(characters_.slots().size());
  fields_.start(character.slot, values);
}

void Replicator::record_events(const Character& character, const RanMove& ran) {
  if (!shows_events_) return;
  const RuleTables& tables = RuleTables::of(world_.history().rules());
  for (const StepEvent& event : std::span(ran.result.events).first(ran.result.event_count)) {
    if (tables.is_shown(event.id))
      event_log_.add(
          {{character.id(), ran.move.tick, event.id, event.payload}, character.handle().slot});
  }
}

void Replicator::record_poses() {
  const Tick tick = clock_.tick();
  const WorldHistory& history = world_.history();
  const auto slots = characters_.slots();
  ring_.begin(tick, slots.size(), tick - clock_.timeline().snapshot_ticks() + 1);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    const Character* character = slots[slot].get();
    if (character == nullptr) {
      ring_.put_nobody(slot);
      continue;
    }
    const Tick trail = character->placed() ? tick - character->tick() : 0;
    ring_.put(slot,
              pack_pose(history, character->id(), character->state(), character->capsule(history),
                        tick - trail, trail, character->drawn_base(history)),
              character->state().get(field::position));
    if (shown_.words() > 0)
      shown_.pack(character->state(), fields_.words(slot), ring_.shown_to_put(slot));
  }
}

void Replicator::send_snapshots() {
  const Tick tick = clock_.tick();
  const Timeline& timeline = clock_.timeline();
  due_.clear();
  for (const auto& link : clients_.links()) {
    if (link->admitted() && viewer(link->handle()).timeline().snapshot_due(tick))
      due_.push_back(link.get());
  }
  jobs_.share_out(due_.size(), [&](Job& job, std::size_t first, std::size_t end) {
    job.view.codes.begin(ring_, oldest_baseline(timeline), timeline.tick_rate);
    job.built.clear();
    job.built_bytes.clear();
    for (std::size_t i = first; i < end; ++i) {
      if (i + 2 < end) {
        prefetch(due_[i + 2], sizeof(ClientLink));
        prefetch(&viewer(due_[i + 2]->handle()), sizeof(Viewer));
      }
      if (i + 1 < end) viewer(due_[i + 1]->handle()).prefetch_for(tick);
      build_snapshot(*due_[i], job);
      if (jobs_.single()) {
        due_[i]->connection().send(job.packet);
      } else {
        job.built_bytes += job.packet;
        job.built.push_back({due_[i], job.packet.size()});
      }
    }
  });
  for (const Job& job : jobs_.all()) {
    Name rest = job.built_bytes;
    for (const Job::Built& built : job.built) {
      built.link->connection().send(rest.substr(0, built.size));
      rest.remove_prefix(built.size);
    }
  }
  for (Job& job : jobs_.all()) {
    for (ClientLink* const link : job.owed_parts) {
      job.authority.send_in_parts(*characters_.find(link->character()), world_.history(), tick,
                                  link->connection());
    }
    job.owed_parts.clear();
  }
}

void Replicator::build_snapshot(ClientLink& link, Job& job) const {
  wire::Snapshot& snapshot = job.snapshot;
  Viewer& view = viewer(link.handle());
  snapshot.Clear();
  snapshot.set_tick(wrap(clock_.tick(), tick_bits));
  snapshot.set_epoch(world_.epoch());
  link.uplink().write_echo(clock_.timeline().time_of(clock_.tick()), snapshot);
  Connection& connection = link.connection();
  connection.write_acks(snapshot);
  if (connection.control_acknowledged() < connection.control_sent()) {
    snapshot.set_control_sent(connection.control_sent());
    snapshot.set_world_serial(world_.history().schedule<Scope::world>().newest_serial());
  }

  Character* const own = characters_.find(link.character());
  if (own != nullptr && own->started()) write_own(link, *own, job);
  if (own != nullptr && fields_.declared()) write_values(view, own->handle(), job);
  if (link.phase() == ClientLink::Phase::ready) {
    const Character* centre = own != nullptr ? own : characters_.find(view.followed());
    view.look(
        ring_, link.character().id,
        centre != nullptr ? std::optional(centre->state().get(field::position)) : std::nullopt,
        job.view);
  } else {
    view.look_away();
  }
  write_others(view, job);
  frame(wire::SNAPSHOT, snapshot, job.packet);
}

// Every snapshot holds all that changed since one that the client has, so losing any loses nothing.
void Replicator::write_values(const Viewer& view, CharacterHandle own, Job& job) const {
  const Arrivals& held = view.held();
  const Tick since = held.mask != 0 ? view.timeline().tick_of_snapshot(held.newest) : 0;
  fields_.write_changes(own.slot, since, job.values);
  if (job.values.bit_count() == 0) return;
  assign(job.snapshot.mutable_values(), job.values.bytes());
  job.snapshot.set_values_of(static_cast<std::uint32_t>(own.id));
}

// Events get up to half of what the budget leaves, and poses the rest. Each may pass the budget to
// make progress, but never the datagram.
void Replicator::write_others(Viewer& view, Job& job) const {
  wire::Snapshot& snapshot = job.snapshot;
  const auto left_of = [](std::size_t room, std::size_t taken) {
    return room - std::min(room, taken);
  };
  const std::size_t overhead = framing + (shows_events_ ? event_framing : 0);
  const std::size_t least_poses = view.least_pose_bytes(ring_);
  std::size_t used = snapshot.ByteSizeLong() + overhead;
  const auto poses_fit = [&] {
    return used + least_poses + view.least_event_bytes() <= max_unreliable_size;
  };
  if (!poses_fit() && view.poses_turn(view.timeline().snapshot_at(clock_.tick()))) {
    snapshot.clear_authority();
    used = snapshot.ByteSizeLong() + overhead;
  }
  const bool with_poses = poses_fit();

  const auto budget = static_cast<std::size_t>(config_.snapshot_bytes);
  if (shows_events_) {
    const std::size_t share = std::max(left_of(budget, used) / 2, view.least_event_bytes());
    const std::size_t most = left_of(max_unreliable_size, used + (with_poses ? least_poses : 2));
    const Bytes events = view.write_events(clock_.tick(), std::min(share, most), job.view);
    assign(snapshot.mutable_events(), events);
    used += events.size();
  }
  if (with_poses) {
    view.write(ring_, left_of(budget, used), job.view);
  } else {
    view.write_nobody(ring_, job.view);
  }
  assign(snapshot.mutable_poses(), job.view.poses.bytes());
  assign(snapshot.mutable_near(), std::as_bytes(view.near()));
}

void Replicator::write_own(ClientLink& link, Character& own, Job& job) const {
  const Tick tick = clock_.tick();
  wire::Snapshot& snapshot = job.snapshot;
  snapshot.set_character(static_cast<std::uint32_t>(own.id()));
  snapshot.set_received_lead(own.moves().received() - tick);
  snapshot.set_requests_received(own.requests_received());
  // With the uplink dead, every snapshot would be another correction.
  if (clock_.now() - link.uplink().last_packet() >= std::max(config_.wait_limit, shortest_silence))
    return;
  if (!own.placed()) return;
  if (own.agreement().owes_state()) {
    job.authority.write(own, world_.history(), *snapshot.mutable_authority());
    if (job.authority.needs_parts()) {
      snapshot.clear_authority();
      job.owed_parts.push_back(&link);
    }
    own.agreement().sent_state(viewer(link.handle()).timeline().snapshot_at(tick));
  } else if (const std::optional<Tick> agreed = own.agreement().agreed()) {
    snapshot.set_confirmed_age(tick - *agreed);
  }
}

std::size_t Replicator::present_poses(const ClientLink* seer, std::span<Pose> poses) const {
  std::size_t count = 0;
  for (const auto& character : characters_.slots()) {
    if (!character || count == poses.size()) continue;
    if (seer != nullptr &&
        (character->owner().id == seer->id() || viewer(seer->handle()).hides(character->id())))
      continue;
    poses[count] =
        pose_of(character->id(), character->state(), character->capsule(world_.history()));
    fields_.get(character->handle().slot, poses[count++].values);
  }
  return count;
}

std::size_t Replicator::rewind(const View& claimed, std::span<Pose> poses) const {
  if (claimed.client == ClientId{}) return present_poses(nullptr, poses);
  const ClientLink* link = clients_.find(claimed.client);
  if (link == nullptr || !link->admitted()) return 0;
  if (claimed.held == 0) return claimed.snapshot == no_snapshot ? 0 : present_poses(link, poses);
  const Tick tick = clock_.tick();
  const Viewer& seen = viewer(link->handle());
  const Timeline& times = seen.timeline();
  View view = clamped(times, claimed);
  view.held |= 1;
  // Claiming to hold only old snapshots must not freeze the targets in the past.
  if (!within_rewind(times, view) || view.snapshot > times.snapshot_at(tick)) {
    view.snapshot = times.snapshot_at(std::min(tick, view.tick));
    view.held = ~0U;
  }
  const auto find_frame = [&](std::int64_t number, Frame& frame) {
    return seen.frame(ring_, number, frame);
  };
  return draw(world_.history_seen(view, times.tick_of_snapshot(view.snapshot)), shown_,
              gather(times, view, find_frame), poses);
}

void Replicator::find_contacts(const Character& character, const View& view,
                               OwnedMove& move) const {
  if (view.held == 0) return;
  const Viewer& seen = viewer(character.owner());
  if (Frame frame;
      within_rewind(seen.timeline(), view) && seen.frame(ring_, view.snapshot, frame)) {
    detail::find_contacts(world_.history(), frame, character.id(), move);
  }
}

}  // namespace surefoot::detail
