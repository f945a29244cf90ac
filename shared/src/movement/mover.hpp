// One move of one character, in progress. `Step` is its public face.
#pragma once

#include <optional>

#include "shared/src/core/rule_tables.hpp"
#include "shared/src/movement/builtins.hpp"
#include "shared/src/movement/entity_list.hpp"
#include "shared/src/movement/floor.hpp"
#include "shared/src/movement/places.hpp"
#include "surefoot/step.hpp"

namespace surefoot::detail {

struct Arc;

/// Less time than this is dropped, s.
inline constexpr float least_time = 1e-6F;

/// Like `std::clamp`, but NaN becomes `low`.
inline float bounded(float value, float low, float high) {
  return value > low ? std::min(value, high) : low;
}

/// What a move has spawned and applied so far, so that whatever follows can be undone.
class OutputMark {
 public:
  explicit OutputMark(const Move& move)
      : move_(move),
        entities_(move.entities != nullptr ? EntityList::mark(*move.entities) : EntityList::Mark()),
        hits_(move.outputs != nullptr ? move.outputs->hit_count : 0) {}
  void go_back() const {
    if (move_.entities != nullptr) EntityList::go_back(*move_.entities, entities_);
    if (move_.outputs != nullptr) move_.outputs->hit_count = hits_;
  }

 private:
  const Move& move_;
  EntityList::Mark entities_;
  std::size_t hits_;
};

class Mover {
 public:
  Mover(State& state, const Move& move, const World& world, StepResult& result);

  // mover.cpp
  void run();
  /// Puts a new character on the floor, if one is within a step.
  void start_at_rest();
  bool is_grounded() const;

  // requests.cpp
  /// Runs one effect after the move has ended. Returns false if it was undone.
  bool run_alone(const Effect& effect);

  // modes.cpp
  void set_mode(ModeId mode);
  void jump(float speed);
  void emit(EventId id, Bytes payload = {});
  void teleport(const Spawn& to);

  // ground.cpp, air.cpp and water.cpp
  void move_on_ground(float speed, float friction, float braking);
  void walk();
  void move_in_air();
  void move_in_water();
  bool move_by(Vec3 delta);
  Vec3 floor_normal();

  // ladder.cpp
  void climb();

  /// The capsule that the move used last.
  const Capsule& last_capsule() const { return body_.capsule; }

  static Mover& of(Step& step) { return step.mover_; }

 private:
  friend class surefoot::Step;
  enum class Context { move, request, run, enter, exit };

  /// What is known about the place of `body_.capsule`.
  struct Footing {
    Floor floor;           // not found if unknown
    bool clear = false;    // the capsule is inside nothing
    bool resting = false;  // standing still here changes nothing
  };

  /// Where the path through the volumes has been followed to.
  struct PathEnd {
    Vec3 position;
    Stance stance{};
    std::int32_t teleports = 0;
    friend bool operator==(const PathEnd&, const PathEnd&) = default;
  };
  /// How a character came to where it enters a volume.
  enum class Arrival { ordinary, gate, respawn };

  template <class T>
  T tuned(TuningField<T> field) const {
    return tuning_->get(field);
  }
  Vec3 velocity() const { return state_.get(field::velocity); }
  void set_velocity(Vec3 velocity) { state_.set(field::velocity, velocity); }
  bool is_known(ModeId mode) const { return rules_.find(mode) != nullptr; }
  Capsule capsule() const;
  bool is_held(Flag button) const { return (held_ & static_cast<std::uint32_t>(button)) != 0; }
  bool pressed(Flag button) const { return (pressed_ & static_cast<std::uint32_t>(button)) != 0; }
  /// `builtin` is what `Step::run_builtin` runs meanwhile.
  void call(const Hook& hook, Context context, const Hook* builtin = nullptr);

  // mover.cpp
  void read_input();
  void crouch_and_jump();
  void run_hooks(Phase phase) {
    for (const Hook& hook : rules_.hooks[static_cast<std::size_t>(phase)]) {
      if (hook.call != nullptr) hook.call(step_, hook.user);
    }
  }
  void fit_stance();
  void leave_world();
  bool stand_on_floor();

  // requests.cpp
  void run_effects();
  void run_requests();
  bool is_ignored(const Request& request) const;
  enum class Outcome { done, refused, broke_state };
  Outcome run_effect(const Effect& effect);
  /// Runs a request's or an effect's hook, and undoes it unless it is done.
  Outcome try_hook(const Hook& hook, const Hook* builtin, Bytes payload);

  // modes.cpp
  void swim_if_deep();
  void run_modes();
  void repair_mode();

  // floor_cache.cpp
  void read_limits();
  std::uint32_t floor_cache_key() const;
  void load_floor_cache();
  void store_floor_cache();
  /// Brings `body_` up to date with whatever hooks did to the state and the tuning.
  void track_capsule();
  /// The same, and gets it out of any geometry. Every motion starts with this.
  void begin_motion();
  void end_motion();

  // base.cpp
  void stand_on(const Floor& floor) {
    state_.set(field::base, floor.body);
    state_.set(place_fields::surface, floor.surface);
  }
  /// Of what the character stands on, with a belt's carry.
  Vec3 base_velocity(Vec3 point) const;
  void follow_base();
  void leave_base();
  /// The drift is the velocity of the base that was left. It is zero once it no longer applies.
  Vec3 load_drift();
  void store_drift(Vec3 drift);
  void forget_drift() {
    if (state_.get(drift_cache::key) != 0) store_drift({});
  }
  bool join_frame(Vec3 frame);
  void leave_frame();
  float time_left() const { return unused_ + later_; }

  // ground.cpp, air.cpp, water.cpp and contacts.cpp
  bool find_floor();
  bool is_guarded() const;
  bool can_jump();
  bool would_wedge(const Capsule& taller);
  bool fly_with_base(const Arc& arc);
  void land(const Floor& floor, Vec3 velocity);
  bool is_swimming_depth(Vec3 feet, float& surface_y) const;
  float rewind_to_surface(Vec3 start, bool entering);
  void push_off_bottom();
  bool can_climb_out(Vec3 bank_normal, float surface_y);
  void yield_to_contacts();

  // places.cpp, volumes.cpp and ladder.cpp
  void begin_among_places();
  void scale_tuning(std::span<const Factor> factors);
  Vec3 carry() const;
  void ride_belt();
  bool is_in_a_volume() const { return state_.get(place_fields::volumes[0]) != 0; }
  std::size_t find_crossings(Vec3 from, Vec3 delta, std::span<Crossing> out) const;
  bool touches_a_volume() const;
  PathEnd path_end() const {
    return {state_.get(field::position), state_.get(field::stance), state_.get(field::teleports)};
  }
  /// Enters and leaves the volumes between where it last did so and where the character is now.
  void follow_path(Arrival arrival = Arrival::ordinary);
  void enter_and_leave(std::span<const Crossing> crossings, Arrival arrival);
  bool act_on_entering(VolumeId id, Arrival arrival);
  void look_for_ladder();

  State& state_;
  const Move& move_;
  const World& world_;
  StepResult& result_;
  const RuleTables& rules_;
  const Tuning* tuning_;  // the world's, until a hook asks for a copy
  const float tick_time_;
  const bool has_places_;  // the level has surfaces or volumes
  Step step_{*this};

  std::uint32_t held_ = 0;
  std::uint32_t pressed_ = 0;
  std::uint32_t ignored_ = 0;
  Vec3 move_stick_;
  Vec3 stick_;
  Context context_ = Context::move;
  const Hook* builtin_ = nullptr;
  ModeId previous_mode_{};
  int nested_changes_ = 0;
  Bytes payload_;
  bool request_refused_ = false;
  float substep_ = 0;
  float unused_ = 0;  // of the substep
  float later_ = 0;   // of the tick, after the substep
  Vec3 frame_;        // the capsule has been carried to the end of the tick at this velocity
  bool motion_over_ = false;
  bool among_fixed_ = false;
  bool edited_ = true;  // the state is not as the last move left it
  bool took_ladder_ = false;
  PathEnd path_;

  Footing footing_;
  std::optional<Tuning> own_tuning_;
  Body body_;
};

// sanity.cpp
/// Every number is finite, and position and velocity are in range.
bool is_sane(const RuleTables& rules, const State& state);
void make_sane(const RuleTables& rules, State& state);

}  // namespace surefoot::detail
