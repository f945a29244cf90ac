// Keeping a callback out of the object that is calling it.
#pragma once

#include <utility>

#include "tools/bindings/c/errors.hpp"

namespace surefoot::c {

/// What a call does with a session or a world. Each needs more than the one before.
enum class Use {
  none,     ///< As a permission: nothing is allowed.
  read,     ///< It only looks, or sends a message: all that a pilot may do.
  command,  ///< It changes the match: all that a game's callbacks may do.
  own,      ///< It runs the loop, or destroys the object.
};

/// The most that calls on an object may do at present.
class Permit {
 public:
  explicit Permit(Use most) : most_(most) {}

  void require(Use use) const {
    c::require(use <= most_,
               most_ == Use::none ? "the object is in the middle of a call, or is not lent just now"
                                  : "the object is lent, and a callback may not do that with it",
               SF_NOT_ALLOWED);
  }

  /// Changes the permit for as long as it lives.
  class Change {
   public:
    Change(Permit& permit, Use most)
        : permit_(permit), before_(std::exchange(permit.most_, most)) {}
    ~Change() { permit_.most_ = before_; }
    Change(const Change&) = delete;
    Change& operator=(const Change&) = delete;

   private:
    Permit& permit_;
    Use before_;
  };

  /// Runs a call, which may run callbacks. They are kept out, and their failure is thrown.
  template <class Body>
  auto run(Use use, const Body& body) {
    require(use);
    const Change busy(*this, Use::none);
    return watched(body);
  }

 private:
  Use most_;
};

}  // namespace surefoot::c
