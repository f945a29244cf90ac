#include "shared/src/protocol/connection.hpp"

#include <algorithm>
#include <cstring>

#include "shared/src/sim/values.hpp"
#include "surefoot/session.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t size_prefix = sizeof(std::uint32_t);
constexpr std::size_t usual_stream_bytes = 1024;

/// How a type of message travels.
struct Carriage {
  PacketKind kind = PacketKind::reliable;
  bool counted = false;  // it is kept until acknowledged, and sent again when a session resumes
};

constexpr auto carriages = [] {
  std::array<Carriage, wire::Type_ARRAYSIZE> table{};
  for (const wire::Type type : {wire::MOVES, wire::SNAPSHOT, wire::REPEAT, wire::AUTHORITY_PART})
    table[type] = {PacketKind::unreliable};
  for (const wire::Type type :
       {wire::WELCOME, wire::LOAD, wire::LOADED, wire::SCHEDULED, wire::POSSESS, wire::RELEASE,
        wire::REQUEST, wire::OUTCOME, wire::PAST_EVENTS, wire::EFFECT, wire::BODY_CHANGES}) {
    table[type] = {PacketKind::reliable, true};
  }
  table[wire::GAME_MESSAGE] = {PacketKind::message, true};
  // A goodbye follows the game's last messages, so that it cannot overtake them.
  table[wire::GOODBYE] = {PacketKind::message};
  return table;
}();

PacketKind kind_of(wire::Type type) { return carriages[type].kind; }
bool counted(wire::Type type) { return carriages[type].counted; }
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
  framed_.reserve(max_unreliable_size);
}

Name Outbox::framed(wire::Type type, const Message& message) {
  frame(type, message, framed_);
  return framed_;
}

Name Outbox::framed_game_message(Bytes data) {
  assign(game_message_.mutable_data(), data);
  return framed(wire::GAME_MESSAGE, game_message_);
}

bool Envelope::parse(Message& message) const {
  return message.ParseFromArray(body.data(), static_cast<int>(body.size()));
}

void frame(wire::Type type, const Message& message, std::string& plain) {
  plain.assign(1, static_cast<char>(type));
  (void)message.AppendToString(&plain);  // fails only past 2 GiB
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

bool Connection::send(wire::Type type, const Message& message) {
  return send(outbox_.framed(type, message));
}

bool Connection::send(Name plain) {
  const auto type = static_cast<wire::Type>(plain[0]);
  const PacketKind kind = kind_of(type);
  if (counted(type)) {
    std::string& kept = streams_[stream_of(kind)].unacknowledged;
    if (kept.size() + size_prefix + plain.size() > max_stream_bytes) return false;
    if (kept.capacity() < usual_stream_bytes) kept.reserve(usual_stream_bytes);
    const auto size = static_cast<std::uint32_t>(plain.size());
    kept.append(text_in(bytes_of(size))).append(plain);
    ++streams_[stream_of(kind)].sent;
    if (holding_) return true;
  }
  transmit(kind, plain);
  return true;
}

void Connection::transmit(PacketKind kind, Name plain) {
  if (!attached_) return;
  if (sealed_) {
    seal_.seal(kind, bytes_in(plain), outbox_.add(peer_, kind, plain.size() + Seal::overhead));
  } else {
    std::memcpy(outbox_.add(peer_, kind, plain.size()), plain.data(), plain.size());
  }
}

void Connection::pack(Name plain, std::string& out) {
  if (!attached_) return;
  if (!sealed_) {
    out += plain;
    return;
  }
  const std::size_t start = out.size();
  out.resize(start + plain.size() + Seal::overhead);
  seal_.seal(PacketKind::unreliable, bytes_in(plain), reinterpret_cast<std::byte*>(&out[start]));
}

void Connection::send_packed(Name packed) {
  if (!attached_) return;
  std::memcpy(outbox_.add(peer_, PacketKind::unreliable, packed.size()), packed.data(),
              packed.size());
}

Envelope Connection::open(const Packet& packet, std::string& scratch) {
  Bytes plain = packet.bytes;
  if (sealed_) {
    if (plain.size() <= Seal::overhead || plain.size() > max_reliable_size) return {};
    scratch.resize(plain.size() - Seal::overhead);
    if (!seal_.open(packet.kind, plain, reinterpret_cast<std::byte*>(scratch.data()))) return {};
    plain = bytes_in(scratch);
  }
  Envelope envelope = unframe(packet.kind, plain);
  if (counted(envelope.type)) {
    Stream& stream = streams_[stream_of(packet.kind)];
    envelope.already_taken = ++stream.arrived <= stream.received;
    stream.received = std::max(stream.received, stream.arrived);
    packets_since_news_ = 0;
  }
  return envelope;
}

Name Connection::oldest_control(std::size_t budget) const {
  const Name all = streams_[0].unacknowledged;
  std::size_t size = 0;
  for (Name rest = all; !rest.empty();) {
    const std::size_t next = size_prefix + take_message(rest).size();
    if (size + next > budget) break;
    size += next;
  }
  return all.substr(0, size);
}

std::optional<Envelope> Connection::take_repeat(std::uint64_t& number, Name& messages) {
  // The sender goes on repeating until it hears from us.
  packets_since_news_ = 0;
  std::uint64_t& received = streams_[0].received;
  while (messages.size() >= size_prefix && number <= received + 1) {
    const auto size = from_bytes<std::uint32_t>(bytes_in(messages).first(size_prefix));
    if (size > messages.size() - size_prefix) break;
    const Envelope envelope = unframe(PacketKind::reliable, bytes_in(take_message(messages)));
    if (!counted(envelope.type)) break;
    if (number++ <= received) continue;
    ++received;
    return envelope;
  }
  return std::nullopt;
}

void Connection::close() {
  if (attached_) outbox_.add(peer_, PacketKind::close, 0);
  attached_ = false;
}

void Connection::move_to(Connection&& other) {
  peer_ = other.peer_;
  seal_ = other.seal_;
  sealed_ = other.sealed_;
  other.detach();  // two copies of a seal must never both send
  attached_ = true;
  holding_ = true;
  for (Stream& stream : streams_) stream.arrived = stream.received;
}

void Connection::resume(std::uint64_t control_received, std::uint64_t messages_received) {
  streams_[0].acknowledge(control_received);
  streams_[1].acknowledge(messages_received);
  holding_ = false;
  for (const PacketKind kind : {PacketKind::reliable, PacketKind::message}) {
    for (Name rest = streams_[stream_of(kind)].unacknowledged; !rest.empty();) {
      transmit(kind, take_message(rest));
    }
  }
}

Status Connection::send_game_message(Bytes data) {
  if (data.size() > max_message_size) {
    return Status::error(StatusCode::invalid_argument,
                         "the message has " + std::to_string(data.size()) +
                             " bytes: split it into parts of at most " +
                             std::to_string(max_message_size));
  }
  if (send(outbox_.framed_game_message(data))) return {};
  return Status::error(StatusCode::limit,
                       "128 KiB of messages await acknowledgement: try again later");
}

}  // namespace surefoot::detail
