// What passes between a session and a transport.
#pragma once

#include "surefoot/types.hpp"

namespace surefoot {

/// A transport's name for one connection. A transport never reuses one.
enum class PeerId : std::uint64_t {};

/// A peer that no transport uses: a client in the server's own process. It is a client's default.
inline constexpr PeerId local_peer{0};

/// How a transport must carry a packet.
enum class PacketKind {
  unreliable,  ///< May be lost, doubled or reordered. At most `max_unreliable_size` bytes.
  reliable,    ///< Arrives once, in order with others of its kind.
  message,     ///< As `reliable`, on a channel of its own, so that neither kind stalls the other.
  close,  ///< No bytes. Sent: deliver what is queued, then hang up. Received: the peer is gone.
};

/// The largest unreliable packet, in bytes.
inline constexpr std::size_t max_unreliable_size = 1200;
/// The largest reliable packet, in bytes.
inline constexpr std::size_t max_reliable_size = 65536;

/// Bytes from or for one peer. A polled packet's bytes last until the next call on what gave it.
struct Packet {
  PeerId peer{};                             ///< The other end.
  PacketKind kind = PacketKind::unreliable;  ///< How it travels.
  Bytes bytes = {};                          ///< Opaque to the transport.
};

}  // namespace surefoot
