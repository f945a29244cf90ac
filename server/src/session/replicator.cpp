#include "server/src/session/replicator.hpp"

#include <utility>

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {
namespace {

/// A client sends once a frame at best, so a very short wait limit must not count as silence.
constexpr Time shortest_silence = 100ms;
/// Room for the pose list's own tag and size, the near list and the seal.
constexpr std::size_t framing = 4 + 2 + 2 * max_contacts + Seal::overhead;
/// The event list's tag and size.
constexpr std::size_t event_framing = 4;
/// The share of a tick's snapshots that are built first. Sending them takes about as long as
/// building the rest.
constexpr std::size_t early_percent = 40;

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
      ring_(clock.timeline().history_ticks(), shown_.words(),
            has_entities(world.history().rules())),
      shows_events_(!RuleTables::of(world.history().rules()).shown_events.empty()),
      view_memory_(clock.timeline(), config),
      jobs_(config) {
  if (const Rules& rules = world.history().rules(); has_entities(rules))
    entities_ = std::make_unique<EntityReplicator>(rules, clock.timeline(), config);
  for (Job& job : jobs_.all()) {
    job.packet.reserve(max_unreliable_size);
    job.snapshot.mutable_poses()->reserve(max_unreliable_size);
    job.snapshot.mutable_authority()->reserve(max_unreliable_size);
    if (shows_events_) job.snapshot.mutable_events()->reserve(max_unreliable_size);
    if (fields_.declared()) job.snapshot.mutable_values()->reserve(max_unreliable_size);
    if (entities_) EntityReplicator::reserve(job.snapshot);
  }
}

Timeline Replicator::timeline_of(ClientId client) const {
  Timeline own = clock_.timeline();
  own.phase = static_cast<int>(ring_index(static_cast<Tick>(client), own.snapshot_ticks()));
  return own;
}

Viewer& Replicator::add_viewer(ClientHandle client) {
  if (client.slot >= viewers_.size()) viewers_.resize(client.slot + 1);
  due_.reserve(viewers_.capacity());
  const Timeline own = timeline_of(client.id);
  if (entities_) entities_->add_viewer(client, own);
  return *(viewers_[client.slot] = viewer_pool_.make(own, config_, view_memory_,
                                                     shows_events_ ? &event_log_ : nullptr));
}

void Replicator::remove_viewer(ClientHandle client) {
  viewers_[client.slot] = {};
  if (entities_) entities_->remove_viewer(client);
}

void Replicator::add_character(CharacterHandle character, const ServerValues& values) {
  ring_.reserve(characters_.slots().size());
  noted_.resize(ring_.capacity());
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

void Replicator::note_pose(const Character& character) {
  const Tick tick = clock_.tick();
  const WorldHistory& history = world_.history();
  const Tick trail = character.placed() ? tick - character.tick() : 0;
  noted_[character.handle().slot] = {
      pack_pose(history, character.id(), character.state(), character.capsule(history),
                tick - trail, trail, character.drawn_base(history)),
      character.state().get(field::position)};
}

void Replicator::record_poses() {
  const Tick tick = clock_.tick();
  const auto slots = characters_.slots();
  ring_.begin(tick, slots.size(), tick - clock_.timeline().snapshot_ticks() + 1);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    const Character* character = slots[slot].get();
    if (character == nullptr) {
      ring_.put_nobody(slot);
      continue;
    }
    ring_.put(slot, noted_[slot].pose, noted_[slot].position);
    if (shown_.words() > 0)
      shown_.pack(character->state(), fields_.words(slot), ring_.shown_to_put(slot));
  }
}

void Replicator::send_snapshots(const std::function<void()>& send_early) {
  const Tick tick = clock_.tick();
  due_.clear();
  const auto links = clients_.links();
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (i + 8 < links.size()) links[i + 8]->prefetch_phase();
    if (links[i]->admitted() && timeline_of(links[i]->id()).snapshot_due(tick))
      due_.push_back({links[i].get()});
  }
  if (jobs_.single()) {
    build_snapshots(jobs_.all()[0], 0, due_.size());
  } else {
    const std::size_t early = send_early ? due_.size() * early_percent / 100 : 0;
    if (early > 0) send_from_jobs(0, early, {});
    send_from_jobs(early, due_.size(), send_early);
  }
  for (const Due& due : due_) {
    if (!due.owes_parts) continue;
    jobs_.all()[0].authority.send_in_parts(*characters_.find(due.link->character()),
                                           world_.history(), tick, due.link->connection());
  }
}

void Replicator::send_from_jobs(std::size_t from, std::size_t to,
                                const std::function<void()>& beside) {
  for (Job& job : jobs_.all()) job.packed.clear();
  jobs_.deal_out(
      from, to,
      [this](Job& job, std::size_t first, std::size_t end) { build_snapshots(job, first, end); },
      [&] {
        if (beside) beside();
      });
  for (const Due& due : std::span(due_).subspan(from, to - from))
    due.link->connection().send_packed(Name(*due.packed).substr(due.offset, due.size));
}

void Replicator::build_snapshots(Job& job, std::size_t first, std::size_t end) {
  const Tick tick = clock_.tick();
  if (std::exchange(job.tick, tick) != tick)
    job.view.codes.begin(ring_, oldest_baseline(clock_.timeline()), clock_.timeline().tick_rate);
  for (std::size_t i = first; i < end; ++i) {
    if (i + 2 < end) {
      due_[i + 2].link->prefetch_self();
      prefetch(&viewer(due_[i + 2].link->handle()), sizeof(Viewer));
    }
    if (i + 1 < end) prefetch_snapshot(*due_[i + 1].link);
    Due& due = due_[i];
    build_snapshot(*due.link, job);
    due.owes_parts = std::exchange(job.owes_parts, false);
    if (jobs_.single()) {
      due.link->connection().send(job.packet);
      continue;
    }
    due.packed = &job.packed;
    due.offset = job.packed.size();
    due.link->connection().pack(job.packet, job.packed);
    due.size = job.packed.size() - due.offset;
  }
}

void Replicator::prefetch_snapshot(const ClientLink& link) const {
  viewer(link.handle()).prefetch_for(clock_.tick());
  link.prefetch_seal();
  if (const Character* const own = characters_.find(link.character())) own->prefetch_self();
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
  const bool ready = link.phase() == ClientLink::Phase::ready;
  std::optional<Vec3> centre;
  if (const Character* watched = own != nullptr ? own : characters_.find(view.followed()))
    centre = watched->state().get(field::position);
  if (ready) {
    view.look(ring_, link.character().id, centre, job.view);
  } else {
    view.look_away();
  }
  const bool with_entities =
      entities_ &&
      entities_->look(link.handle(), {clock_.tick(), world_.epoch(), ready, centre, view.held()},
                      job.entities);
  write_others(link.handle(), with_entities, job);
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

// Events get up to half of what the budget leaves, and poses the rest. Entities have a budget of
// their own, and are sure of half the datagram if it cannot hold both. Each may pass its budget to
// make progress, but never the datagram.
void Replicator::write_others(ClientHandle client, bool with_entities, Job& job) const {
  Viewer& view = viewer(client);
  wire::Snapshot& snapshot = job.snapshot;
  const auto left_of = [](std::size_t room, std::size_t taken) {
    return room - std::min(room, taken);
  };
  const std::size_t overhead = framing + (shows_events_ ? event_framing : 0);
  const std::size_t least_poses = view.least_pose_bytes(ring_);
  std::size_t used = snapshot.ByteSizeLong() + overhead;
  const std::size_t least_others = least_poses + view.least_event_bytes();
  const std::size_t least_entities = with_entities ? EntityReplicator::least_bytes : 0;
  if (used + least_others + least_entities > max_unreliable_size &&
      view.poses_turn(view.timeline().snapshot_at(clock_.tick()))) {
    snapshot.clear_authority();
    used = snapshot.ByteSizeLong() + overhead;
  }
  const bool with_poses = used + least_others <= max_unreliable_size;

  auto budget = static_cast<std::size_t>(config_.snapshot_bytes);
  std::size_t datagram = max_unreliable_size;
  if (with_entities) {
    const std::size_t most = left_of(datagram, used + least_others);
    const std::size_t share = std::min(static_cast<std::size_t>(config_.entity_bytes),
                                       std::max(most / 2, datagram - budget));
    datagram -= entities_->write(client, {share, most}, snapshot, job.entities);
    budget = std::min(budget, datagram);
  }
  if (shows_events_) {
    const std::size_t share = std::max(left_of(budget, used) / 2, view.least_event_bytes());
    const std::size_t most = left_of(datagram, used + (with_poses ? least_poses : 2));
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
      job.owes_parts = true;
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
  if (within_rewind(seen.timeline(), view))
    seen.find_contacts(world_.history(), ring_, view.snapshot, character.id(), move);
}

}  // namespace surefoot::detail
