// Puts entities and their events into snapshots. Only a game that declares a kind has one.
#pragma once

#include <memory>
#include <vector>

#include "proto/wire.pb.h"
#include "server/src/session/entity_view.hpp"
#include "server/src/session/event_window.hpp"

namespace surefoot::detail {

class EntityReplicator {
 public:
  /// Working memory, from `look` to `write`. One for each thread.
  struct Scratch {
    EntityView::Scratch view;
    BitWriter list;
  };
  /// What a snapshot is made from.
  struct Occasion {
    Tick tick = 0;
    std::uint32_t epoch = 0;  // counts changes of level
    bool has_level = false;
    std::optional<Vec3> centre;
    Arrivals held;
  };
  /// With less room than this, a snapshot may hold nothing about entities.
  static constexpr std::size_t least_bytes = 100;

  EntityReplicator(const Rules& rules, const Timeline& timeline, const ServerConfig& config)
      : config_(config), tracks_(rules, timeline) {}

  /// Makes room for the lists, so that writing them does not allocate.
  static void reserve(wire::Snapshot& snapshot);
  void add_viewer(ClientHandle client, const Timeline& timeline);
  void remove_viewer(ClientHandle client) { feeds_[client.slot].reset(); }
  /// Once a tick, before its snapshots.
  void record(const EntityTable& table, Tick tick) { tracks_.update(table, tick); }

  // For each snapshot. Different clients may be on different threads.
  /// Returns true if there is anything to write, in which case `write` must follow.
  bool look(ClientHandle client, const Occasion& occasion, Scratch& scratch) const;
  /// Returns how many bytes the snapshot has gained, framing included.
  std::size_t write(ClientHandle client, ListRoom room, wire::Snapshot& snapshot,
                    Scratch& scratch) const;

 private:
  struct Feed {
    EntityView view;
    Timeline timeline;
    Occasion occasion = {};
    std::uint64_t heard_until = 0;  // in the log of events
    EventWindow events = {};
  };

  const ServerConfig& config_;
  EntityTracks tracks_;
  std::vector<std::unique_ptr<Feed>> feeds_;  // by client slot
};

}  // namespace surefoot::detail
