#include "shared/src/protocol/connection.hpp"

#include <cstring>

#include "shared/src/sim/values.hpp"
#include "surefoot/session.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t size_prefix = sizeof(std::uint32_t);
constexpr std::size_t usual_stream_bytes = 512;

PacketKind kind_of(wire::Type type) {
  if (type == wire::MOVES || type == wire::SNAPSHOT) return PacketKind::unreliable;
  // A goodbye follows the game's last messages, so that it cannot overtake them.
  return type == wire::GAME_MESSAGE || type == wire::GOODBYE ? PacketKind::message
                                                             : PacketKind::reliable;
}

bool counted(wire::Type type) { return type >= wire::WELCOME; }
std::size_t stream_of(PacketKind kind) { return kind == PacketKind::message ? 1 : 0; }

/// Takes the first message off the front of a stream's bytes.
Name take_message(Name& bytes) {
  std::uint32_t size = 0;
  std::memcpy(&size, bytes.data(), size_prefix);
  const Name message = bytes.substr(size_prefix, size);
  bytes.remove_prefix(size_prefix + size);
  return message;
}

}  // namespace

std::byte* Outbox::add(PeerId peer, PacketKind kind, std::size_t size) {
  if (next_ == items_.size()) {
    items_.clear();
    next_ = 0;
    used_ = 0;
  }
  items_.push_back({peer, kind, used_, size});
  used_ += size;
  if (used_ > bytes_.size()) bytes_.resize(2 * used_);
  return bytes_.data() + items_.back().offset;
}

bool Outbox::poll(Packet& packet) {
  if (next_ == items_.size()) return false;
  const Item& item = items_[next_++];
  packet = {item.peer, item.kind, Bytes(bytes_).subspan(item.offset, item.size)};
  return true;
}

void Outbox::reserve(std::size_t packets, std::size_t bytes) {
  if (packets > items_.capacity()) items_.reserve(2 * packets);
  if (bytes > bytes_.size()) bytes_.resize(2 * bytes);
  scratch.reserve(max_unreliable_size);
}

bool Envelope::parse(Message& message) const {
  return message.ParseFromArray(body.data(), static_cast<int>(body.size()));
}

void frame(wire::Type type, const Message& message, std::string& plain) {
  plain.assign(1, static_cast<char>(type));
  message.AppendToString(&plain);
}

Envelope unframe(PacketKind kind, Bytes plain) {
  const std::size_t limit =
      kind == PacketKind::unreliable ? max_unreliable_size : max_reliable_size;
  if (plain.empty() || plain.size() > limit || !wire::Type_IsValid(static_cast<int>(plain[0])))
    return {};
  const auto type = static_cast<wire::Type>(plain[0]);
  return kind == kind_of(type) ? Envelope{type, plain.subspan(1)} : Envelope{};
}

void Connection::Stream::acknowledge(std::uint64_t count) {
  if (count <= acknowledged) return;
  Name rest = unacknowledged;
  for (; acknowledged < count && !rest.empty(); ++acknowledged) take_message(rest);
  unacknowledged.erase(0, unacknowledged.size() - rest.size());
}

bool Connection::send(Outbox& outbox, wire::Type type, const Message& message) {
  frame(type, message, outbox.scratch);
  return send(outbox, outbox.scratch);
}

bool Connection::send(Outbox& outbox, Name plain) {
  const auto type = static_cast<wire::Type>(plain[0]);
  const PacketKind kind = kind_of(type);
  if (counted(type)) {
    std::string& kept = streams_[stream_of(kind)].unacknowledged;
    if (kept.size() + size_prefix + plain.size() > max_stream_bytes) return false;
    if (kept.capacity() < usual_stream_bytes) kept.reserve(usual_stream_bytes);
    const auto size = static_cast<std::uint32_t>(plain.size());
    kept.append(text_in(bytes_of(size))).append(plain);
    if (holding_) return true;
  }
  transmit(outbox, kind, plain);
  return true;
}

void Connection::transmit(Outbox& outbox, PacketKind kind, Name plain) {
  if (!attached_) return;
  if (seal_) {
    seal_->seal(kind, bytes_in(plain), outbox.add(peer_, kind, plain.size() + Seal::overhead));
  } else {
    std::memcpy(outbox.add(peer_, kind, plain.size()), plain.data(), plain.size());
  }
}

Envelope Connection::open(const Packet& packet, std::string& scratch) {
  Bytes plain = packet.bytes;
  if (seal_) {
    if (plain.size() <= Seal::overhead || plain.size() > max_reliable_size) return {};
    scratch.resize(plain.size() - Seal::overhead);
    if (!seal_->open(packet.kind, plain, reinterpret_cast<std::byte*>(scratch.data()))) return {};
    plain = bytes_in(scratch);
  }
  const Envelope envelope = unframe(packet.kind, plain);
  if (counted(envelope.type)) {
    ++streams_[stream_of(packet.kind)].received;
    packets_since_news_ = 0;
  }
  return envelope;
}

void Connection::close(Outbox& outbox) {
  if (attached_) outbox.add(peer_, PacketKind::close, 0);
  attached_ = false;
}

void Connection::move_to(const Connection& other) {
  peer_ = other.peer_;
  seal_ = other.seal_;
  attached_ = true;
  holding_ = true;
}

void Connection::resume(Outbox& outbox, std::uint64_t control_received,
                        std::uint64_t messages_received) {
  streams_[0].acknowledge(control_received);
  streams_[1].acknowledge(messages_received);
  holding_ = false;
  for (const PacketKind kind : {PacketKind::reliable, PacketKind::message}) {
    for (Name rest = streams_[stream_of(kind)].unacknowledged; !rest.empty();) {
      transmit(outbox, kind, take_message(rest));
    }
  }
}

Status send_game_message(Connection& connection, Outbox& outbox, Bytes data) {
  if (data.size() > max_message_size) {
    return Status::error("the message has " + std::to_string(data.size()) +
                         " bytes: split it into parts of at most " +
                         std::to_string(max_message_size));
  }
  assign(outbox.game_message.mutable_data(), data);
  if (connection.send(outbox, wire::GAME_MESSAGE, outbox.game_message)) return {};
  return Status::error("128 KiB of messages await acknowledgement: try again later");
}

}  // namespace surefoot::detail
