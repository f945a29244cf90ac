// Checks that the server grants each hit that a shooter's own prediction made.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "surefoot/server.hpp"

namespace surefoot::detail {

struct HitCounts {
  std::uint64_t seen = 0;       ///< First predicted on a move up to the shooter's last.
  std::uint64_t granted = 0;    ///< Of those, the ones that the server reported, alike to the bit.
  std::uint64_t cancelled = 0;  ///< Predicted after the shooter's last move, before it heard.
};

class HitLedger {
 public:
  void observe_client(const Change& change);
  void observe_server(const Change& change);
  void server_event(const ServerEvent& event);
  HitCounts counts() const;

 private:
  struct Predicted {
    Tick tick;
    AppliedEffect hit;
  };
  struct Shooter {
    std::vector<Predicted> waiting;
    std::optional<Tick> last_move;  // once it is gone
  };

  std::map<CharacterId, Shooter> shooters_;
  std::uint64_t granted_ = 0;
};

}  // namespace surefoot::detail
