// Packs moves into packets. With no moves to send it still sends, to keep the link and clock alive.
//
// Every move that the server has not reported and could still use is sent again each time. If they
// outgrow a packet, further packets carry those that the server will soon give up waiting for, and
// the rest in turns. So a move is sent both when it is made and at the wait limit, and no shorter
// gap can lose it.
//
// At a send rate below the tick rate, a move waits for the next tick on which a packet is due.
#pragma once

#include "client/src/session/local_player.hpp"

namespace surefoot::detail {

class MoveSender {
 public:
  /// It sends through `link`, and tells `clock` when. `send_rate` is as in `ClientConfig`.
  MoveSender(const Rules& rules, int send_rate, ServerLink& link, MoveClock& clock,
             const RemoteView& remote);

  void take_welcome(const wire::Welcome& welcome);
  /// True if the moves made since the last packet call for another, at the send rate.
  bool moves_due(const LocalPlayer& player) const;
  /// When a packet is due even if no move is.
  Time keep_alive_at(Time now, bool has_character) const;
  /// `player` is null if there is no character.
  void send(Time now, const LocalPlayer* player);

 private:
  /// The longest that a move waits for its packet: zero if one leaves on every tick.
  Time longest_hold() const;
  void send_moves(Time now, const LocalPlayer& player);
  /// Sends the moves from `newest` back to `oldest`, as far as they fit. Returns how many did.
  Tick send_run(Time now, const LocalPlayer& player, Tick newest, Tick oldest);
  void add_requests(const LocalPlayer& player);
  MoveHeader start_packet(Time now);
  void finish_packet(Time now);
  /// True if the server's limits leave room for this many more full packets.
  bool may_send(Time now, std::size_t packets) const;

  const Rules& rules_;
  int send_rate_;  // from the welcome on, 1 to the tick rate
  ServerLink& link_;
  MoveClock& clock_;
  const RemoteView& remote_;
  RateLimit packet_limit_, byte_limit_;
  std::int64_t packet_number_ = 0;
  Time last_sent_ = Time::min();
  Tick newest_sent_ = 0;
  Tick turn_ = 0;                    // the newest of the moves that last had their turn
  std::uint64_t requests_sent_ = 0;  // in this call of `send`
  BitWriter packed_;
  wire::Moves moves_;
  wire::Request request_;
};

}  // namespace surefoot::detail
