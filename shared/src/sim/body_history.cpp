#include "shared/src/sim/body_history.hpp"

#include <algorithm>

#include "shared/src/collision/body_table.hpp"
#include "shared/src/sim/timeline.hpp"
#include "surefoot/move.hpp"

namespace surefoot::detail {

Result<BodyId> BodyHistory::add(const BodyDef& def, Tick from) {
  Result<BodyId> id = bodies_.add(def, from);
  if (id) serials_[from] = ++serial_;
  return id;
}

Status BodyHistory::remove(BodyId id, Tick tick) {
  Status status = bodies_.remove(id, tick);
  if (status) serials_[tick] = ++serial_;
  return status;
}

std::uint64_t BodyHistory::serial_at(Tick tick) const {
  std::uint64_t newest = settled_serial_;
  for (auto entry = serials_.begin(); entry != serials_.end() && entry->first <= tick; ++entry) {
    newest = std::max(newest, entry->second);
  }
  return newest;
}

bool BodyHistory::take(std::uint64_t serial, Bytes changes, Tick oldest, Tick& earliest) {
  if (changes.size() % sizeof(AddedBody) != 0) return false;
  // A client keeps removed bodies for longer than the server, but not without limit.
  if (bodies_.all().size() > max_bodies) bodies_.forget_before(oldest);
  for (; !changes.empty(); changes = changes.subspan(sizeof(AddedBody))) {
    const auto body = from_bytes<AddedBody>(changes.first(sizeof(AddedBody)));
    if (!plausible(body.from) || !plausible(changes_at(body)) ||
        !BodyTable::edit(bodies_).put(body)) {
      return false;
    }
    earliest = std::min(earliest, changes_at(body));
  }
  serial_ = std::max(serial_, serial);
  return true;
}

void BodyHistory::forget_before(Tick tick) {
  // The self-check runs each move again a few ticks later.
  constexpr Tick slack = 8;
  bodies_.forget_before(tick - slack);
  while (!serials_.empty() && serials_.begin()->first < tick) {
    settled_serial_ = std::max(settled_serial_, serials_.begin()->second);
    serials_.erase(serials_.begin());
  }
}

void BodyHistory::clear() {
  BodyTable::edit(bodies_).clear();
  serials_.clear();
  settled_serial_ = 0;
}

}  // namespace surefoot::detail
