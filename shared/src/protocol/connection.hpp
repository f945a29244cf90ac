// One end of a connection: framing, sealing, and reliable streams that outlive the transport's
// connection, so that a resumed session loses and repeats nothing.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "proto/wire.pb.h"
#include "shared/src/crypto/seal.hpp"
#include "surefoot/packet.hpp"

namespace surefoot::detail {

inline constexpr std::uint32_t protocol_version = 4;

using Message = google::protobuf::MessageLite;

/// The most bytes that may wait for acknowledgement on one stream.
inline constexpr std::size_t max_stream_bytes = std::size_t{128} * 1024;

/// An `Authority` that is too long for a snapshot goes in parts of this size, and at most this
/// many.
inline constexpr std::size_t authority_part_size = 1100;
inline constexpr std::size_t max_authority_parts = 5;
/// Its parts are of no use once they are this many snapshots old.
inline constexpr int authority_part_lifetime = 4;

/// Packets waiting to be polled.
class Outbox {
 public:
  /// Returns where to write the packet's bytes.
  std::byte* add(PeerId peer, PacketKind kind, std::size_t size);
  bool poll(Packet& packet);
  void reserve(std::size_t packets, std::size_t bytes);
  /// The message as a packet's plain bytes, which last until the next call of either function.
  Name framed(wire::Type type, const Message& message);
  Name framed_game_message(Bytes data);

 private:
  struct Item {
    PeerId peer;
    PacketKind kind;
    std::size_t offset, size;
  };
  std::vector<Item> items_;
  std::vector<std::byte> bytes_;
  std::size_t used_ = 0;
  std::size_t next_ = 0;
  std::string framed_;
  wire::GameMessage game_message_;
};

/// A packet's plain bytes, taken apart.
struct Envelope {
  wire::Type type = wire::INVALID;
  Bytes body;
  bool already_taken = false;  // a copy of it came first

  bool parse(Message& message) const;
};

/// Replaces `plain` with the type's byte and the message.
void frame(wire::Type type, const Message& message, std::string& plain);
/// Its type is INVALID if the packet is empty, too large or of the wrong kind for its type.
Envelope unframe(PacketKind kind, Bytes plain);

class Connection {
 public:
  Connection(PeerId peer, Outbox& outbox) : outbox_(outbox), peer_(peer) {}

  PeerId peer() const { return peer_; }
  /// False once the transport's connection has gone.
  bool attached() const { return attached_; }
  bool sealed() const { return sealed_; }
  void seal_with(const Seal& seal) {
    seal_ = seal;
    sealed_ = true;
  }
  /// It lies after all else.
  const Seal& seal() const { return seal_; }

  /// A counted message that finds its stream full is not sent, and gives false.
  bool send(wire::Type type, const Message& message);
  /// Sends what `frame` made.
  bool send(Name plain);
  /// The two halves of `send`, for an unreliable packet. `pack` appends it to `out`, sealed if need
  /// be, and touches only this connection, so it is safe on any thread.
  void pack(Name plain, std::string& out);
  void send_packed(Name packed);
  /// Sends a game's message, or says why it cannot.
  Status send_game_message(Bytes data);
  /// Unseals and counts a packet. Its body may lie in `scratch`.
  Envelope open(const Packet& packet, std::string& scratch);
  /// Tells the transport to hang up.
  void close();
  /// The transport has hung up.
  void detach() { attached_ = false; }

  /// Goes on over another's peer and seal, and detaches it. Counted messages are held until
  /// `resume`.
  void move_to(Connection&& other);
  /// Sends again all that the other end has not received.
  void resume(std::uint64_t control_received, std::uint64_t messages_received);

  /// How many control messages have been sent, acknowledged and received.
  std::uint64_t control_sent() const { return streams_[0].sent; }
  std::uint64_t control_acknowledged() const { return streams_[0].acknowledged; }
  std::uint64_t control_received() const { return streams_[0].received; }
  std::size_t control_bytes_waiting() const { return streams_[0].unacknowledged.size(); }
  /// The bytes of control messages that await acknowledgement.
  std::size_t control_backlog() const { return streams_[0].unacknowledged.size(); }
  /// Copies the oldest control messages that are not acknowledged, in at most `budget` bytes, into
  /// a `Repeat` or `Goodbye`.
  template <class M>
  void write_repeats(M& message, std::size_t budget) const {
    message.set_first(control_acknowledged() + 1);
    message.mutable_messages()->assign(oldest_control(budget));
  }
  /// Takes the next new message off the front of such copies. `number` is that of the first.
  std::optional<Envelope> take_repeat(std::uint64_t& number, Name& messages);

  /// Writes how much has been received, for a `Hello` or `Resumed`.
  template <class M>
  void write_counts(M& message) const {
    message.set_control_received(streams_[0].received);
    message.set_messages_received(streams_[1].received);
  }
  /// Likewise for an unreliable message, but only when it may be news.
  template <class M>
  void write_acks(M& message) {
    if (++packets_since_news_ <= ack_repeats || packets_since_news_ % ack_interval == 0) {
      write_counts(message);
    }
  }
  template <class M>
  void read_acks(const M& message) {
    streams_[0].acknowledge(message.control_received());
    streams_[1].acknowledge(message.messages_received());
  }

 private:
  static constexpr std::uint32_t ack_repeats = 4;
  static constexpr std::uint32_t ack_interval = 16;

  struct Stream {
    std::string unacknowledged;  // each message after its 32-bit size
    std::uint64_t acknowledged = 0;
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
    std::uint64_t arrived = 0;  // by the reliable channel, which copies can overtake
    void acknowledge(std::uint64_t count);
  };

  Name oldest_control(std::size_t budget) const;
  void transmit(PacketKind kind, Name plain);

  Outbox& outbox_;
  PeerId peer_;
  bool attached_ = true;
  bool holding_ = false;
  bool sealed_ = false;
  std::uint32_t packets_since_news_ = 0;
  std::array<Stream, 2> streams_;  // control, then game messages
  Seal seal_;
};

}  // namespace surefoot::detail
