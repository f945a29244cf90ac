// One client of a soak, and the evidence against it.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "tools/testing/src/soak/soak.hpp"

namespace surefoot::detail {

class SoakPlayer {
 public:
  SoakPlayer(int number, Time joined, SoakResult& result)
      : number_(number), joined_(joined), result_(result) {}

  /// Takes the changes of its own client.
  void observe(const Change& change);
  void handle(const ClientEvent& event);
  /// The server removed its character, in this state.
  void ended_on_server(const State& state) { server_state_ = state; }
  /// The server ran one of its requests.
  void count_request() { ++requests_run_; }
  /// Adds its counters and faults to the result.
  void judge(const Rules& rules);

  void leave();
  bool leaving() const { return leaving_; }
  bool over() const { return over_; }
  Time joined() const { return joined_; }

  Seat* seat = nullptr;

 private:
  void fault(const std::string& text) const;
  void judge_requests() const;
  void judge_last_state(const Rules& rules);

  int number_;
  Time joined_;
  SoakResult& result_;
  bool leaving_ = false;
  bool over_ = false;
  bool despawned_by_game_ = false;
  std::string cut_off_because_;
  std::string first_unexplained_;
  Tick last_unexplained_ = -1;
  Tick last_tick_ = 0;
  std::optional<State> client_state_, server_state_;
  std::uint64_t requests_seen_ = 0;
  std::uint64_t requests_run_ = 0;
  std::uint64_t requests_void_ = 0;
  /// Requests made, less outcomes reported, by character and tick. Zeros are dropped.
  std::map<std::pair<CharacterId, Tick>, int> unanswered_;
};

}  // namespace surefoot::detail
