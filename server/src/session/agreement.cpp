#include "server/src/session/agreement.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

constexpr std::size_t snapshot_event_bytes = 120;
/// With this many events waiting, they are listed without waiting for agreement.
constexpr std::size_t most_waiting_events = 12;

}  // namespace

Agreement::Agreement(bool has_client) {
  if (has_client) events_.reserve(most_waiting_events + 4);
}

void Agreement::start(Tick tick) {
  if (edit_) edit_ = tick;
}

void Agreement::mark_out_of_sync() {
  in_doubt_ = differs_ = state_unseen_ = true;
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

void Agreement::log(Tick tick, std::span<const StepEvent> events) {
  for (const StepEvent& event : events) events_.push_back({tick, event});
  owes_events_ |= events_.size() >= most_waiting_events;
}

void Agreement::log(Tick tick, std::span<const EntityEvent> events) {
  for (const EntityEvent& event : events) events_.push_back(timed(tick, event));
  owes_events_ |= events_.size() >= most_waiting_events;
}

void Agreement::compared(Tick tick, bool same) {
  if (!same) {
    if (!differs_) mark_out_of_sync();
    return;
  }
  differs_ = false;
  agreed_ = tick;
  if (in_doubt_) {
    in_doubt_ = state_unseen_;
    owes_events_ |= !in_doubt_;
  } else if (!owes_events_) {
    settled_ = tick;
    events_.clear();
  }
}

void Agreement::sent_state(std::int64_t snapshot) {
  if (!first_sent_) first_sent_ = snapshot;
}

void Agreement::acknowledged(std::int64_t snapshot) {
  if (first_sent_ && snapshot >= *first_sent_) state_unseen_ = false;
}

void Agreement::write(Tick tick, wire::Authority& authority) const {
  if (edit_) authority.set_edit_age(tick - *edit_);
  if (fill_) authority.set_fill_age(tick - *fill_);
  if (late_request_) authority.set_late_request_age(tick - *late_request_);
  if (forced_effect_) authority.set_effect_age(tick - *forced_effect_);
  authority.set_teleport_edits(teleport_edits_);
  authority.set_teleport_yaw(teleport_yaw_);

  // The list must be whole for every tick after `after`, so an event that does not fit raises it.
  Tick after = settled_;
  std::size_t size = 0;
  for (auto event = events_.rbegin(); event != events_.rend() && event->tick > after; ++event) {
    size += coded_size(*event);
    if (size > snapshot_event_bytes) after = event->tick;
  }
  for (const TimedEvent& event : events_) {
    if (event.tick > after) write_event(*authority.mutable_events(), event, tick);
  }
  authority.set_event_ticks(std::max<Tick>(tick - after, 0));
}

void Agreement::take_events(Tick tick, wire::PastEvents& message) {
  message.set_after(settled_);
  message.set_until(std::max<Tick>(tick, 0));
  message.clear_events();
  for (const TimedEvent& event : events_) write_event(*message.mutable_events(), event, tick);
  events_.clear();
  settled_ = tick;
  owes_events_ = false;
}

}  // namespace surefoot::detail
