#include "server/src/session/agreement.hpp"

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t event_budget = 120;  // bytes
constexpr Tick oldest_event = 1000;

}  // namespace

void Agreement::start(Tick tick) {
  agreed_ = agreed_before_mismatch_ = tick;
  if (edit_) edit_ = tick;
}

void Agreement::mark_out_of_sync() {
  if (!owes_state()) agreed_before_mismatch_ = agreed_;
  differs_ = owed_ = true;
  first_sent_.reset();
}

void Agreement::edited(Tick tick, std::optional<float> teleport_yaw) {
  mark_out_of_sync();
  edit_ = tick;
  if (teleport_yaw) {
    ++teleport_edits_;
    teleport_yaw_ = *teleport_yaw;
  }
}

void Agreement::filled(Tick tick) {
  mark_out_of_sync();
  fill_ = tick;
}

void Agreement::compared(Tick tick, bool same) {
  if (same) {
    differs_ = false;
    agreed_ = tick;
  } else if (!differs_) {
    mark_out_of_sync();
  }
}

void Agreement::sent_state(std::int64_t snapshot) {
  if (!first_sent_) first_sent_ = snapshot;
}

void Agreement::acknowledged(std::int64_t snapshot) {
  if (first_sent_ && snapshot >= *first_sent_) owed_ = false;
}

void Agreement::write(Tick tick, BitWriter& scratch, wire::Authority& authority) const {
  if (edit_) authority.set_edit_age(tick - *edit_);
  if (fill_) authority.set_fill_age(tick - *fill_);
  if (late_request_) authority.set_late_request_age(tick - *late_request_);
  authority.set_teleport_edits(teleport_edits_);
  authority.set_teleport_yaw(teleport_yaw_);

  // The list must be whole for every tick after `floor`, so a tick that does not fit raises it.
  Tick floor = std::max(owes_state() ? agreed_before_mismatch_ : agreed_, tick - oldest_event);
  std::size_t first = event_count_;
  for (std::size_t size = 0; first > 0; --first) {
    const TimedEvent& event = events_[(first - 1) % events_.size()];
    size += coded_size(event);
    if (size > event_budget || event_count_ - first + 1 == events_.size())
      floor = std::max(floor, event.tick);
    if (event.tick <= floor) break;
  }
  scratch.clear();
  for (std::size_t i = first; i < event_count_; ++i) {
    const TimedEvent& event = events_[i % events_.size()];
    if (event.tick > floor) write_event(scratch, event, tick);
  }
  authority.set_event_ticks(tick - floor);
  assign(authority.mutable_events(), scratch.bytes());
}

}  // namespace surefoot::detail
