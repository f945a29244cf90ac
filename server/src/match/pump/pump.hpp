// Carries packets between a match and its socket, whose calls are about half of a large match's
// tick. If the match has threads, one reads while another hands the server what was read. Then one
// sends the first snapshots while the others build the rest, which they all send.
#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>

#include "server/src/match/match.hpp"
#include "server/src/match/pump/packet_batch.hpp"
#include "surefoot/enet.hpp"

namespace surefoot::detail {

class Pump {
 public:
  Pump(Match& match, EnetHost& host) : match_(match), host_(host) {}

  /// Gives the server all that has arrived, in order and on the caller's thread.
  void read(Time now);
  /// Runs the ticks that are due, and puts their packets on the wire. Returns how many ran.
  int run(Time now);

  /// Sees each packet that is sent, on any of the match's threads but one at a time.
  std::function<void(const Packet&)> on_send;

 private:
  /// Refills the batch. Returns false if the socket has no more.
  bool read_batch(PacketBatch& batch);
  void send_waiting(const ParallelFor& parallel_for);
  // With threads, the caller runs the first of these and any other thread the second.
  void take_batches(Time now);
  void read_ahead();
  /// Adds a batch to the ring, which has room. Nobody else may be reading.
  void read_next(std::unique_lock<std::mutex>& lock);

  Match& match_;
  EnetHost& host_;
  std::uint64_t last_count_ = 0;  // of the packets that the last `read` took

  std::mutex mutex_;
  std::condition_variable changed_;
  std::array<PacketBatch, 32> ring_;
  std::size_t taken_ = 0;  // batches of this `read`
  bool more_ = false;
  // Written under the lock, and watched without it:
  std::atomic<std::size_t> filled_ = 0;
  std::atomic<int> helpers_ = 0;       // threads in `read_ahead`
  std::atomic<bool> reading_ = false;  // a thread is using the socket
};

}  // namespace surefoot::detail
