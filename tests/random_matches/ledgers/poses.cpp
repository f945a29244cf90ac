// Characters are drawn and shot at in the size that their step used.
#include <array>
#include <cmath>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

class PoseLedger : public Ledger {
 public:
  using Ledger::Ledger;

  void frame(const Guest& guest) override {
    if (++frames_ % 16 == 0) check(guest, guest.client().poses(poses_), "drawn");
  }

  void server_event(const Guest& guest, const ServerEvent& event) override {
    if (event.kind == ServerEvent::Kind::step && event.id == match().game().fired)
      check(guest, match().server().rewind(event.view, poses_), "rewound");
  }

 private:
  void check(const Guest& guest, std::size_t count, Name how) {
    for (const Pose& pose : std::span(poses_).first(count)) {
      // It is zero until the character's first move.
      const float used = pose.shown.get(match().game().stand_height);
      if (used == 0 || pose.stance != Stance::stand) continue;
      if (used > 2) match().count("a resized pose");
      if (std::abs(pose.capsule.height - used) <= 0.02F) continue;
      match().fail("poses have the step's capsule", guest, "character ", pose.character, " is ",
                   how, " ", pose.capsule.height, " m tall, not ", used);
    }
  }

  std::array<Pose, 8> poses_;
  int frames_ = 0;
};

}  // namespace

std::unique_ptr<Ledger> pose_ledger(Match& match) { return std::make_unique<PoseLedger>(match); }

}  // namespace surefoot::random_match
