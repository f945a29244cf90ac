// Which requests a move runs. Both ends must decide this alike.
#pragma once

#include <bit>
#include <utility>
#include <vector>

#include "shared/src/core/rule_tables.hpp"
#include "shared/src/sim/owned_move.hpp"
#include "shared/src/sim/timeline.hpp"
#include "surefoot/move.hpp"

namespace surefoot::detail {

/// Past this many that have yet to run, the game's own calls to make a request fail.
inline constexpr std::size_t max_open_requests = 64;
/// Refuses a request that the step would be sure to refuse.
inline Status check_request(const Rules& rules, RequestId kind, Bytes payload) {
  const RuleTables::RequestKind* entry = RuleTables::of(rules).find(kind);
  const Name name = rules.name(kind);
  if (name.empty()) {
    return Status::error(StatusCode::not_found,
                         "there is no such request: use an id from Rules::add_request");
  }
  if (entry == nullptr) {
    return Status::error(StatusCode::invalid_argument,
                         "these rules disable request " + std::string(name));
  }
  if (payload.size() == entry->payload_size) return {};
  return Status::error(StatusCode::invalid_argument,
                       "the payload has " + std::to_string(payload.size()) +
                           " bytes, but request " + std::string(name) + " takes " +
                           std::to_string(entry->payload_size));
}

/// One character's requests, by id from 1.
class RequestLog {
 public:
  struct Entry {
    std::uint64_t id = 0;
    Tick tick = 0;
    Request request;
    std::uint32_t waited = 0;  // ticks from its making until `tick`
  };

  /// Keeps it beside all those after `finished`, growing if need be.
  void put(const Entry& entry, std::uint64_t finished) {
    if (entry.id - finished > entries_.size()) grow(entry.id - finished);
    entries_[index_of(entry.id)] = entry;
  }
  bool has(std::uint64_t id) const { return (*this)[id].id == id; }
  const Entry& operator[](std::uint64_t id) const { return entries_[index_of(id)]; }

  /// Gives the move those after `run` whose ticks have come, and returns the new count run.
  std::uint64_t hand_over(std::uint64_t run, int tick_rate, OwnedMove& move) const {
    move.request_count = 0;
    while (move.request_count < max_move_requests && has(run + 1) &&
           (*this)[run + 1].tick <= move.tick) {
      const Entry& entry = (*this)[++run];
      Request& request = move.requests[move.request_count++] = entry.request;
      request.expired = move.tick - entry.tick + entry.waited > tick_rate;
    }
    return run;
  }

 private:
  std::size_t index_of(std::uint64_t id) const {
    return static_cast<std::size_t>(id) & (entries_.size() - 1);
  }
  void grow(std::uint64_t room) {
    const auto old =
        std::exchange(entries_, std::vector<Entry>(static_cast<std::size_t>(std::bit_ceil(room))));
    for (const Entry& entry : old) {
      if (entry.id != 0) entries_[index_of(entry.id)] = entry;
    }
  }

  std::vector<Entry> entries_ = std::vector<Entry>(max_open_requests);
};

}  // namespace surefoot::detail
