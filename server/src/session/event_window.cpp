#include "server/src/session/event_window.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

bool overlap(Arrivals a, Arrivals b) {
  if (a.newest < b.newest) std::swap(a, b);
  const std::int64_t gap = a.newest - b.newest;
  return gap < 32 && (a.mask >> gap & b.mask) != 0;
}

}  // namespace

void EventWindow::drop_oldest() {
  ++first_;
  dropped_ = true;
  told_of_drop_ = {};
}

void EventWindow::clear() {
  while (first_ < end_) drop_oldest();
}

void EventWindow::retire(const Arrivals& held, std::uint64_t log_begin) {
  if (overlap(told_of_drop_, held)) dropped_ = false;
  for (std::int64_t number = first_; number < end_; ++number) {
    Queued& queued = at(number);
    queued.acknowledged = queued.acknowledged || overlap(queued.copies, held);
    if (number != first_) continue;
    if (queued.acknowledged) {
      ++first_;
    } else if (queued.position < log_begin) {
      drop_oldest();
    }
  }
}

std::size_t EventWindow::due(const Arrivals& held, std::size_t most) {
  std::size_t count = 0;
  for (std::int64_t number = first_; number < end_ && count < most; ++number) {
    if (!at(number).acknowledged && is_due(at(number).copies, held)) ++count;
  }
  return count;
}

}  // namespace surefoot::detail
