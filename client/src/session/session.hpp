// The client behind the public class. Its functions are split over the files named below.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/src/session/clocks.hpp"
#include "client/src/session/input_queue.hpp"
#include "client/src/session/others.hpp"
#include "client/src/session/prediction.hpp"
#include "shared/src/protocol/connection.hpp"
#include "shared/src/sim/prone_timer.hpp"
#include "surefoot/client.hpp"

namespace surefoot::detail {

class ClientSession {
 public:
  enum class Phase {
    unstarted,
    joining,
    playing,
    resuming,  // playing, while a new connection shakes hands
    over,
  };

  ClientSession(const Rules& rules, const Level& level, ClientConfig settings);

  // handshake.cpp: joining, resuming and leaving
  void greet();
  void watch_link();
  /// Ends the session. An empty reason means that we chose to.
  void finish(Name reason, bool tell_server);
  Status set_level(const Level& level);

  // incoming.cpp
  void receive(const Packet& packet);

  // outgoing.cpp: making and sending moves
  void advance();
  Time next_tick() const;
  Status may_request(RequestId kind, Bytes payload, std::size_t waiting) const;
  void leave();

  // drawing.cpp
  std::size_t poses(std::span<Pose> poses) const;
  std::size_t draw_others(const View& view, std::span<Pose> poses) const;
  View view_of(const Sight& seen, Tick tick) const;

  bool connected() const { return phase == Phase::playing || phase == Phase::resuming; }
  Tick tick() const;

  ClientConfig config;
  WorldHistory history;
  Status status;
  Phase phase = Phase::unstarted;
  ClientId id{};
  Timeline timeline;
  Time now{};
  Time last_heard{};
  bool interrupted = false;
  Connection connection;
  Outbox outbox;
  EventQueue<ClientEvent> events{64};
  ClientStats stats;
  RateLimit request_limit, message_limit, message_byte_limit;

  MoveClock clock;
  DrawClock draw_clock;
  Others others;
  Sight sight;
  InputQueue inputs;
  Pilot pilot;
  std::optional<Prediction> prediction;

 private:
  /// What the server has reported of the present character, and how our sending stands.
  struct Uplink {
    bool started = false;
    Tick received = 0;
    std::uint64_t requests_received = 0;
    std::optional<Tick> last_tick;
    ProneTimer prone_timer;
  };

  void send_hello();
  bool take_challenge(const Envelope& envelope);
  bool take_welcome(const Envelope& envelope);
  void deliver_early_messages();
  bool take_resumed(const Envelope& envelope);
  bool take_goodbye(const Envelope& envelope);
  bool take_load(const Envelope& envelope);

  bool take(const Envelope& envelope);
  bool take_snapshot(const Envelope& envelope);
  bool take_authority(Name bytes, bool last);
  bool take_change(const Envelope& envelope);
  bool take_possess(const Envelope& envelope);
  bool take_release(const Envelope& envelope);
  bool take_outcome(const Envelope& envelope);
  bool take_message(const Envelope& envelope);
  void release_character(bool finished = false);

  Tick due_tick() const { return timeline.ticks_in(clock.read(now)); }
  Tick horizon() const;
  Time keep_alive_at() const;
  bool make_moves();
  void make_move(bool last_of_frame);
  void send_request(const Request& request);
  void write_request(const RequestLog::Entry& entry);
  void pack_moves();
  void send_moves();

  void look_at_others();
  void look_at_self();
  Vec3 own_feet() const;
  Vec3 easing() const;
  /// Keeps the drawn character at `feet` for now, though its state has changed.
  void ease_from(Vec3 feet);

  ShownWords shown_;
  std::optional<TokenParts> token_;
  Secret salt_{};
  std::string resume_secret_;
  bool answered_ = false;
  bool leaving_ = false;
  bool contact_ = false;
  std::uint32_t epoch_ = 0;
  std::optional<std::uint64_t> wanted_level_;
  std::uint64_t serial_ = 0;
  Tick server_tick_ = 0;
  std::vector<std::string> early_messages_;  // that overtook the welcome

  Uplink uplink_;
  Command command_;
  OwnedMove move_;
  std::int64_t packet_number_ = 0;
  Time last_advance_{};
  Time last_sent_ = Time::min();
  Vec3 ease_offset_;
  Time ease_began_{};
  std::int32_t ease_teleports_ = 0;

  BitWriter packed_;
  std::string opened_;
  wire::Moves moves_;
  wire::Request request_;
  wire::Snapshot snapshot_;
  wire::Authority authority_;
  wire::GameMessage message_;
};

}  // namespace surefoot::detail

namespace surefoot {

class Client::Session : public detail::ClientSession {
 public:
  using ClientSession::ClientSession;
};

}  // namespace surefoot
