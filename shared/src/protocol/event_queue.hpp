// Events waiting to be polled, with the bytes and text that they point to.
#pragma once

#include <string>
#include <vector>

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

template <class Event>
class EventQueue {
 public:
  explicit EventQueue(std::size_t expected) {
    waiting_.reserve(expected);
    data_.reserve(expected * max_payload);
    polled_.reserve(max_payload);
  }

  /// Copies the event's bytes and text.
  void push(const Event& event) {
    if (next_ == waiting_.size()) {
      waiting_.clear();
      data_.clear();
      next_ = 0;
      next_data_ = 0;
    }
    waiting_.push_back(event);
    data_.append(text_in(event.bytes)).append(event.text);
  }

  /// The event's data lasts until the next poll, whatever is pushed meanwhile.
  bool poll(Event& event) {
    if (next_ == waiting_.size()) return false;
    event = waiting_[next_++];
    polled_.assign(data_, next_data_, event.bytes.size() + event.text.size());
    next_data_ += polled_.size();
    event.text = Name(polled_).substr(event.bytes.size());
    event.bytes = bytes_in(polled_).first(event.bytes.size());
    return true;
  }

 private:
  std::vector<Event> waiting_;
  std::string data_;
  std::string polled_;
  std::size_t next_ = 0;
  std::size_t next_data_ = 0;
};

}  // namespace surefoot::detail
