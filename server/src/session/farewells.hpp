// The last control messages of sessions that the server ended. A client that was resuming just then
// never saw them, and needs them to know what became of its requests and events.
#pragma once

#include <algorithm>
#include <deque>
#include <utility>

#include "proto/wire.pb.h"
#include "server/src/session/client_link.hpp"
#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

class Farewells {
 public:
  void keep(const ClientLink& link, const wire::Goodbye& goodbye, Time until) {
    if (goodbye.messages().empty()) return;
    bytes_ += kept_.emplace_back(Kept{link.id(), link.secret(), until, goodbye})
                  .goodbye.messages()
                  .size();
    while (bytes_ > most_bytes) forget_oldest();
  }
  /// Null unless the hello asks to resume one of them, with its secret.
  const wire::Goodbye* find(const wire::Hello& hello) const {
    const auto found = std::ranges::find(kept_, ClientId{hello.resume_client()}, &Kept::client);
    return found != kept_.end() && same_secret(found->secret, bytes_in(hello.resume_secret()))
               ? &found->goodbye
               : nullptr;
  }
  void forget_expired(Time now) {
    while (!kept_.empty() && kept_.front().until < now) forget_oldest();
  }

 private:
  static constexpr std::size_t most_bytes = std::size_t{1} << 20;
  struct Kept {
    ClientId client;
    Secret secret;
    Time until;
    wire::Goodbye goodbye;
  };

  void forget_oldest() {
    bytes_ -= kept_.front().goodbye.messages().size();
    kept_.pop_front();
  }

  std::deque<Kept> kept_;
  std::size_t bytes_ = 0;
};

}  // namespace surefoot::detail
