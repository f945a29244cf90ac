// Which entities one client has been sent, and what it has yet to acknowledge about them. An entity
// that keeps to its keyframe costs nothing here. When not all fit a snapshot, the nearest go first.
#pragma once

#include <optional>
#include <vector>

#include "server/src/session/entity_tracks.hpp"

namespace surefoot::detail {

class EntityView {
 public:
  /// An entity in view that the client has not been sent.
  struct Newcomer {
    TrackId track = 0;
    std::uint8_t band = 0;  // of distance
  };
  /// Working memory, from `look` to `write`. One for each thread.
  class Scratch {
   public:
    /// Makes room for this many tracks.
    void reserve(std::size_t tracks);

   private:
    friend class EntityView;
    struct Mark {
      std::uint8_t band = 0;
      bool changed = false;
      bool out_of_view = false;
    };
    struct Ranked {
      std::uint16_t index = 0;  // a newcomer's track, or else a place in `pending_`
      std::uint8_t rank = 0;
      bool newcomer = false;
    };

    std::vector<Mark> marks_;  // by track; all clear between uses
    std::vector<TrackId> marked_;
    std::vector<Ranked> unsorted_;
    std::vector<Ranked> sorted_;
  };

  EntityView(const EntityTracks& tracks, ClientId client, const Timeline& timeline,
             const ServerConfig& config);

  /// Forgets every entity, as the client does for a new level.
  void clear();
  /// Finds what the snapshot on `tick` should say. With no centre, any distance is in view.
  void look(Tick tick, std::optional<Vec3> centre, const Arrivals& held, Scratch& scratch);
  /// After `look`: the client sees the event's entity, or would have.
  bool hears(const EntityTracks::Event& event) const;
  /// After `look`: it has nothing to say.
  static bool idle(const Scratch& scratch) { return scratch.unsorted_.empty(); }
  /// Writes the list. It must follow each `look`, even with no room.
  void write(ListRoom room, BitWriter& out, Scratch& scratch);

 private:
  /// A keyframe or a removal that the client has yet to acknowledge.
  struct Pending {
    std::uint64_t copies = 0;  // bit n: it was in the snapshot n before this one
    Tick end = 0;              // if it is leaving
    TrackId track = 0;
    std::uint16_t waited = 0;  // snapshots since it was needed and none was on its way
    std::uint8_t band = 0;
    bool leaving = false;
    bool with_key = false;  // it is leaving, and its last keyframe had not arrived
    bool vacated = false;   // its entity is gone, so one that is on the track now is another
  };

  void survey(Scratch& scratch);
  void read_changes(Tick since, Scratch& scratch);
  void mark(TrackId track, float squared_distance, Scratch& scratch) const;
  bool wants(ClientId predictor, float squared_distance) const;
  void offer(TrackId track, ClientId predictor, float squared_distance, Scratch& scratch) const;
  void update_pending(const Arrivals& held, Scratch& scratch);
  /// Applies the track's mark, and clears it.
  void renew(Pending& pending, Scratch& scratch) const;
  void leave(Pending& pending, Tick end) const;
  /// Turns a removal into the keyframe of the track's next entity, if that is in view. The client
  /// takes it to mean both, so the newcomer need not wait for an acknowledgement.
  void succeed(Pending& pending) const;
  static void sort_by_rank(Scratch& scratch);
  bool send(Pending& pending, EntityListWriter& writer) const;
  bool admit(Newcomer newcomer, EntityListWriter& writer);

  const EntityTracks& tracks_;
  ClientId client_;
  Timeline timeline_;
  float view_distance_;
  std::size_t most_waiting_;

  Tick tick_ = 0;
  std::int64_t snapshot_ = 0;
  std::uint64_t read_until_ = 0;  // in the log of arrivals
  Vec3 centre_;
  Vec3 surveyed_from_;
  float reach_squared_ = 0;
  bool must_survey_ = true;
  bool surveyed_ = false;           // for this snapshot
  std::uint8_t last_band_ = 0;      // no newcomer beyond it is in `waiting_`
  std::int64_t caught_up_ = 0;      // the last snapshot after which no newcomer was waiting
  std::int64_t dropped_until_ = 0;  // a second after an entity was last dropped for lack of room

  TrackSet known_;  // those on which the client may hold an entity
  std::vector<Pending> pending_;
  std::vector<Newcomer> waiting_;  // the nearest that have not fitted yet, nearest first
};

}  // namespace surefoot::detail
