// One client, as the server knows it.
#pragma once

#include <optional>

#include "server/src/session/character.hpp"
#include "server/src/session/viewer.hpp"
#include "shared/src/protocol/connection.hpp"
#include "shared/src/protocol/meters.hpp"

namespace surefoot::detail {

struct Remote {
  enum class Phase {
    knocking,  // no hello yet
    asking,    // the game has yet to admit it
    loading,   // admitted, without the present level
    ready,
    gone,
  };

  Remote(PeerId peer, Time now) : connection(peer), phase_began(now), last_heard(now) {}
  bool admitted() const { return phase == Phase::loading || phase == Phase::ready; }

  Connection connection;
  Phase phase = Phase::knocking;
  ClientId id{};
  Character* character = nullptr;
  CharacterId watched{};
  bool finished = false;  // its last move has run
  bool interrupted = false;
  bool trailing = false;
  int bad_packets = 0;
  bool overflowed = false;       // a control message did not fit in its stream
  std::optional<Viewer> viewer;  // once admitted

  // All times are on the match's clock, which leaves out the server's own stalls.
  Time phase_began;
  Time last_heard;
  Time last_moves{};  // when its newest move packet came
  Time echo_arrival{};
  LossMeter packets;
  Time lead{};
  Tick trail_sum = 0;
  Tick trail_ticks = 0;
  RateLimit packet_limit, byte_limit, control_limit, request_limit, message_limit,
      message_byte_limit;
  RecentTimes round_trips;

  std::uint64_t level_hash = 0;
  Secret resume_secret{};
  std::unique_ptr<Ticket> ticket;
};

}  // namespace surefoot::detail
