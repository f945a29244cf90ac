// Our own character, from its spawn to its end. It turns the controls into moves, predicts them,
// and takes the server's answers. A new character gets a new one.
#pragma once

#include <optional>

#include "client/src/session/controls.hpp"
#include "client/src/session/easing.hpp"
#include "client/src/session/eye_smoother.hpp"
#include "client/src/session/prediction.hpp"
#include "client/src/session/remote_view.hpp"
#include "client/src/session/request_ledger.hpp"
#include "client/src/session/server_link.hpp"
#include "shared/src/sim/held_buttons.hpp"

namespace surefoot::detail {

class LocalPlayer {
 public:
  enum class Ending {
    despawned,  // the server took the character away
    finished,   // it ran our last move
    lost,       // the session ended before it said what had run
  };

  /// It sends its requests through `link`, and takes from `controls`.
  LocalPlayer(const PredictionHost& host, ServerLink& link, Controls& controls,
              const MoveClock& clock, const RemoteView& remote, const NewCharacter& character);

  CharacterId id() const { return prediction_.id(); }
  const Prediction& prediction() const { return prediction_; }
  const RequestLedger& requests() const { return requests_; }
  /// With our class, for the game to read. It lasts until the prediction or the world changes.
  World world(Tick tick) const { return tuning_.at(history_, tick, prediction_.class_on(tick)); }
  /// As it is drawn: between its last two ticks, and eased after a correction.
  Pose pose(Time now) const;
  Eye eye(Time now) const;
  /// Writes its entities as they are drawn, and returns how many.
  std::size_t entities(std::span<Entity> entities) const;

  /// As `Client::request`.
  Status request(Time now, RequestId kind, Bytes payload);
  /// Makes and predicts the moves that are due. Returns true if there were any.
  bool make_moves(Time now);
  /// When the next move is due, if one can be made.
  std::optional<Time> next_move() const;
  /// Makes no more moves than it takes to send the requests that are waiting.
  void stop();
  bool stopping() const { return stopping_; }
  /// The tick of its last move, once it has stopped.
  std::optional<Tick> last_tick() const { return last_tick_; }

  /// Takes what a snapshot on `tick` says has arrived and been confirmed.
  /// `caught_up` is false if a control message that was sent before it has yet to come.
  void take_receipt(Tick tick, const wire::Snapshot& snapshot, bool caught_up);
  /// Each returns false if the message is malformed.
  bool take_outcome(Outcome outcome) { return requests_.answer_next(outcome); }
  bool take_effect(const wire::Effect& message);
  bool take_past_events(const wire::PastEvents& past);
  /// Corrects the prediction if it differs from the server's state. False if that is malformed.
  bool take_authority(Time now, const wire::Authority& authority, bool last);
  /// A tuning or world change has arrived, for this tick on.
  void changed_from(Tick tick) { prediction_.changed_from(tick); }
  /// Answers the open requests, cancels what never happened, and tells the game that it is gone.
  void end(Ending ending);

  /// What the server has reported of this character.
  struct Receipt {
    bool started = false;
    Tick tick = 0;   // of the snapshot that said so
    Tick moves = 0;  // it has every move up to this tick
    std::uint64_t requests = 0;
  };
  const Receipt& receipt() const { return receipt_; }

 private:
  /// For how many ticks we go on with no word from the server.
  Tick longest_silence() const;
  /// The last tick that may be predicted until the server confirms more.
  Tick horizon() const;
  void make_move(Time now, bool last_of_frame);
  /// Sends the command's requests and those of held buttons. Returns how many the move carries.
  std::size_t send_requests(Time now, const Command& command, const Input& input,
                            const World& in_force);
  /// For a request that no caller is waiting on, so that a failure must be an outcome.
  void send_unchecked(Time now, const Request& request);
  void send_request(const Request& request, Time waited);
  /// How far the picture is behind the newest move, as a share of a tick.
  float drawn_behind() const;
  Vec3 drawn_feet() const;

  const WorldHistory& history_;
  EventQueue<ClientEvent>& events_;
  ServerLink& link_;
  Controls& controls_;
  const MoveClock& clock_;
  const RemoteView& remote_;
  ClientStats& stats_;
  RequestLedger requests_;
  Prediction prediction_;
  mutable ClassTuning tuning_;
  HeldButtons held_buttons_;
  Easing easing_;
  EyeSmoother eye_;
  Receipt receipt_;
  std::optional<Tick> last_tick_;
  bool stopping_ = false;
  bool doubts_clock_ = false;  // no move is made until an echo or a timely snapshot comes
  wire::Request request_;
};

}  // namespace surefoot::detail
