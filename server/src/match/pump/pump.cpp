#include "server/src/match/pump/pump.hpp"

#include <thread>

#include "server/src/match/await.hpp"
#include "shared/src/enet/shared_flush.hpp"

namespace surefoot::detail {
namespace {

// A batch is small enough to stay in the cache, and large enough to be worth handing over.
constexpr std::size_t batch_packets = 128;
constexpr std::size_t batch_bytes = std::size_t{32} * 1024;

}  // namespace

bool Pump::read_batch(PacketBatch& batch) {
  batch.clear();
  Packet packet;
  for (std::size_t bytes = 0; batch.size() < batch_packets && bytes < batch_bytes;
       bytes += packet.bytes.size()) {
    if (!host_.poll(packet)) return false;
    batch.add(packet);
  }
  return true;
}

void Pump::read(Time now) {
  filled_ = taken_ = 0;
  more_ = true;
  const std::uint64_t before = match_.server().stats().packets_received;
  if (const ParallelFor& parallel_for = match_.parallel_for();
      parallel_for && last_count_ > 2 * batch_packets) {
    const std::thread::id caller = std::this_thread::get_id();
    const auto job = [&](std::size_t) {
      std::this_thread::get_id() == caller ? take_batches(now) : read_ahead();
    };
    parallel_for(2, std::cref(job));
  }
  // A game's own threads may have run both jobs, and so left all that they read.
  take_batches(now);
  last_count_ = match_.server().stats().packets_received - before;
}

void Pump::read_next(std::unique_lock<std::mutex>& lock) {
  reading_ = true;
  PacketBatch& batch = ring_[filled_ % ring_.size()];
  lock.unlock();
  const bool more = read_batch(batch);
  lock.lock();
  reading_ = false;
  more_ = more;
  ++filled_;
  changed_.notify_all();
}

// It reads for itself whenever nobody else offers to, so it never waits for a job that has not
// begun.
void Pump::take_batches(Time now) {
  std::unique_lock lock(mutex_);
  while (more_ || taken_ < filled_) {
    if (taken_ < filled_) {
      PacketBatch& batch = ring_[taken_ % ring_.size()];
      lock.unlock();
      match_.server().receive_all(now, batch.packets());
      lock.lock();
      // Starting the ring again keeps a lone thread in one batch's memory.
      if (++taken_ == filled_ && helpers_ == 0) taken_ = filled_ = 0;
    } else if (helpers_ > 0) {
      await(lock, changed_, [this, taken = taken_] { return taken < filled_ || helpers_ == 0; });
    } else {
      read_next(lock);
    }
  }
}

void Pump::read_ahead() {
  std::unique_lock lock(mutex_);
  ++helpers_;
  await(lock, changed_, [this] { return !reading_; });
  while (more_ && filled_ - taken_ < ring_.size()) read_next(lock);
  --helpers_;
  changed_.notify_all();
}

void Pump::send_waiting(const ParallelFor& parallel_for) {
  for (Packet packet; match_.server().poll(packet);) {
    host_.send(packet);
    if (on_send) on_send(packet);
  }
  SharedFlush::run(host_, parallel_for);
}

int Pump::run(Time now) {
  const int ticks = match_.run(now, [this] { send_waiting({}); });
  send_waiting(match_.parallel_for());
  return ticks;
}

}  // namespace surefoot::detail
