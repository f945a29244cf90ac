// The server behind the public class. Its functions are split over the files named below.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/src/session/remote.hpp"
#include "shared/src/protocol/event_queue.hpp"
#include "surefoot/server.hpp"

namespace surefoot::detail {

inline constexpr std::size_t max_characters = 16384;

/// One share of a tick's work, with everything that it writes to.
struct Job {
  struct Built {
    Remote* remote;
    std::size_t size;
  };

  std::vector<RanMove> ran;  // the first `reported` await reporting; the next is working space
  std::size_t reported = 0;
  ServerStats stats;
  ViewScratch view;
  wire::Snapshot snapshot;
  wire::Authority authority;
  std::string plain;
  std::string built_bytes;
  std::vector<Built> built;
};

class ServerSession {
 public:
  ServerSession(const Rules& rules, const Level& level, ServerConfig settings);

  // tick.cpp: time, moves and their events
  /// The match's clock at the caller's time.
  void set_time(Time caller_time);
  bool run_tick();
  void notify(Change::Kind kind, const Character& character) const;
  /// Runs `work(job, first, end)` over 0 to `count`, in parallel if the game allows.
  template <class Work>
  void share_out(std::size_t count, const Work& work);

  // intake.cpp: packets from admitted clients
  void receive(const Packet& packet);

  // handshake.cpp: joining and resuming
  bool handshake(Remote& remote, const Envelope& envelope);
  void welcome(Remote& remote);
  void announce_level(Remote& remote);
  void make_ready(Remote& remote);

  // presence.cpp: time-outs and leaving
  /// Ends a session. An empty reason means that the client chose to leave.
  void drop(Remote& remote, Name reason, bool list_rules = false);
  /// Once a tick. It also lists those who are due a snapshot.
  void watch_clients();
  void send_control(Remote& remote, wire::Type type, const Message& message);

  // snapshots.cpp
  void send_snapshots();
  void write_authority(const Character& character, Job& job, std::string& bytes) const;
  std::size_t rewind(const View& claimed, std::span<Pose> poses) const;

  // control.cpp: what the game asks for
  Remote* find(ClientId id) const;
  Character* find(CharacterId id) const;
  void remove(Character& character);
  template <Scope S>
  void send_change(Remote& remote, const typename Schedule<S>::Entry& entry);

  Status status;
  ServerConfig config;
  Timeline timeline;
  WorldHistory history;
  ShownWords shown;
  std::vector<std::string> rule_lines;
  std::uint64_t rules_hash;
  std::optional<std::string> closed_because;

  std::optional<Time> origin;  // the caller's time at tick 0
  Time now{};
  Tick tick;
  std::uint32_t epoch = 0;
  std::uint32_t last_client = 0;
  std::uint32_t last_character = 0;
  std::uint64_t last_serial = 0;

  std::vector<std::unique_ptr<Remote>> remotes;
  std::unordered_map<PeerId, Remote*> remote_at;
  std::unordered_map<ClientId, Remote*> remote_of;
  std::vector<std::unique_ptr<Character>> characters;  // by slot; null if free
  std::vector<std::size_t> free_slots;
  std::unordered_map<CharacterId, std::size_t> slot_of;
  PoseRing ring;

  Outbox outbox;
  EventQueue<ServerEvent> events{64};
  ServerStats stats;

 private:
  void run_moves(std::size_t slot, Job& job);
  void report(Job& job);
  void report_request(const Character& character, const RanMove& ran, std::size_t index);
  void record_poses();
  void build_snapshot(Remote& remote, Job& job);

  Remote* open_connection(const Packet& packet);
  bool within_limits(Remote& remote, const Packet& packet, wire::Type type);
  bool take(Remote& remote, const Envelope& envelope);
  bool take_moves(Remote& remote, const Envelope& envelope);
  bool take_move_list(Remote& remote, Character& character, MoveReader& reader);
  bool take_request(Remote& remote, Bytes bytes);
  bool take_loaded(Remote& remote, const Envelope& envelope);

  void answer_knock(Remote& remote, const wire::Knock& knock);
  void answer_hello(Remote& remote, const wire::Hello& hello);
  void resume(Remote& fresh, const wire::Hello& hello);
  std::string token_problem(const Remote& remote) const;
  std::string other_level() const;
  void forget_peer(Remote& remote);
  void watch_trail(Remote& remote);

  std::vector<Job> jobs_;
  std::vector<Remote*> due_;  // a snapshot on this tick
  bool any_gone_ = false;
  std::array<PeerId, 64> closed_peers_;  // their packets in flight are not malformed
  std::size_t closed_count_ = 0;
  std::string opened_;
  wire::Moves moves_;
  wire::Request request_;
  wire::Outcome outcome_;
  wire::GameMessage message_;
};

template <class Work>
void ServerSession::share_out(std::size_t count, const Work& work) {
  const auto part = [&](std::size_t i) {
    work(jobs_[i], count * i / jobs_.size(), count * (i + 1) / jobs_.size());
  };
  if (jobs_.size() == 1) {
    part(0);
  } else {
    config.parallel_for(jobs_.size(), std::cref(part));
  }
}

template <Scope S>
void ServerSession::send_change(Remote& remote, const typename Schedule<S>::Entry& entry) {
  wire::Scheduled change;
  change.set_serial(entry.serial);
  change.set_tick(entry.tick);
  assign(S == Scope::tuning ? change.mutable_tuning() : change.mutable_world(),
         packed(history.rules, entry.values));
  send_control(remote, wire::SCHEDULED, change);
}

}  // namespace surefoot::detail

namespace surefoot {

class Server::Session : public detail::ServerSession {
 public:
  using ServerSession::ServerSession;
};

}  // namespace surefoot
