// An ENet host, and what we know about each of its slots.
#pragma once

#include <vector>

#include "shared/src/enet/lone_reader.hpp"
#include "shared/src/enet/lone_sender.hpp"
#include "surefoot/enet.hpp"

namespace surefoot {

class EnetHost::Host {
 public:
  /// With no address it only makes connections.
  static Result<EnetHost> open(const ENetAddress* address, int slots, const EnetLimits& limits);

  Host(ENetHost* host, const EnetLimits& limits);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host();

  Result<PeerId> connect(const ENetAddress& address);
  bool poll(Packet& packet);
  void send(const Packet& packet);
  void flush(const detail::SharedFlush::Threads& threads);

  bool closing() const;
  std::uint16_t port() const { return detail::local_port(host_->socket); }
  int receive_buffer() const { return receive_buffer_; }
  const EnetStats& stats() const { return stats_; }

 private:
  enum class Phase : std::uint8_t {
    free,
    answering,   // someone asked to connect, and has not confirmed it
    connecting,  // we asked
    unheard,     // someone connected, and has sent no packet
    open,
    closing,
  };
  struct Waiting {
    enet_uint8 channel = 0;
    ENetPacket* packet = nullptr;
  };
  struct Slot {
    PeerId id{};
    Phase phase = Phase::free;
    enet_uint32 attempt = 0;  // tells one `answering` peer from the next
    Time since{};             // when the phase began
    std::size_t unacknowledged = 0;
    std::vector<Waiting> waiting;  // until the connection completes
  };

  static void ENET_CALLBACK on_acknowledged(ENetPacket* packet);

  void offer_slots();
  bool next_packet(Packet& packet);
  /// Returns false if the socket is empty, or this round's work is used up.
  bool read_more();
  bool accept(const ENetEvent& event, Packet& packet);
  bool accept(std::size_t index, PacketKind kind, Bytes bytes, Packet& packet);
  void on_connect(std::size_t index);
  void send_reliably(std::size_t index, enet_uint8 channel, Bytes bytes);
  void close(std::size_t index);
  void hang_up_once_delivered(std::size_t index);
  void drop(std::size_t index);
  void release(std::size_t index);
  void sweep();
  void count_traffic();

  ENetHost* host_;
  EnetLimits limits_;
  int receive_buffer_;
  std::vector<Slot> slots_;     // as host_->peers; never resized, because packets point into it
  std::vector<PeerId> gone_;    // still to be reported
  ENetPacket* lent_ = nullptr;  // holds the bytes that `poll` last gave
  detail::LoneReader lone_reader_;
  detail::LoneSender lone_sender_;
  ENetEvent event_{};  // the one that ended the last read, until it is taken
  bool polling_ = false;
  bool drained_ = false;
  std::size_t work_ = 0;
  Time now_{};                     // when this round of polling began
  enet_uint32 last_sweep_ms_ = 0;  // on ENet's clock, which times its resends
  EnetStats stats_;
};

}  // namespace surefoot
