// Which requests a move runs, and what a filled move holds. Both ends must decide these alike.
#pragma once

#include <array>

#include "shared/src/core/rule_tables.hpp"
#include "shared/src/sim/timeline.hpp"
#include "surefoot/move.hpp"

namespace surefoot::detail {

/// The most requests of one character that are made but not yet run.
inline constexpr std::size_t max_open_requests = 64;
/// The most other players that one move can touch.
inline constexpr std::size_t max_contacts = 12;

/// A move that owns its requests and contacts.
struct OwnedMove {
  Tick tick = 0;
  Input input;
  bool filled = false;
  std::size_t request_count = 0;
  std::size_t contact_count = 0;
  std::array<Request, max_move_requests> requests;
  std::array<Contact, max_contacts> contacts;

  Move move() const {
    return {tick, input, std::span(requests).first(request_count),
            std::span(contacts).first(contact_count), filled};
  }
};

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
  };

  void put(const Entry& entry) { entries_[entry.id % entries_.size()] = entry; }
  bool has(std::uint64_t id) const { return (*this)[id].id == id; }
  const Entry& operator[](std::uint64_t id) const { return entries_[id % entries_.size()]; }

  /// Gives the move those after `run` whose ticks have come, and returns the new count run.
  std::uint64_t hand_over(std::uint64_t run, int tick_rate, OwnedMove& move) const {
    move.request_count = 0;
    while (move.request_count < max_move_requests && has(run + 1) &&
           (*this)[run + 1].tick <= move.tick) {
      const Entry& entry = (*this)[++run];
      Request& request = move.requests[move.request_count++] = entry.request;
      request.expired = move.tick - entry.tick > tick_rate;
    }
    return run;
  }

 private:
  std::array<Entry, max_open_requests> entries_{};
};

/// The input of the `in_a_row`th filled tick: it holds for a quarter second, then lets go. It never
/// presses anything.
inline Input filler(Input last, Tick in_a_row, int tick_rate) {
  if (in_a_row > tick_rate / 4) {
    last.set(field::forward, 0);
    last.set(field::right, 0);
    last.set(field::buttons, 0);
  }
  return last;
}

/// What is taken for the input before a character's first move.
inline Input resting_input(const Rules& rules, const State& state) {
  Input input = rules.initial<Scope::input>();
  input.set(field::yaw, state.get(field::facing_yaw));
  return quantized(rules, input);
}

}  // namespace surefoot::detail
