// The connection to the server: shaking hands, resuming, time-outs, and the server's terms.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/src/protocol/connection.hpp"
#include "shared/src/protocol/event_queue.hpp"
#include "shared/src/protocol/meters.hpp"
#include "shared/src/sim/world_history.hpp"
#include "surefoot/client.hpp"

namespace surefoot::detail {

class ServerLink {
 public:
  enum class Phase {
    unstarted,
    joining,
    playing,
    resuming,  // playing, while a new connection shakes hands
    over,
  };

  ServerLink(const ClientConfig& config, const WorldHistory& history, Outbox& outbox,
             EventQueue<ClientEvent>& events, ClientStats& stats);

  Phase phase() const { return phase_; }
  bool connected() const { return phase_ == Phase::playing || phase_ == Phase::resuming; }
  /// False while a session with a token has yet to be sealed.
  bool trusted() const { return !token_ || connection_.sealed(); }
  bool interrupted() const { return interrupted_; }
  // The server's terms, from its welcome.
  ClientId id() const { return id_; }
  const Timeline& timeline() const { return timeline_; }
  bool player_contact() const { return player_contact_; }

  /// Once a frame: says hello if it has yet to, and watches for silence.
  void update(Time now);
  Status reconnect(PeerId peer);
  /// Ends the session. An empty reason means that we chose to.
  void end(Name reason, bool tell_server);
  /// Gives the reason, once, after the session has ended.
  std::optional<std::string> take_ending();

  /// Unseals a packet. Nothing if it is not a message for us; an INVALID one if it is damaged.
  std::optional<Envelope> open(const Packet& packet);
  /// The packet that was opened last made sense.
  void heard(Time now);
  // Each of these returns false if the message is malformed or out of place.
  bool take_challenge(const Envelope& envelope);
  bool take_welcome(const wire::Welcome& welcome);
  bool take_resumed(const Envelope& envelope);
  bool take_goodbye(const wire::Goodbye& goodbye);
  bool take_game_message(const Envelope& envelope);

  Status send_game_message(Time now, Bytes message);
  RateLimit& request_limit() { return request_limit_; }
  Connection& connection() { return connection_; }

 private:
  void knock();
  void send_hello();
  void deliver_early_messages();

  const ClientConfig& config_;
  const WorldHistory& history_;
  Outbox& outbox_;
  EventQueue<ClientEvent>& events_;
  ClientStats& stats_;
  Connection connection_;
  Phase phase_ = Phase::unstarted;
  std::optional<std::string> ending_;
  Time last_heard_{};
  bool answered_ = false;
  bool interrupted_ = false;

  std::optional<TokenParts> token_;
  Secret salt_{};
  std::string resume_secret_;
  ClientId id_{};
  Timeline timeline_;
  bool player_contact_ = false;
  RateLimit request_limit_, message_limit_, message_byte_limit_;

  std::vector<std::string> early_messages_;  // that overtook the welcome
  std::string unsealed_;
  wire::GameMessage message_;
};

}  // namespace surefoot::detail
