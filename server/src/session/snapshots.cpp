// Sending snapshots, and rebuilding from them what a player saw.
#include "server/src/session/session.hpp"

namespace surefoot::detail {
namespace {

/// A client sends once a frame at best, so a very short wait limit must not count as silence.
constexpr Time shortest_silence = 100ms;
/// Room for the pose list's own tag and size, the near list and the seal.
constexpr std::size_t framing = 4 + 2 + 2 * max_contacts + Seal::overhead;

}  // namespace

void ServerSession::send_snapshots() {
  share_out(due_.size(), [&](Job& job, std::size_t first, std::size_t end) {
    job.view.codes.begin(ring, oldest_baseline(timeline), timeline.tick_rate);
    job.built.clear();
    job.built_bytes.clear();
    for (std::size_t i = first; i < end; ++i) {
      if (i + 2 < end) prefetch(due_[i + 2], sizeof(Remote));
      if (i + 1 < end) due_[i + 1]->viewer->prefetch_for(tick);
      build_snapshot(*due_[i], job);
      if (jobs_.size() == 1) {
        due_[i]->connection.send(outbox, job.plain);
      } else {
        job.built_bytes += job.plain;
        job.built.push_back({due_[i], job.plain.size()});
      }
    }
  });
  for (const Job& job : jobs_) {
    Name rest = job.built_bytes;
    for (const Job::Built& built : job.built) {
      built.remote->connection.send(outbox, rest.substr(0, built.size));
      rest.remove_prefix(built.size);
    }
  }
}

void ServerSession::build_snapshot(Remote& remote, Job& job) {
  wire::Snapshot& snapshot = job.snapshot;
  Viewer& viewer = *remote.viewer;
  snapshot.Clear();
  snapshot.set_tick(wrap(tick, tick_bits));
  snapshot.set_epoch(epoch);
  if (const Time age = timeline.time_of(tick) - remote.echo_arrival;
      remote.packets.arrivals().mask != 0 && age < interruption) {
    snapshot.set_echo(wrap(remote.packets.arrivals().newest, echo_bits));
    snapshot.set_echo_age(static_cast<std::int32_t>(age / echo_unit));
  }
  remote.connection.write_acks(snapshot);

  Character* const own = remote.character;
  if (own != nullptr && own->started()) {
    snapshot.set_character(static_cast<std::uint32_t>(own->id));
    snapshot.set_received_lead(own->received() - tick);
    snapshot.set_requests_received(own->requests_received());
    // With the uplink dead, every snapshot would be another correction.
    if (now - remote.last_moves < std::max(config.wait_limit, shortest_silence)) {
      if (own->agreement().owes_state()) {
        write_authority(*own, job, *snapshot.mutable_authority());
        own->agreement().sent_state(viewer.timeline().snapshot_at(tick));
      } else {
        snapshot.set_confirmed_age(tick - own->agreement().agreed());
      }
    }
  }

  if (remote.phase == Remote::Phase::ready) {
    const Character* centre = own != nullptr ? own : find(remote.watched);
    viewer.look(
        ring, own != nullptr ? own->id : CharacterId{},
        centre != nullptr ? std::optional(centre->state().get(field::position)) : std::nullopt,
        job.view);
  }
  const auto budget = static_cast<std::size_t>(config.snapshot_bytes);
  viewer.write(ring, budget - std::min(budget - 2, snapshot.ByteSizeLong() + framing), job.view);
  assign(snapshot.mutable_poses(), job.view.poses.bytes());
  assign(snapshot.mutable_near(), std::as_bytes(viewer.near()));
  frame(wire::SNAPSHOT, snapshot, job.plain);
}

void ServerSession::write_authority(const Character& character, Job& job,
                                    std::string& bytes) const {
  wire::Authority& authority = job.authority;
  authority.Clear();
  authority.set_tick(character.tick());
  assign(authority.mutable_state(), packed(history.rules, character.state()));
  authority.set_requests_run(character.requests_run());
  authority.set_filled_in_a_row(character.filled_in_a_row());
  authority.set_serial(history.serial_at(character.tick()));
  character.agreement().write(character.tick(), job.view.poses, authority);
  authority.SerializeToString(&bytes);
}

std::size_t ServerSession::rewind(const View& claimed, std::span<Pose> poses) const {
  const Remote* remote = find(claimed.client);
  if (claimed.held == 0 || remote == nullptr || !remote->admitted()) {
    std::size_t count = 0;
    for (const auto& character : characters) {
      if (!character || count == poses.size() || (remote != nullptr && character->owner == remote))
        continue;
      poses[count++] = pose_of(character->id, character->state(), history.tuning.at(tick).values);
    }
    return count;
  }
  const Viewer& viewer = *remote->viewer;
  const Timeline& times = viewer.timeline();
  View view = clamped(times, claimed);
  view.held |= 1;
  // Claiming to hold only old snapshots must not freeze the targets in the past.
  if (!within_rewind(times, view) || view.snapshot > times.snapshot_at(tick)) {
    view.snapshot = times.snapshot_at(std::min(tick, view.tick));
    view.held = ~0U;
  }
  const auto find_frame = [&](std::int64_t number, Frame& frame) {
    return viewer.frame(ring, number, frame);
  };
  return draw(history, shown, gather(times, view, find_frame), poses);
}

}  // namespace surefoot::detail
