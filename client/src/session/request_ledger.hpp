// Our character's requests, from the move that takes each until its one outcome.
#pragma once

#include <algorithm>

#include "shared/src/protocol/event_queue.hpp"
#include "shared/src/sim/requests.hpp"
#include "surefoot/client.hpp"

namespace surefoot::detail {

class RequestLedger {
 public:
  RequestLedger(EventQueue<ClientEvent>& events, CharacterId character)
      : events_(events), character_(character) {}

  const RequestLog& log() const { return log_; }
  std::uint64_t made() const { return made_; }

  /// No replay will need the first `confirmed` again.
  const RequestLog::Entry& add(Tick tick, const Request& request, std::uint32_t waited,
                               std::uint64_t confirmed) {
    log_.put({++made_, tick, request, waited}, std::min(answered_, confirmed));
    return log_[made_];
  }
  /// Answers the oldest that has no outcome. False if there is none.
  bool answer_next(Outcome outcome) {
    if (answered_ == made_) return false;
    const RequestLog::Entry& entry = log_[++answered_];
    answer(entry.tick, entry.request.kind, outcome);
    return true;
  }
  /// Answers one that was never sent.
  void answer(Tick tick, RequestId kind, Outcome outcome) {
    events_.push({.kind = ClientEvent::Kind::outcome,
                  .character = character_,
                  .tick = tick,
                  .request = kind,
                  .outcome = outcome});
  }

 private:
  EventQueue<ClientEvent>& events_;
  CharacterId character_;
  RequestLog log_;
  std::uint64_t made_ = 0;
  std::uint64_t answered_ = 0;
};

}  // namespace surefoot::detail
