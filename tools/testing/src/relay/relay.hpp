// A bad link for real datagrams. Each client sends to a loopback port of its own instead of to the
// server. It has no thread and never blocks: the owner pumps it, every millisecond or so.
#pragma once

#include <memory>

#include "surefoot/link.hpp"

namespace surefoot::detail {

class Relay {
 public:
  /// What each end sent, lost or not, with UDP and IP headers.
  struct Traffic {
    std::uint64_t bytes_up = 0;
    std::uint64_t bytes_down = 0;
    std::uint64_t datagrams_lost = 0;
  };

  explicit Relay(std::uint16_t server_port, std::uint64_t seed = 1,
                 Name server_address = "127.0.0.1");
  Relay(Relay&& other) noexcept;
  Relay& operator=(Relay&& other) noexcept;
  ~Relay();

  /// Opens a route for one more client, and returns its index, counted from 0. Its trace begins at
  /// `now`. Each route takes two sockets.
  Result<std::size_t> add(const Link& link, Time now);
  /// Where that client connects, on 127.0.0.1. Answers go to whoever sent there last.
  std::uint16_t port(std::size_t route) const;
  void set_link(std::size_t route, const Link& link);
  /// Takes in what has been sent, and passes on what is due. `now` never decreases.
  void pump(Time now);

  Traffic traffic(std::size_t route) const;
  /// Of all routes.
  Traffic traffic() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace surefoot::detail
