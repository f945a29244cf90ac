// The bodies added in play, as one end of a session holds them.
#pragma once

#include <cstdint>
#include <map>

#include "surefoot/bodies.hpp"

namespace surefoot::detail {

static_assert(sizeof(AddedBody) == 56, "the wire carries its bytes, so it must have no padding");

/// The tick from which a body's latest change has effect.
inline Tick changes_at(const AddedBody& body) {
  return body.until == AddedBody().until ? body.from : body.until;
}

/// Each addition and each removal has a serial number, counted from 1 for the whole match.
class BodyHistory {
 public:
  const Bodies& bodies() const { return bodies_; }
  /// Of the newest change that this end has.
  std::uint64_t serial() const { return serial_; }

  // The server's side.
  Result<BodyId> add(const BodyDef& def, Tick from);
  Status remove(BodyId id, Tick tick);
  /// The newest change that a state on this tick depends on.
  std::uint64_t serial_at(Tick tick) const;

  /// The client's side: takes the server's changes up to `serial`. `oldest` is the earliest tick
  /// that the server still holds. It lowers `earliest` to the first tick that they affect, and
  /// gives false if they are malformed.
  bool take(std::uint64_t serial, Bytes changes, Tick oldest, Tick& earliest);

  void forget_before(Tick tick);
  void clear();

 private:
  Bodies bodies_;
  std::uint64_t serial_ = 0;
  std::uint64_t settled_serial_ = 0;       // the newest of those for forgotten ticks
  std::map<Tick, std::uint64_t> serials_;  // the newest for each other tick
};

}  // namespace surefoot::detail
