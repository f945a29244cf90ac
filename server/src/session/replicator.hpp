// Sends each client its snapshots, and rebuilds from them what a player saw.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/src/session/authority_writer.hpp"
#include "server/src/session/character_table.hpp"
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
  void remove_viewer(ClientHandle client) { viewers_[client.slot].reset(); }
  /// The client must be admitted.
  Viewer& viewer(ClientHandle client) const { return *viewers_[client.slot]; }
  /// Makes room for a new character, so that a tick need not allocate.
  void add_character(CharacterHandle character, const ServerValues& values);
  ServerFields& server_fields() { return fields_; }
  const PoseRing& ring() const { return ring_; }

  /// Keeps those of a move's events that other players get.
  void record_events(const Character& character, const RanMove& ran);
  /// Keeps every character's pose on this tick.
  void record_poses();
  /// To the clients that are due one on this tick.
  void send_snapshots();

  /// As `Server::rewind`.
  std::size_t rewind(const View& claimed, std::span<Pose> poses) const;
  /// Gives a move the characters that its view shows within reach. Safe on any thread.
  void find_contacts(const Character& character, const View& view, OwnedMove& move) const;

 private:
  struct Job {
    struct Built {
      ClientLink* link;
      std::size_t size;
    };
    ViewScratch view;
    AuthorityWriter authority;
    BitWriter values;
    wire::Snapshot snapshot;
    std::string packet;
    std::string built_bytes;
    std::vector<Built> built;
    std::vector<ClientLink*> owed_parts;  // their states were too long for their snapshots
  };

  /// Everyone as they are now, less the character of `seer` and those hidden from it.
  std::size_t present_poses(const ClientLink* seer, std::span<Pose> poses) const;
  void build_snapshot(ClientLink& link, Job& job) const;
  void write_own(ClientLink& link, Character& own, Job& job) const;
  void write_values(const Viewer& view, CharacterHandle own, Job& job) const;
  void write_others(Viewer& view, Job& job) const;

  const ServerConfig& config_;
  const MatchClock& clock_;
  const MatchWorld& world_;
  ClientTable& clients_;
  CharacterTable& characters_;
  ShownFields shown_;
  ServerFields fields_;
  PoseRing ring_;
  bool shows_events_;
  ShownEventLog event_log_;
  std::vector<std::unique_ptr<Viewer>> viewers_;  // by client slot
  std::vector<ClientLink*> due_;
  Jobs<Job> jobs_;
};

}  // namespace surefoot::detail
