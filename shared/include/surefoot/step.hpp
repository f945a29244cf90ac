// What a hook can see and do.
#pragma once

#include <optional>

#include "surefoot/entity.hpp"

namespace surefoot {

namespace detail {
class EntityRun;
class Mover;
}  // namespace detail

/// A move in progress, lent to hooks.
class Step {
 public:
  /// Not copyable: it lasts only for the call.
  Step(const Step&) = delete;
  /// Not copyable.
  Step& operator=(const Step&) = delete;

  /// The character's state.
  State& state();
  /// This move's copy of the tuning. Changes last until the move ends.
  Tuning& tuning();
  /// The move's input, as it was sent. Read buttons with `held` and `pressed`, which heed `ignore`.
  const Input& input() const;
  /// The world fields in force.
  const WorldState& world() const;
  /// The move's tick.
  Tick tick() const;
  /// Ticks a second.
  int tick_rate() const;
  /// Seconds: the substep in a mode's `run` hook, and the whole tick in any other.
  float dt() const;
  /// True if the button is down.
  bool held(Flag button) const;
  /// True if the button went down on this move.
  bool pressed(Flag button) const;
  /// For the rest of this move the button is neither held nor pressed. A press that is ignored is
  /// lost, not put off. To stop a jump, a crouch or a request that holding the button makes, call
  /// it in `Phase::before_buttons`.
  void ignore(Flag button);
  /// The stick, turned by yaw: horizontal, and at most 1 long.
  Vec3 stick() const;
  /// Replaces the stick for the rest of this mode's substep, or of the move in any other hook.
  void set_stick(Vec3 stick);

  /// The present mode.
  ModeId mode() const;
  /// In an `enter` hook, the mode that has just ended.
  ModeId previous_mode() const;
  /// True if the present mode is a grounded one.
  bool grounded() const;
  /// Runs the old mode's `exit`, then the new one's `enter`. In a `run` hook, time that has not
  /// been moved through goes to the new mode. The present mode, an unknown one or a disabled one
  /// does nothing.
  void set_mode(ModeId mode);
  /// In a hook that replaces a built-in one: runs that one. Anywhere else it does nothing.
  void run_builtin();

  /// In a request's or an effect's hook, its payload. A request's comes from the client: check it.
  Bytes payload() const;
  /// In a request's or an effect's hook: undoes whatever the hook did. A request counts as refused.
  void refuse();

  /// In a `run` hook: one substep along the floor, with steps, slopes and the ledge guard. It may
  /// hand over to falling or swimming.
  void move_on_ground(float speed, float friction, float braking);
  /// In a `run` hook: one substep under gravity. It may hand over to walking or swimming.
  void move_in_air();
  /// Moves by `delta`, sliding along what is in the way, and leaves velocity alone. In a `run` hook
  /// it uses up the substep. Returns true if nothing was in the way.
  bool move_by(Vec3 delta);
  /// The same. If something was in the way, `hit` is the first such thing, as `sweep` gives it.
  bool move_by(Vec3 delta, Hit& hit);
  /// Jumps from any mode: sets the upward speed, m/s, emits `event::jumped` and starts to fall.
  void jump(float speed);
  /// Puts the character at a place, at rest, and emits `event::teleported`.
  void teleport(const Spawn& to);

  /// The character's capsule.
  Capsule capsule() const;
  /// The normal of the floor under the character, or zero if there is none.
  Vec3 floor_normal();
  /// Sweeps any capsule through the level. Returns true if it hit.
  bool sweep(const Sweep& sweep, Hit& hit);
  /// Casts a ray through the level, from `origin` to `origin + delta`. Returns true if it hit.
  bool raycast(Vec3 origin, Vec3 delta, Hit& hit) const;
  /// True if the capsule overlaps nothing.
  bool fits(const Capsule& capsule);

  /// The surface that the character stands on. Zero in the air, or on plain ground.
  SurfaceId surface() const;
  /// The volumes that the character is in, as of its last substep.
  VolumeList volumes() const;
  /// What a surface is and does. Null for zero, or an id that the level lacks.
  const SurfaceInfo* info(SurfaceId id) const;
  /// What a volume is and does. Null for zero, or an id that the level lacks.
  const VolumeInfo* info(VolumeId id) const;
  /// The level's markers.
  std::span<const Marker> markers() const;

  /// Emits an event with up to `max_payload` bytes.
  void emit(EventId id, Bytes payload = {});
  /// The events that this move has emitted so far, in order.
  std::span<const StepEvent> events() const;

  /// Spawns an entity that belongs to this character, and first runs at the end of this move.
  /// Returns its fields, to fill in before the hook ends. Returns null for an unknown kind, a
  /// number that is out of range, or past `max_owned_entities`.
  EntityValues* spawn(KindId kind, Vec3 position, Vec3 velocity = {});
  /// The character's entities, oldest first.
  std::span<const Entity> entities() const;
  /// The other characters whose capsules come within `radius` of a point, nearest first, as the
  /// move's view shows them. The answer lasts until the next such call.
  std::span<const Seen> others_within(Vec3 point, float radius);
  /// The first thing in the way, with the other characters as the move's view shows them.
  std::optional<Impact> trace(const Cast& cast);
  /// Asks the server to give another character an effect: see `ServerEvent::Kind::hit`. Nothing
  /// comes of it on a client. A payload of the wrong size sets `StepResult::refused`.
  void apply(CharacterId victim, EffectId kind, Bytes payload = {});

 private:
  friend class detail::Mover;
  explicit Step(detail::Mover& mover) : mover_(mover) {}
  ~Step() = default;
  detail::Mover& mover_;
};

/// One tick of an entity, lent to its hook. An entity that ends the tick below the level's kill
/// height, 200 km from the origin or with a number that is not finite, is removed.
class EntityStep {
 public:
  /// Not copyable: it lasts only for the call.
  EntityStep(const EntityStep&) = delete;
  /// Not copyable.
  EntityStep& operator=(const EntityStep&) = delete;

  /// The entity as it now is. Its age is 0 on its first tick.
  const Entity& entity() const;
  /// Its centre.
  Vec3 position() const { return entity().position; }
  /// Its velocity, m/s.
  Vec3 velocity() const { return entity().velocity; }
  /// Puts it somewhere, through anything.
  void set_position(Vec3 position);
  /// Changes its velocity. Nothing else does: add gravity here.
  void set_velocity(Vec3 velocity);
  /// The fields of its kind.
  EntityValues& fields();

  /// The tick.
  Tick tick() const;
  /// Ticks a second.
  int tick_rate() const;
  /// The length of a tick, s.
  float dt() const;
  /// The match's tuning, under its owner's class while it has an owner.
  const Tuning& tuning() const;
  /// The world fields in force.
  const WorldState& world() const;

  /// Moves it as a ball, at its velocity for one tick, and stops it short of the first thing in the
  /// way. Returns that thing. It passes through its maker, and its velocity is left alone.
  std::optional<Impact> move(float radius, Against against = Against::everything);
  /// As `Step::trace`.
  std::optional<Impact> trace(const Cast& cast);
  /// As `Step::others_within`, around its centre. Its maker is not among them.
  std::span<const Seen> others_within(float radius);

  /// Its owner's state after this tick's move, to read or change. A change is predicted, and runs
  /// no hook. Null if the entity is the server's, as it is once its owner is gone.
  State* owner();
  /// Runs an effect on its owner at once, as part of the prediction. Returns false if it has no
  /// owner, or the effect was refused.
  bool apply_to_owner(EffectId kind, Bytes payload = {});
  /// As `Step::apply`.
  void apply(CharacterId victim, EffectId kind, Bytes payload = {});
  /// Emits an event, with its id and position, to the server and to all who see it.
  void emit(EventId id, Bytes payload = {});
  /// As `Step::spawn`. The new one has the same owner and maker, and first runs on the next tick.
  EntityValues* spawn(KindId kind, Vec3 position, Vec3 velocity = {});
  /// Removes it when the hook ends.
  void remove();

 private:
  friend class detail::EntityRun;
  explicit EntityStep(detail::EntityRun& run) : run_(run) {}
  ~EntityStep() = default;
  detail::EntityRun& run_;
};

}  // namespace surefoot
