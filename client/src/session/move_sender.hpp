// Packs moves into packets. With no moves to send it still sends, to keep the link and clock alive.
#pragma once

#include "client/src/session/local_player.hpp"

namespace surefoot::detail {

class MoveSender {
 public:
  /// It sends through `link`, and tells `clock` when.
  MoveSender(const Rules& rules, ServerLink& link, MoveClock& clock, const RemoteView& remote);

  /// Packets are numbered from after this.
  void number_from(std::int64_t number) { packet_number_ = number; }
  /// When a packet is due even if no move is.
  Time keep_alive_at(Time now, bool has_character) const;
  /// `player` is null if there is no character.
  void send(Time now, const LocalPlayer* player);

 private:
  void pack_moves(Time now, const LocalPlayer* player);
  void add_requests(const LocalPlayer& player);

  const Rules& rules_;
  ServerLink& link_;
  MoveClock& clock_;
  const RemoteView& remote_;
  std::int64_t packet_number_ = 0;
  Time last_sent_ = Time::min();
  BitWriter packed_;
  wire::Moves moves_;
  wire::Request request_;
};

}  // namespace surefoot::detail
