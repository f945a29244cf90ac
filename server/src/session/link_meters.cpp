#include "server/src/session/link_meters.hpp"

#include <utility>

#include "shared/src/protocol/move_codec.hpp"

namespace surefoot::detail {
namespace {

/// A packet numbered this far behind the newest means that the count wrapped during a long gap.
constexpr std::int64_t oldest_packet = 4096;
constexpr Tick suspect_trail = 5;
constexpr int trail_seconds = 3;

}  // namespace

Allowances::Allowances(const ServerConfig& config) {
  const ClientLimits& limits = config.limits;
  packets_ = {limits.packets_per_tick * config.tick_rate, 2s};
  bytes_ = {limits.bytes_per_tick * config.tick_rate, 2s};
  // An honest client keeps to these rates when it sends, but an outage delivers it all at once.
  const Time backlog = config.grace_period + 4s;
  control_ = {limits.requests_per_second + 10, backlog};
  requests_ = {limits.requests_per_second, backlog};
  messages_ = {limits.messages_per_second, backlog};
  message_bytes_ = {limits.message_bytes_per_second, backlog};
}

bool UplinkMeter::add_packet(std::uint32_t wrapped_number, Time now) {
  const Arrivals before = packets_.arrivals();
  std::int64_t number = unwrap(wrapped_number, move_number_bits, before.newest);
  if (number < before.newest - oldest_packet) number += std::int64_t{1} << move_number_bits;
  if (!packets_.add(number)) return false;
  if (before.mask == 0 || number > before.newest) newest_arrival_ = now;
  last_packet_ = now;
  return true;
}

void UplinkMeter::write_echo(Time snapshot_time, wire::Snapshot& snapshot) const {
  const Time age = snapshot_time - newest_arrival_;
  if (packets_.arrivals().mask == 0 || age >= interruption) return;
  snapshot.set_echo(wrap(packets_.arrivals().newest, echo_bits));
  snapshot.set_echo_age(static_cast<std::int32_t>(age / echo_unit));
}

LinkQuality UplinkMeter::quality(bool interrupted) const {
  return {round_trips_.median(), round_trips_.spread(), packets_.loss(), lead_, interrupted};
}

bool TrailMeter::add(Tick ticks_behind, int tick_rate) {
  sum_ += ticks_behind;
  if (++samples_ < trail_seconds * tick_rate) return false;
  const bool before = std::exchange(trailing_, sum_ > suspect_trail * samples_);
  sum_ = samples_ = 0;
  return trailing_ && !before;
}

}  // namespace surefoot::detail
