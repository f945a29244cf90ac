// Sends each client its snapshots, and rebuilds from them what a player saw.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/src/session/authority_writer.hpp"
#include "server/src/session/character_table.hpp"
#include "server/src/session/entity_replicator.hpp"
#include "server/src/session/jobs.hpp"
#include "server/src/session/match_clock.hpp"
#include "server/src/session/match_world.hpp"
#include "server/src/session/server_fields.hpp"
#include "server/src/session/viewer.hpp"

namespace surefoot::detail {

class Replicator {
 public:
  /// It sends through `clients`, and notes in `characters` which states their owners were sent.
  Replicator(const ServerConfig& config, const MatchClock& clock, const MatchWorld& world,
             ClientTable& clients, CharacterTable& characters);

  Viewer& add_viewer(ClientHandle client);
  void remove_viewer(ClientHandle client);
  /// The client must be admitted.
  Viewer& viewer(ClientHandle client) const { return *viewers_[client.slot]; }
  /// Makes room for a new character, so that a tick need not allocate.
  void add_character(CharacterHandle character, const ServerValues& values);
  ServerFields& server_fields() { return fields_; }
  const PoseRing& ring() const { return ring_; }

  /// Keeps those of a move's events that other players get.
  void record_events(const Character& character, const RanMove& ran);
  /// Notes which entities have changed on this tick, and what they emitted.
  void record_entities(const EntityTable& table) {
    if (entities_) entities_->record(table, clock_.tick());
  }
  /// Call it for each character once its moves of this tick have run. Safe on any thread.
  void note_pose(const Character& character);
  /// Makes the poses that were noted this tick's.
  void record_poses();
  /// To the clients that are due one on this tick. `send_early` is as for `Server::tick`.
  void send_snapshots(const std::function<void()>& send_early = {});

  /// As `Server::rewind`.
  std::size_t rewind(const View& claimed, std::span<Pose> poses) const;
  /// Gives a move the characters that its view shows within reach. Safe on any thread.
  void find_contacts(const Character& character, const View& view, OwnedMove& move) const;

 private:
  struct NotedPose {
    PackedPose pose;
    Vec3 position;
  };
  /// A client whose snapshot is built on this tick.
  struct Due {
    ClientLink* link = nullptr;
    bool owes_parts = false;  // its state was too long for its snapshot
    // With several jobs, where its packet waits for its turn:
    const std::string* packed = nullptr;
    std::size_t offset = 0;
    std::size_t size = 0;
  };
  /// Working memory. Which job builds a snapshot must make no difference to it.
  struct Job {
    Tick tick = -1;  // that its caches are for
    ViewScratch view;
    AuthorityWriter authority;
    BitWriter values;
    EntityReplicator::Scratch entities;
    wire::Snapshot snapshot;
    std::string packet;
    std::string packed;
    bool owes_parts = false;
  };

  Timeline timeline_of(ClientId client) const;
  /// Everyone as they are now, less the character of `seer` and those hidden from it.
  std::size_t present_poses(const ClientLink* seer, std::span<Pose> poses) const;
  // These two take a range of `due_`.
  void send_from_jobs(std::size_t from, std::size_t to, const std::function<void()>& beside);
  void build_snapshots(Job& job, std::size_t first, std::size_t end);
  void prefetch_snapshot(const ClientLink& link) const;
  void build_snapshot(ClientLink& link, Job& job) const;
  void write_own(ClientLink& link, Character& own, Job& job) const;
  void write_values(const Viewer& view, CharacterHandle own, Job& job) const;
  void write_others(ClientHandle client, bool with_entities, Job& job) const;

  const ServerConfig& config_;
  const MatchClock& clock_;
  const MatchWorld& world_;
  ClientTable& clients_;
  CharacterTable& characters_;
  ShownFields shown_;
  ServerFields fields_;
  PoseRing ring_;
  std::vector<NotedPose> noted_;  // by slot; apart, since moves that are running read the ring
  bool shows_events_;
  ShownEventLog event_log_;
  std::unique_ptr<EntityReplicator> entities_;  // null if the rules have no kinds
  Viewer::Memory view_memory_;
  Pool<Viewer> viewer_pool_;
  std::vector<Pooled<Viewer>> viewers_;  // by client slot
  std::vector<Due> due_;
  Jobs<Job> jobs_;
};

}  // namespace surefoot::detail
