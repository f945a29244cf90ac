// Our own character, from its spawn to its end. It turns the controls into moves, predicts them,
// and takes the server's answers. A new character gets a new one.
#pragma once

#include <optional>

#include "client/src/session/controls.hpp"
#include "client/src/session/easing.hpp"
#include "client/src/session/prediction.hpp"
#include "client/src/session/remote_view.hpp"
#include "client/src/session/server_link.hpp"
#include "shared/src/sim/held_buttons.hpp"

namespace surefoot::detail {

class LocalPlayer {
 public:
  /// It sends its requests through `link`, and takes from `controls`.
  LocalPlayer(const PredictionHost& host, ServerLink& link, Controls& controls,
              const MoveClock& clock, const RemoteView& remote, CharacterId id, const State& state);

  CharacterId id() const { return prediction_.id(); }
  const Prediction& prediction() const { return prediction_; }
  /// As it is drawn: between its last two ticks, and eased after a correction.
  Pose pose(Time now) const;

  /// As `Client::request`.
  Status request(Time now, RequestId kind, Bytes payload);
  /// Makes and predicts the moves that are due. Returns true if there were any.
  bool make_moves(Time now);
  /// When the next move is due, if one can be made.
  std::optional<Time> next_move() const;
  /// Makes no more moves.
  void stop();
  /// The tick of its last move, once it has stopped.
  std::optional<Tick> last_tick() const { return last_tick_; }

  /// Takes what a snapshot on `tick` says has arrived and been confirmed.
  void take_receipt(Tick tick, const wire::Snapshot& snapshot);
  /// Corrects the prediction if it differs from the server's state. False if that is malformed.
  bool take_authority(Time now, const wire::Authority& authority, bool last);
  /// A tuning or world change has arrived, for this tick on.
  void changed_from(Tick tick) { prediction_.changed_from(tick); }
  /// Tells the game that the character is gone.
  void end(bool finished);

  /// What the server has reported of this character.
  struct Receipt {
    bool started = false;
    Tick moves = 0;  // it has every move up to this tick
    std::uint64_t requests = 0;
  };
  const Receipt& receipt() const { return receipt_; }

 private:
  /// The last tick that may be predicted until the server confirms more.
  Tick horizon() const;
  void make_move(Time now, bool last_of_frame);
  Status check_request(Time now, RequestId kind, Bytes payload, std::size_t waiting) const;
  void send_request(const Request& request);
  Vec3 drawn_feet() const;

  const WorldHistory& history_;
  EventQueue<ClientEvent>& events_;
  ServerLink& link_;
  Controls& controls_;
  const MoveClock& clock_;
  const RemoteView& remote_;
  Prediction prediction_;
  HeldButtons held_buttons_;
  Easing easing_;
  Receipt receipt_;
  std::optional<Tick> last_tick_;
  OwnedMove move_;
  wire::Request request_;
};

}  // namespace surefoot::detail
