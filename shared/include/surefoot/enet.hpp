// The real transport: packets over ENet, on UDP and IPv4.
#pragma once

#include <memory>
#include <string>

#include "surefoot/packet.hpp"
#include "surefoot/status.hpp"

namespace surefoot {

namespace detail {
struct SharedFlush;
}

/// When a host gives up on a peer. It never does so for silence once the peer has sent a packet:
/// that is for the sessions to judge.
struct EnetLimits {
  Time connect_time = std::chrono::seconds(10);       ///< For a connection to complete.
  Time first_packet_time = std::chrono::seconds(15);  ///< For a peer that connected to us to speak.
  Time close_time = std::chrono::seconds(5);          ///< For delivering the rest and hanging up.
  std::size_t max_unacknowledged = 512 << 10;  ///< Reliable bytes that may wait for one peer.
};

/// Totals since the host was made.
struct EnetStats {
  std::uint64_t datagrams_sent = 0;      ///< With resends and acknowledgements.
  std::uint64_t datagrams_received = 0;  ///< From anyone.
  std::uint64_t bytes_sent = 0;          ///< With ENet, UDP and IP headers.
  std::uint64_t bytes_received = 0;      ///< With ENet, UDP and IP headers.
  std::uint64_t socket_errors = 0;       ///< Failed reads and writes.
  std::uint64_t packets_refused = 0;     ///< Too large for their kind, or sent the wrong way.
  std::uint64_t peers_dropped = 0;       ///< Given up on, by `EnetLimits` or for a bad handshake.
  std::uint64_t polls_cut_short = 0;     ///< Times that `poll` left datagrams for later.
};

/// One UDP socket and its connections. Each tick or frame: `poll` until it returns false, `send`
/// what the session gives, then `flush` once. Nothing blocks, apart from looking up a host name.
/// Use it from one thread at a time.
class EnetHost {
 public:
  /// A host with no socket. It gives no packets, and drops those it is sent.
  EnetHost();
  /// Moves the socket and its connections, leaving the old object with none.
  EnetHost(EnetHost&& other) noexcept;
  /// Moves the socket and its connections, leaving the old object with none.
  EnetHost& operator=(EnetHost&& other) noexcept;
  /// Closes the socket and tells nobody. To hang up politely, see `closing`.
  ~EnetHost();

  /// Accepts connections at an IPv4 address or host name: "127.0.0.1" for this machine alone, or
  /// "0.0.0.0" for anyone. Port 0 picks a free one. `max_peers` is 1 to 4,000; spare slots are
  /// added, so that every peer can resume at once, and newcomers can be told that it is full.
  static Result<EnetHost> listen(Name address, std::uint16_t port, int max_peers,
                                 const EnetLimits& limits = {});
  /// Makes up to `max_peers` connections (1 to 4,000) from a free port, and accepts none. Spare
  /// slots are added, so that a connection can be replaced while the old one closes.
  static Result<EnetHost> client(int max_peers = 1, const EnetLimits& limits = {});

  /// Starts a connection. Fails if the address is unknown or every slot is in use. If nobody
  /// answers, `poll` later gives a `close` packet. Ids are never zero, and unique in the process.
  Result<PeerId> connect(Name address, std::uint16_t port);

  /// Gives the next packet that arrived. Returns false if there is none, or if a flood has used up
  /// the work allowed since it last did. A connection that failed, was lost or was closed by the
  /// other end gives one `close` packet; one that we closed gives none.
  bool poll(Packet& packet);
  /// Queues a copy of the packet. Until the connection completes, reliable packets wait, unreliable
  /// ones are dropped, and `close` abandons it. A packet for a peer that is gone is dropped; so is
  /// one that is too large, which ends the connection if it was reliable.
  void send(const Packet& packet);
  /// Puts what is queued on the wire.
  void flush();

  /// True while a connection that we closed is still delivering or hanging up. Before exiting, keep
  /// calling `poll` until this is false; it takes at most `EnetLimits::close_time`.
  bool closing() const;
  /// The local port. On a client it may be 0 until something has been sent.
  std::uint16_t port() const;
  /// Empty, or a note for the operator that the system gave a smaller receive buffer than a large
  /// match needs. Polling several times a tick makes up for that.
  std::string warning() const;
  /// The counters.
  EnetStats stats() const;

 private:
  friend struct detail::SharedFlush;
  class Host;
  std::unique_ptr<Host> host_;
};

}  // namespace surefoot
