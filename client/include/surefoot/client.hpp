// The predicting client. It owns no socket, clock or thread.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "surefoot/packet.hpp"
#include "surefoot/pilot.hpp"
#include "surefoot/pose.hpp"
#include "surefoot/session.hpp"
#include "surefoot/token.hpp"

namespace surefoot {

/// A client's settings. Tuning, tick rate and the like come from the server.
struct ClientConfig {
  PeerId peer = local_peer;           ///< The transport's connection to the server.
  std::vector<std::byte> hello = {};  ///< For the game on the server; at most `max_hello_size`.
  std::optional<Token> token = {};    ///< Needed by a server that has a key.
  Time connect_timeout = std::chrono::seconds(8);   ///< How long to wait for a first answer.
  Time timeout = std::chrono::seconds(40);          ///< How long a silence ends the session.
  Time ease_time = std::chrono::milliseconds(100);  ///< How long a correction takes to draw.
  bool self_check = false;  ///< Rerun each move later, to find state kept outside the fields.
  Observer observer = {};   ///< Sees each change to the predicted character.
  /// Move packets a second: 10 to 240, or 0 for one each tick. Moves are still made on every tick,
  /// and wait for the next packet, so the client runs that much further ahead of the server.
  int send_rate = 0;
};

/// Something for the game to act on. Its bytes and text last until the next call on the client.
struct ClientEvent {
  /// What happened. Each kind says which members it sets.
  enum class Kind {
    connected,     ///< The server admitted us.
    disconnected,  ///< The session is over: `text` says why, and is empty after our own `leave`.
    interrupted,   ///< Nothing has arrived for a second. Consider `reconnect`.
    resumed,       ///< Packets arrive again.
    level,         ///< Load the level named `text`, with this `hash`, for `set_level`.
    spawned,       ///< We control `character`. `state` has the facing for the camera.
    despawned,     ///< We no longer control `character`. `state` is its last; see `finished`.
    step,       ///< Our move on `tick` emitted `id` with `bytes`: `state`, `input`, `view`, `late`.
    cancelled,  ///< The `step` event with this `tick`, `id` and `bytes` did not happen after all.
    outcome,    ///< What became of the `request` made on `tick`: `outcome`.
    corrected,  ///< The state after `tick` was corrected: `causes`.
    entered,    ///< Another `character` came into view.
    left,       ///< Another `character` went out of view.
    message,    ///< The game on the server sent `bytes`.
    self_check,  ///< A rerun of `tick` differed. `text` names the fields.
    /// The move of another `character` on `tick`, now being drawn, emitted `id` with `bytes`:
    /// `late`. See `Rules::show`.
    shown,
    /// On `tick` an `entity` that `character` made emitted `id` with `bytes`: `entity_kind`,
    /// `position`, `late`. Our own are predicted, and may be `cancelled`, with the same members
    /// set. Others come when they are drawn.
    entity,
  };
  Kind kind = Kind::connected;  ///< What happened.
  CharacterId character{};      ///< Whom it concerns.
  Tick tick = 0;                ///< When.
  EventId id{};                 ///< The step's event.
  bool late = false;  ///< A correction revealed our event, or another's came after it was drawn.
  bool finished = false;  ///< It went because we left, and the server confirmed `state`.
  RequestId request{};    ///< The request's kind.
  Outcome outcome = Outcome::applied;  ///< What became of it.
  Causes causes = {};                  ///< Why a correction was needed.
  Bytes bytes = {};                    ///< A payload or message.
  Name text = {};                      ///< A reason or name. It may come from the server.
  State state = {};                    ///< The state after the move.
  Input input = {};                    ///< The move's input.
  View view = {};                      ///< What the player saw when making the move.
  std::uint64_t hash = 0;              ///< The level's.
  EntityId entity{};                   ///< The entity that did it, or zero.
  KindId entity_kind{};                ///< That entity's kind.
  Vec3 position = {};                  ///< Where that entity was.
};

/// Totals since the client was made.
struct ClientStats {
  std::uint64_t moves_made = 0;        ///< Moves made from input.
  std::uint64_t moves_replayed = 0;    ///< Moves run again after corrections.
  std::uint64_t corrections = 0;       ///< Times that the server's state replaced ours.
  std::uint64_t unexplained = 0;       ///< Corrections with no cause.
  std::uint64_t requests_sent = 0;     ///< Requests accepted, a pilot's and held buttons' too.
  std::uint64_t packets_sent = 0;      ///< Of every kind.
  std::uint64_t packets_received = 0;  ///< Of every kind.
  std::uint64_t bytes_sent = 0;        ///< Without the transport's headers.
  std::uint64_t bytes_received = 0;    ///< Without the transport's headers.
  std::uint64_t malformed = 0;         ///< Packets dropped as damaged, forged or replayed.
  /// Other players' events that never came, because too many were waiting or the level changed.
  std::uint64_t events_missed = 0;
};

/// What a camera follows on the player's own character.
struct Eye {
  /// Half a radius below the top of the drawn capsule. It glides over steps and changes of stance,
  /// and so may be outside the capsule for a moment. It does not lag on ramps, lifts or jumps.
  Vec3 position;
  /// How far bases have turned the character in all: -180 to 180 degrees, and 0 at its spawn. Add
  /// its change since the last frame to the camera's yaw, to turn with a turntable.
  float base_yaw = 0;
};

/// One player's connection to a match. Each frame: `receive` what arrived, give `input`, `advance`,
/// send what `poll` gives, handle events, then draw `poses`. Use it from one thread at a time.
class Client {
 public:
  /// Starts to connect at the first `advance`. With `Level{}`, the server names the level to load.
  Client(const Rules& rules, const Level& level, ClientConfig config = {});
  /// Moves the session. The old object may only be destroyed or assigned to.
  Client(Client&& other) noexcept;
  /// Moves the session.
  Client& operator=(Client&& other) noexcept;
  /// Sends nothing: call `leave` first to tell the server.
  ~Client();

  /// Success, or what is wrong with the rules, level or settings. If it failed, the first event is
  /// `disconnected` and nothing else happens.
  Status status() const;

  /// Takes a packet from the transport. A bad one is counted and dropped.
  void receive(Time now, const Packet& packet);
  /// Gives this frame's input. A tick takes the latest stick and look; no press or release is lost,
  /// and a press keeps the aim and view of its own frame.
  void input(Time now, const Input& input);
  /// Makes a one-shot request on the next move. Fails with no character, an unknown kind, a payload
  /// of the wrong size, or too many requests. One that is accepted gets exactly one `outcome`.
  Status request(RequestId kind, Bytes payload = {});
  /// Takes each move from a pilot instead of `input`; an empty one switches back. After the pilot's
  /// last move the client leaves. The pilot may call this client's const functions, and `send`.
  void set_pilot(Pilot pilot);
  /// Makes, predicts and sends the moves that are due, and fixes what `poses` shows.
  void advance(Time now);
  /// When `advance` next has work, for a loop that sleeps.
  Time next_tick() const;
  /// Gives the next packet to send. Returns false if there is none.
  bool poll(Packet& packet);
  /// Gives the next event. Returns false if there is none.
  bool poll(ClientEvent& event);

  /// Sends a reliable message to the game on the server. Fails if not connected, if it is over
  /// `max_message_size`, or if the queue or the server's rate limit is full.
  Status send(Bytes message);
  /// Answers a `level` event. Fails if the level is not the server's.
  Status set_level(const Level& level);
  /// Continues the session over a new connection, keeping the character, within the server's grace
  /// period. The old connection is closed.
  Status reconnect(Time now, PeerId peer);
  /// Makes no more moves than it takes to send the requests already made. Once the server has
  /// confirmed the last, `disconnected` follows.
  void leave();

  /// Our id; zero until connected.
  ClientId id() const;
  /// The character that we control; zero if none.
  CharacterId character() const;
  /// The predicted state. Returns false if we have no character.
  bool state(State& state) const;
  /// Our character's server fields, as last heard. Returns false if we have no character.
  bool values(ServerValues& values) const;
  /// The tick of the newest move, or of our clock if we have no character.
  Tick tick() const;
  /// What is in force on `tick()`, with our class. It lasts until the next call that is not const.
  World world() const;
  /// Writes the poses to draw: ours first, eased, then the others, interpolated. Returns how many
  /// were written; those that do not fit are left out.
  std::size_t poses(std::span<Pose> poses) const;
  /// Writes the entities to draw: ours first, as predicted, then the others, at `remote_time`.
  /// Returns how many were written; those that do not fit are left out.
  std::size_t entities(std::span<Entity> entities) const;
  /// The eye for this frame's camera. Returns false if we have no character.
  bool eye(Eye& eye) const;
  /// The instant at which to draw moving bodies, so that riders stay on them.
  Instant body_time() const;
  /// The instant of their own paths at which other characters are drawn.
  Instant remote_time() const;
  /// Writes the other characters' poses exactly as `Server::rewind` does for this view. Returns how
  /// many were written: none unless `can_rewind`.
  std::size_t rewind(const View& view, std::span<Pose> poses) const;
  /// False if we cannot know what the server will give for this view: it is over a few frames old,
  /// its move was filled, its snapshots were older than the server's rewind limit, or a change that
  /// may move platforms has arrived since or is known to be on its way.
  bool can_rewind(const View& view) const;
  /// How the connection is doing.
  LinkQuality link() const;
  /// The counters.
  const ClientStats& stats() const;

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace surefoot
