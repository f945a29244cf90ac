// The authoritative server. It owns no socket, clock or thread.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>

#include "surefoot/packet.hpp"
#include "surefoot/pose.hpp"
#include "surefoot/session.hpp"
#include "surefoot/token.hpp"

namespace surefoot {

/// Calls `job(0)` to `job(count - 1)`, on any threads, and returns when all have finished.
using ParallelFor =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

/// What one client may cost the server. Each rate allows a burst of two seconds' worth.
struct ClientLimits {
  int packets_per_tick = 4;      ///< Unreliable packets past this are dropped.
  int bytes_per_tick = 2400;     ///< Unreliable bytes past this are dropped.
  int requests_per_second = 60;  ///< `Client::request` fails past this; a cheat is disconnected.
  int messages_per_second = 60;  ///< `Client::send` fails past this; a cheat is disconnected.
  int message_bytes_per_second = 32768;            ///< Likewise. At least `max_message_size`.
  Time handshake_time = std::chrono::seconds(15);  ///< From a first packet until `admit`.
  Time load_time = std::chrono::seconds(120);      ///< For loading a level.
};

/// A match's settings. `Server::status` names one that is out of range.
struct ServerConfig {
  int tick_rate = 60;                 ///< Ticks a second, 10 to 240.
  int snapshot_rate = 20;             ///< Snapshots a second for each client; at most one a tick.
  std::optional<Tuning> tuning = {};  ///< By default, the rules' initial tuning.
  int max_clients = 1024;             ///< More are told that the match is full. At most 4,000.
  Tick first_tick = 0;                ///< The tick before the first.
  /// How long a late move is waited for before its tick is filled; at most 1 s.
  Time wait_limit = std::chrono::milliseconds(250);
  /// How far behind its move a player's view may be; at most 1 s.
  Time rewind_limit = std::chrono::milliseconds(500);
  /// How long a silent client keeps its place and character, and may resume from any address.
  Time grace_period = std::chrono::seconds(30);
  bool player_contact = false;  ///< Characters push each other apart.
  float view_distance = 250;    ///< Characters farther than this from a client are not sent, m.
  int max_in_view = 128;        ///< A client gets at most this many, the nearest. 1 to 1,024.
  int snapshot_bytes = 900;     ///< The budget for one snapshot, 200 to 1,200.
  ClientLimits limits = {};     ///< What one client may cost.
  /// With a key, only holders of a token are admitted and every payload is sealed.
  std::optional<ServerKey> key = {};
  /// Seconds since 1970, for the expiry of tokens. Required with a key.
  std::function<std::int64_t()> unix_time = {};
  /// Spreads steps and snapshots over threads, in `jobs` parts. The results are the same bits.
  ParallelFor parallel_for = {};
  int jobs = 1;             ///< How many parts those are, 1 to 256. With 1 they are not shared.
  bool self_check = false;  ///< Rerun each move later, to find state kept outside the fields.
  Observer observer = {};   ///< Sees each change to each character.
  /// How long a client may take to run an effect, beyond its round trip; at most 2 s. Of the round
  /// trip at most 500 ms count, since a client can feign lag.
  Time effect_limit = std::chrono::milliseconds(250);
  /// The budget for entities and their events in one snapshot, besides `snapshot_bytes`; 100 to
  /// 1,000.
  int entity_bytes = 250;
  /// What the backend calls this server; at most `max_server_name_size` bytes. A token that names a
  /// server is refused unless it names this one, byte for byte.
  std::string name = {};
};

/// What a character starts with, besides its state.
struct SpawnOptions {
  Overrides overrides = {};  ///< Its class. The match's tuning must pass `Rules::check` with it.
  /// Its server fields; by default, their initial values. Its owner has them at `spawned`.
  std::optional<ServerValues> values = {};
};

/// When an effect runs.
enum class When {
  /// On the owner's next new move, which the server runs a round trip later. It costs no
  /// correction.
  predicted,
  /// On the next move that the server runs, after all earlier effects. It costs one correction.
  now,
};

/// Something for the game to act on. Its bytes and text last until the next `poll` of an event.
struct ServerEvent {
  /// What happened. Each kind says which members it sets, besides `client`.
  enum class Kind {
    hello,        ///< `admit` or `kick` it. `bytes` is its hello, and `text` its token's player.
    ready,        ///< It has the present level, so it can be given a character.
    left,         ///< It is gone, with its character. `text` says why; empty if it chose to.
    interrupted,  ///< Nothing has arrived from it for a second.
    resumed,      ///< Its packets arrive again.
    trailing,     ///< Its moves keep coming over five ticks late, which a cheat can profit from.
    message,      ///< It sent `bytes`.
    step,        ///< The move of `character` on `tick` emitted `id` with `bytes`: `state`, `input`,
                 ///< `view`.
    request,     ///< The move of `character` on `tick` ran `request`: `outcome`.
    refused,     ///< A connection was turned away before its `hello`. `text` says why.
    self_check,  ///< A rerun of `tick` for `character` differed. `text` names the fields.
    /// The `effect` with `bytes` that `character` was given at `applied_on` has an `outcome`. It is
    /// `applied` on `tick`, `late` if it ran there without its owner's claim, or `dropped`.
    effect,
    delaying,  ///< It keeps running its effects close to their deadlines, as a cheat would.
    /// On `tick` an `entity` that `character` made emitted `id` with `bytes`: `entity_kind`,
    /// `position`.
    entity,
    /// On `tick` a hook of `character`, or of an `entity` that it made, applied `effect` with
    /// `bytes` to `victim`: `entity_kind`, `position`. The next `poll` of an event makes it an
    /// effect, unless the game calls `veto` or teleports the victim first. The victim may be gone.
    hit,
  };
  Kind kind = Kind::hello;             ///< What happened.
  ClientId client{};                   ///< Zero for a character that the server drives.
  CharacterId character{};             ///< Whom it concerns.
  Tick tick = 0;                       ///< When.
  EventId id{};                        ///< The step's event.
  RequestId request{};                 ///< The request's kind.
  Outcome outcome = Outcome::applied;  ///< What became of it.
  Bytes bytes = {};                    ///< A hello, message or payload. Not to be trusted.
  Name text = {};                      ///< A reason or name. It may quote the client.
  State state = {};                    ///< The state after that move, which may not be the newest.
  Input input = {};                    ///< That move's input.
  View view = {};                      ///< What the player saw when making that move.
  EffectId effect{};                   ///< The effect's kind.
  Tick applied_on = 0;                 ///< What `Server::tick` was when the effect was applied.
  EntityId entity{};                   ///< The entity that did it, or zero.
  KindId entity_kind{};                ///< That entity's kind.
  Vec3 position = {};                  ///< Where that entity was, or else the character's feet.
  CharacterId victim{};                ///< Who was hit.
};

/// Totals since the server was made, and its present population.
struct ServerStats {
  std::uint64_t clients = 0;           ///< Admitted and not yet gone.
  std::uint64_t characters = 0;        ///< In the match now.
  std::uint64_t ticks = 0;             ///< Ticks run.
  std::uint64_t moves_simulated = 0;   ///< Moves run from a client's input or `drive`.
  std::uint64_t moves_filled = 0;      ///< Ticks filled because their move never came.
  std::uint64_t moves_refused = 0;     ///< Moves in which a hook made a NaN, or a bad mode or hit.
  std::uint64_t requests_run = 0;      ///< Requests handed to the step, granted or not.
  std::uint64_t requests_late = 0;     ///< Of those, the ones that ran after their tick.
  std::uint64_t requests_refused = 0;  ///< Of those, the ones that were not granted.
  std::uint64_t contacts = 0;          ///< Moves in which another player pushed the character.
  std::uint64_t packets_sent = 0;      ///< Of every kind.
  std::uint64_t packets_received = 0;  ///< Of every kind.
  std::uint64_t bytes_sent = 0;        ///< Without the transport's headers.
  std::uint64_t bytes_received = 0;    ///< Without the transport's headers.
  std::uint64_t malformed = 0;         ///< Packets dropped as damaged, forged or replayed.
  std::uint64_t over_limit = 0;        ///< Packets dropped by `ClientLimits`.
  std::array<std::uint64_t, max_modes> mode_ticks = {};  ///< Moves that ended in each mode.
  std::uint64_t effects_sent = 0;                        ///< Accepted by `apply` or `retune`.
  std::uint64_t effects_run = 0;                         ///< Of those, the ones that have run.
  std::uint64_t effects_forced = 0;    ///< Of those, the ones that their client had not claimed.
  std::uint64_t effects_dropped = 0;   ///< Never run, because of a despawn or a teleporting edit.
  std::uint64_t entities = 0;          ///< In the match now, owned or not.
  std::uint64_t entities_spawned = 0;  ///< By hooks or by `spawn_entity`.
};

/// One match. Each tick: `receive` what arrived, `tick`, handle events, then send what `poll`
/// gives. Use it from one thread at a time. A call with an id that is gone fails, and says so.
class Server {
 public:
  /// The match's clock starts at the first `receive` or `tick`.
  Server(const Rules& rules, const Level& level, ServerConfig config = {});
  /// Moves the session. The old object may only be destroyed or assigned to.
  Server(Server&& other) noexcept;
  /// Moves the session.
  Server& operator=(Server&& other) noexcept;
  /// Sends nothing: call `shut_down` first to tell the clients.
  ~Server();

  /// Success, or what is wrong with the rules, level or settings. If it failed, the server does
  /// nothing and every call fails likewise.
  Status status() const;

  /// Takes a packet from the transport. A bad one is counted and dropped.
  void receive(Time now, const Packet& packet);
  /// As `receive` on each in turn. With hundreds of clients it is faster, since it fetches the
  /// memory for the next few packets while it handles one. Copy what a transport only lends.
  void receive_all(Time now, std::span<const Packet> packets);
  /// Runs one tick if one is due, and returns true if it did: call it until it returns false. After
  /// a stall of over a quarter of a second, the match resumes where it stopped.
  bool tick(Time now);
  /// The same, but with `ServerConfig::parallel_for` and several `jobs`, one job calls `send_early`
  /// once the first snapshots are ready, while the others build the rest. It may `poll` packets and
  /// send them, and must make no other call on the server. The packets and their order stay the
  /// same; poll the rest afterwards.
  bool tick(Time now, const std::function<void()>& send_early);
  /// When the next tick is due.
  Time next_tick() const;
  /// Gives the next packet to send. Returns false if there is none.
  bool poll(Packet& packet);
  /// Gives the next event. Returns false if there is none.
  bool poll(ServerEvent& event);

  /// Answers a `hello` event by letting the client in. `ready` follows once it has the level.
  Status admit(ClientId client);
  /// Refuses or removes a client, telling it the reason.
  Status kick(ClientId client, Name reason);
  /// Removes every client, telling each the reason, and refuses newcomers.
  void shut_down(Name reason);
  /// Replaces `ServerConfig::name`, for a server that learns it after starting. Clients who are in
  /// stay in. Fails if it is empty or over `max_server_name_size` bytes.
  Status set_name(Name name);
  /// Sends a reliable message. Fails if it is over `max_message_size` or the queue is full.
  Status send(ClientId client, Bytes message);

  /// Adds a character, from `spawn_state`. An owner must be ready and have no other character.
  /// With no owner the server drives it. A match holds at most 16,384. Until its owner's first move
  /// it keeps its place on its base; after 3 s without one, its ticks are filled.
  Result<CharacterId> spawn(const State& state, ClientId owner = {});
  /// The same, with options. Fails, naming the field, if a value is out of range.
  Result<CharacterId> spawn(const State& state, ClientId owner, const SpawnOptions& options);
  /// Removes a character. Its owner stays, as a spectator.
  Status despawn(CharacterId character);
  /// Sets the input of a character that has no owner, until the next call.
  Status drive(CharacterId character, const Input& input);
  /// Makes a request on the next move of a character that has no owner. It gets one `request`
  /// event, whose outcome is `dropped` if the character goes first.
  Status request(CharacterId character, RequestId kind, Bytes payload = {});
  /// Replaces the state that follows the character's last simulated move. It runs no hook, and
  /// costs the owner one correction. See `teleport`.
  Status edit(CharacterId character, const State& state);
  /// Runs an effect once, after those applied before it, on the same move at both ends. An `effect`
  /// event says when. A despawn or a teleporting edit drops those that have yet to run. Fails with
  /// an unknown kind or a payload of the wrong size, or if 64 are waiting for this character.
  Status apply(CharacterId character, EffectId kind, Bytes payload = {},
               When when = When::predicted);
  /// Gives a character another class; an empty one is none. It travels as `effect::retune`, but no
  /// edit drops it. Fails if the match's tuning would not pass `Rules::check` with it.
  Status retune(CharacterId character, const Overrides& overrides, When when = When::predicted);
  /// Changes one of a character's server fields, with no correction. Clients get it with their
  /// next snapshot. Fails, naming the field, if the value is out of range or not finite.
  template <class T>
  Status set(CharacterId character, ServerField<T> field, std::type_identity_t<T> value) {
    ServerValues all;
    values(character, all);
    all.set(field, value);
    return set(character, all);
  }
  /// Changes all of its server fields, likewise. If it fails, none changes.
  Status set(CharacterId character, const ServerValues& values);
  /// Centres a spectator's view on a character; zero stops following.
  Status watch(ClientId client, CharacterId character);
  /// Stops or resumes sending a character, and its shown events, to a client.
  Status hide(ClientId client, CharacterId character, bool hidden = true);

  /// Adds an entity of the server's own, which first runs on the next tick. Fails with an unknown
  /// kind, a number that is out of range, or past `max_server_entities`.
  Result<EntityId> spawn_entity(KindId kind, Vec3 position, Vec3 velocity = {});
  /// Replaces the position, velocity and fields of the entity with this id, and the maker too if it
  /// is the server's. If a player predicts it, that costs one correction.
  Status edit_entity(const Entity& entity);
  /// Removes an entity. If a player predicts it, that costs one correction.
  Status remove_entity(EntityId id);
  /// Keeps the `hit` that was polled last from becoming an effect. Fails after any other event.
  Status veto();

  /// Sets the world fields from a coming tick on. Leave a round trip or more, and it costs no
  /// correction. At most 64 changes may be waiting.
  Status schedule(Tick tick, const WorldState& world);
  /// Sets the tuning from a coming tick on, likewise.
  Status schedule(Tick tick, const Tuning& tuning);
  /// Sets one world or tuning field from a coming tick on, likewise. Other fields keep whatever is
  /// scheduled for them, before or after this call.
  template <class T, Scope S>
  requires(S == Scope::world || S == Scope::tuning) Status
      schedule(Tick tick, Field<T, S> field, std::type_identity_t<T> value) {
    Values<S> values;
    values.set(field, value);
    return schedule_field(tick, values, field.slot, sizeof value);
  }
  /// Adds a solid box, which stands from a coming tick on. Leave a round trip or more, and it costs
  /// no correction; with less, only those who touch it get one. Both ends list theirs in
  /// `world().bodies`. It fails on a number out of range, an unknown surface or past `max_bodies`.
  Result<BodyId> add_body(Tick tick, const BodyDef& def);
  /// Removes such a body from a coming tick on, likewise. It fails if that has been done already.
  Status remove_body(Tick tick, BodyId id);
  /// Changes the map. Characters, entities and bodies go; clients stay, and each is `ready` again
  /// once it has loaded it.
  Status set_level(const Level& level);

  /// The tick that ran last.
  Tick tick() const;
  /// What is in force on `tick()`. It lasts until the next call that is not const.
  World world() const;
  /// What is, or is scheduled to be, in force on a recent or coming tick. To schedule a whole
  /// block, start from this to keep the changes that come before it.
  World world(Tick tick) const;
  /// The character's state after its last simulated move. Returns false if it is gone.
  bool state(CharacterId character, State& state) const;
  /// The tuning of the character's last move: the match's, under its class. Returns false if it is
  /// gone.
  bool tuning(CharacterId character, Tuning& tuning) const;
  /// The character's server fields. Returns false if it is gone.
  bool values(CharacterId character, ServerValues& values) const;
  /// The tick of the character's last simulated move, which may trail `tick()`. Nothing if it is
  /// gone or has yet to move.
  std::optional<Tick> last_move(CharacterId character) const;
  /// The client's character; zero if none.
  CharacterId character(ClientId client) const;
  /// The character's owner; zero if the server drives it or it is gone.
  ClientId owner(CharacterId character) const;
  /// Writes the poses of the other characters exactly as that player saw them, clamped to the
  /// rewind limit. Call it while handling the view's event. With a default `View`, or one from a
  /// filled or driven move, it gives everyone as they are now. It never gives one who was hidden
  /// from that player, and gives nobody once the player has left. Returns how many were written.
  std::size_t rewind(const View& view, std::span<Pose> poses) const;
  /// An entity after its last tick. Returns false if it is gone.
  bool entity(EntityId id, Entity& entity) const;
  /// Writes the entities, owned or not. Returns how many were written; those that do not fit are
  /// left out. `ServerStats::entities` says how many there are.
  std::size_t entities(std::span<Entity> entities) const;
  /// How a client's connection is doing.
  Result<LinkQuality> link(ClientId client) const;
  /// The counters.
  const ServerStats& stats() const;

 private:
  Status schedule_field(Tick tick, const WorldState& values, std::size_t slot, std::size_t size);
  Status schedule_field(Tick tick, const Tuning& values, std::size_t slot, std::size_t size);

  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace surefoot
