// Reads packets from the server, and hands what they hold to its owner. It starts and ends the
// local player as the server says.
#pragma once

#include <memory>

#include "client/src/session/authority_parts.hpp"
#include "client/src/session/client_world.hpp"
#include "client/src/session/move_sender.hpp"
#include "client/src/session/own_values.hpp"

namespace surefoot::detail {

class Inbox {
 public:
  Inbox(const ClientConfig& config, ServerLink& link, ClientWorld& world, MoveClock& clock,
        RemoteView& remote, Controls& controls, MoveSender& sender,
        std::unique_ptr<LocalPlayer>& player, EventQueue<ClientEvent>& events, ClientStats& stats);

  void receive(Time now, const Packet& packet);
  /// The newest tick that the server has named.
  Tick server_tick() const { return server_tick_; }
  const ServerValues& own_values() const { return own_values_.values(); }
  void end_player(LocalPlayer::Ending ending);

 private:
  // Each of these returns false if the message is malformed or out of place.
  bool take(Time now, const Envelope& envelope);
  bool take_control(Time now, const Envelope& envelope);
  bool take_welcome(const Envelope& envelope);
  bool take_goodbye(Time now, const Envelope& envelope);
  bool take_repeats(Time now, std::uint64_t first, Name messages);
  bool take_snapshot(Time now, const Envelope& envelope);
  bool take_values(std::int64_t number);
  bool take_authority(Time now, Name bytes, bool last);
  bool take_authority_part(Time now, const Envelope& envelope);
  bool take_load(const Envelope& envelope);
  bool take_change(const Envelope& envelope);
  bool take_bodies(const Envelope& envelope);
  bool take_possess(const Envelope& envelope);
  bool take_release(Time now, const Envelope& envelope);
  bool take_outcome(const Envelope& envelope);
  bool take_past_events(const Envelope& envelope);
  bool is_ours(std::uint32_t character) const {
    return player_ && CharacterId{character} == player_->id();
  }

  const ClientConfig& config_;
  ServerLink& link_;
  ClientWorld& world_;
  MoveClock& clock_;
  RemoteView& remote_;
  Controls& controls_;
  MoveSender& sender_;
  std::unique_ptr<LocalPlayer>& player_;
  EventQueue<ClientEvent>& events_;
  ClientStats& stats_;
  Tick server_tick_ = 0;
  Tick last_word_ = -1;  // the tick of the newest snapshot that confirmed or corrected us
  AuthorityParts parts_;
  OwnValues own_values_;
  // Kept from packet to packet, so that reading one does not allocate.
  wire::Snapshot snapshot_;
  wire::Authority authority_;
  wire::AuthorityPart part_;
  wire::Repeat repeat_;
  wire::Effect effect_;
  wire::PastEvents past_events_;
};

}  // namespace surefoot::detail
