// One client's connection, and how far it has come. Times are on the match's clock.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/src/session/handles.hpp"
#include "server/src/session/link_meters.hpp"
#include "server/src/session/match_clock.hpp"
#include "server/src/session/prefetch.hpp"
#include "shared/src/protocol/connection.hpp"

namespace surefoot::detail {

class ClientLink {
 public:
  enum class Phase {
    connecting,  // no hello yet
    asking,      // the game has yet to admit it
    loading,     // admitted, without the present level or its bodies
    ready,
    gone,
  };

  ClientLink(PeerId peer, Time now, const ServerConfig& config, Outbox& outbox);

  Phase phase() const { return phase_; }
  bool admitted() const { return phase_ == Phase::loading || phase_ == Phase::ready; }
  ClientHandle handle() const { return handle_; }
  ClientId id() const { return handle_.id; }
  CharacterHandle character() const { return character_; }
  /// Its last move has run.
  bool finished() const { return finished_; }
  /// Of the level that it had when it said hello.
  std::uint64_t level_hash() const { return level_hash_; }
  /// Null without a token.
  const Ticket* ticket() const { return ticket_.get(); }
  /// With which it can resume.
  const Secret& secret() const { return resume_secret_; }
  LinkQuality quality() const { return uplink_.quality(interrupted_); }

  // The phases, in order.
  /// Sends the challenge, and seals all that follows it.
  void challenge(Ticket ticket, const Secret& client_salt, Cipher cipher);
  void start_asking(ClientHandle handle, std::uint64_t level_hash);
  /// Returns the secret with which it can resume.
  const Secret& admit(Time now);
  void start_loading(Time now);
  /// It has the present level, and is ready once it has been sent the bodies too.
  void note_loaded() { loaded_ = true; }
  bool awaits_bodies() const { return phase_ == Phase::loading && loaded_; }
  void make_ready() { phase_ = Phase::ready; }
  void end() { phase_ = Phase::gone; }
  /// Goes on over a new link's connection, and ends that link.
  void resume_over(ClientLink& fresh, const wire::Hello& hello, Time now);

  void possess(CharacterHandle character) { character_ = character; }
  void release(bool finished);

  /// If its reliable stream is full, `expiry` soon says so.
  void send(wire::Type type, const Message& message);
  /// The same, and repeats it unreliably until it is acknowledged. A lost reliable message would
  /// otherwise come over a round trip late.
  void send_promptly(wire::Type type, const Message& message);
  /// For a message that the client needs before it predicts `tick`. The repeats start only if it is
  /// still unacknowledged when time is getting short.
  void send_before(Tick tick, wire::Type type, const Message& message);
  void send_bodies(Tick tick, const wire::BodyChanges& changes) {
    send_before(tick, wire::BODY_CHANGES, changes);
    bodies_sent_ = changes.serial();
  }
  /// The serial of the last change of a body that it has been sent.
  std::uint64_t bodies_sent() const { return bodies_sent_; }
  /// Once a tick. `scratch` is working space.
  void repeat_if_due(const MatchClock& clock, wire::Repeat& scratch);
  void heard(Time now) { last_heard_ = now; }
  /// Counts a bad packet. True if a client that has yet to join has sent too many.
  bool count_bad_packet();
  /// Why its session must end now, if it must. The reason is empty if it chose to leave.
  std::optional<Name> expiry(Time now, const ServerConfig& config) const;
  /// True if it has just fallen silent, or just been heard again.
  bool update_interrupted(Time now);
  bool interrupted() const { return interrupted_; }
  /// Fetches what the checks of every tick read.
  void prefetch_phase() const { prefetch_between(this, &uplink_); }
  /// Fetches what a packet either way reads, but for the seal.
  void prefetch_self() const { prefetch_between(this, &connection_.seal()); }
  void prefetch_seal() const {
    if (connection_.sealed()) prefetch(&connection_.seal(), sizeof(Seal));
  }

  Connection& connection() { return connection_; }
  Allowances& allowances() { return allowances_; }
  UplinkMeter& uplink() { return uplink_; }
  TrailMeter& trail() { return trail_; }
  DelayMeter& effect_delay() { return effect_delay_; }

 private:
  struct Announced {
    std::uint64_t number;  // of the control message
    Tick tick;
  };

  void start_repeats(std::uint64_t number);
  void hurry_announced(const MatchClock& clock);

  Phase phase_ = Phase::connecting;
  ClientHandle handle_;
  CharacterHandle character_;
  bool loaded_ = false;
  bool finished_ = false;
  bool interrupted_ = false;
  bool overflowed_ = false;
  Time last_heard_;
  std::uint64_t bodies_sent_ = 0;
  std::uint64_t newest_prompt_ = 0;   // the number of that control message, until it arrives
  std::vector<Announced> announced_;  // neither acknowledged nor being repeated
  TrailMeter trail_;
  UplinkMeter uplink_;
  Allowances allowances_;
  Connection connection_;
  // Seldom read:
  int bad_packets_ = 0;
  int repeats_ = 0;  // of the newest prompt
  Time next_repeat_{};
  Time phase_began_;
  DelayMeter effect_delay_;
  std::uint64_t level_hash_ = 0;
  Secret resume_secret_{};
  std::unique_ptr<Ticket> ticket_;
};

}  // namespace surefoot::detail
