// Reads packets from clients, and hands what they hold to its owner. Nothing in one is trusted.
#pragma once

#include <string>

#include "server/src/session/roster.hpp"

namespace surefoot::detail {

class Intake {
 public:
  Intake(const MatchClock& clock, const Rules& rules, ClientTable& clients,
         CharacterTable& characters, Replicator& replicator, Roster& roster,
         EventQueue<ServerEvent>& events, ServerStats& stats);

  void receive(const Packet& packet);
  /// As `receive` on each in turn. Meanwhile it fetches the memory that the next few will need.
  void receive_all(std::span<const Packet> packets);

 private:
  // Each step of fetching reads what the one before it fetched.
  void prefetch_owners(const ClientLink& link) const;
  void prefetch_queue(const ClientLink& link) const;
  void take_packet(const Packet& packet);
  ClientLink* open_link(const Packet& packet);
  void take_close(ClientLink& link);
  bool within_limits(ClientLink& link, const Packet& packet, wire::Type type);
  // Each of these returns false if the message is malformed.
  bool take(ClientLink& link, const Envelope& envelope);
  bool take_moves(ClientLink& link, const Envelope& envelope);
  bool take_move_list(ClientLink& link, Character& character, MoveReader& reader);
  bool take_request(ClientLink& link, Bytes bytes);
  bool take_message(ClientLink& link, const Envelope& envelope);

  const MatchClock& clock_;
  const Rules& rules_;
  ClientTable& clients_;
  CharacterTable& characters_;
  Replicator& replicator_;
  Roster& roster_;
  EventQueue<ServerEvent>& events_;
  ServerStats& stats_;
  // Kept from packet to packet, so that reading one does not allocate.
  std::string unsealed_;
  wire::Moves moves_;
  wire::Request request_;
  wire::GameMessage message_;
};

}  // namespace surefoot::detail
