// Checks, through the public API, what a server promises of effects whatever its clients do: each
// runs once, in order and by its deadline, or is dropped; it is reported truly; and a move has the
// class that was last given. A hit that is not vetoed is one more such effect.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "surefoot/server.hpp"

namespace surefoot::detail {

/// Make the calls that it checks through it. A function that returns text gives a fault, or
/// nothing.
class EffectLedger {
 public:
  explicit EffectLedger(Time effect_limit) : effect_limit_(effect_limit) {}

  Result<CharacterId> spawn(Server& server, const State& state, ClientId owner,
                            const Overrides& overrides);
  Status apply(Server& server, CharacterId character, const Effect& effect, When when);
  Status retune(Server& server, CharacterId character, const Overrides& overrides, When when);
  Status teleport(Server& server, CharacterId character, const Spawn& to);
  /// Call it last in handling a `hit` that was not vetoed. Returns false if the server is to report
  /// it dropped at once.
  bool let_pass(const Server& server, const ServerEvent& hit);

  std::string server_change(const Change& change);
  std::string server_event(const ServerEvent& event);
  /// True if this event, which it has yet to be given, should be that of such a dropped hit.
  bool is_lost_hit(const ServerEvent& event) const;
  /// Call it when the server has no event left to give.
  std::string unreported() const;

 private:
  struct Entry {
    Effect effect;
    Overrides overrides;
    Tick applied_on = 0;
    Tick deadline = 0;
    Tick ended_on = 0;
    bool dropped = false;
    bool lost_hit = false;
  };

  struct Account {
    std::deque<Entry> waiting, unreported;
    Overrides overrides;
    std::int32_t teleports = 0;
    Tick teleported_on = -1;

    void end_oldest(Tick tick, bool dropped);
  };

  void add(const Server& server, CharacterId character, Entry entry, When when);
  static std::string check_move(Account& account, const Change& change);

  Time effect_limit_;
  std::map<CharacterId, Account> accounts_;
};

}  // namespace surefoot::detail
