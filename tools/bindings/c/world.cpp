#include "tools/bindings/c/world.hpp"

#include "tools/bindings/c/callbacks.hpp"
#include "tools/bindings/c/convert.hpp"
#include "tools/bindings/c/level.hpp"
#include "tools/bindings/c/values.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

class OfflineWorld final : public WorldObject {
 public:
  OfflineWorld(SharedRules shared, Level level, sf_values values, int tick_rate)
      : WorldObject(std::move(shared), Use::own), level_(std::move(level)), tick_rate_(tick_rate) {
    require(tick_rate >= min_tick_rate && tick_rate <= max_tick_rate,
            "the tick rate must be from 10 to 240");
    if (values.id == 0) return;
    ValueView& view = values_for(rules(), values);
    tuning_ = view.read<Scope::tuning>();
    state_ = view.read<Scope::world>();
    check(rules().rules().check(tuning_));
    check(rules().rules().check(state_));
  }

  std::uint64_t id() const { return world_handle().id; }
  World world(std::optional<Tick>) const override {
    return {&rules().rules(), &level_, &tuning_, &state_, tick_rate_};
  }

 private:
  Level level_;
  Tuning tuning_ = rules().rules().initial<Scope::tuning>();
  WorldState state_ = rules().rules().initial<Scope::world>();
  int tick_rate_;
};

template <class Body>
sf_result on_world(sf_world world, const Body& body, const char* function = __builtin_FUNCTION()) {
  return use_object<WorldObject>(world.id, Use::read, body, function);
}

/// The world on a tick, for a call that needs its geometry.
World solid_world(const WorldObject& object, Tick tick) {
  constexpr Tick farthest = Tick{1} << 53;
  require(tick > -farthest && tick < farthest, "the tick is out of range");
  const World world = object.world(tick);
  require(world.level != nullptr && world.level->collision.sweep != nullptr,
          "there is no level yet", SF_WRONG_STATE);
  return world;
}

/// A hook may destroy the values, so they are found anew after any has run.
State& state_in(const WorldObject& object, sf_values values) {
  return values_for(object.rules(), values).write<Scope::state>();
}

template <class T, std::size_t Most>
std::span<const T> read_actions(const sf_action* actions, std::int32_t count,
                                std::array<T, Most>& room) {
  const auto given = array_of(actions, count, "the array of requests or effects");
  require(given.size() <= Most, "a move has at most 4 requests and 16 effects");
  for (std::size_t i = 0; i < given.size(); ++i) {
    room[i] = {static_cast<decltype(T::kind)>(given[i].id), payload_of(given[i])};
  }
  return {room.data(), given.size()};
}

sf_move_result result_of(const StepResult& result) {
  sf_move_result out{.event_count = static_cast<std::int32_t>(result.event_count),
                     .refused = result.refused,
                     .capsule = to_c(result.capsule)};
  for (std::size_t i = 0; i < result.event_count; ++i) out.events[i] = to_c(result.events[i]);
  std::ranges::copy(result.granted, out.granted);
  return out;
}

}  // namespace

sf_result sf_move_defaults(sf_move_def* def, int32_t size) { return give_defaults(def, size); }

sf_result sf_world_create(sf_rules rules, sf_level level, sf_values values, int32_t tick_rate,
                          sf_world* world) {
  return guarded([&] {
    sf_world& out = cleared(world);
    const SharedRules shared = share(rules);
    out.id = create<OfflineWorld>(shared, level_of(level), values, tick_rate);
  });
}

sf_result sf_world_destroy(sf_world world) {
  return guarded([&] {
    auto* object = dynamic_cast<OfflineWorld*>(&find<WorldObject>(world.id));
    require(object != nullptr, "a session's world goes only with the session", SF_WRONG_STATE);
    object->permit().require(Use::own);
    delete object;
  });
}

sf_result sf_world_read(sf_world world, sf_values values) {
  return on_world(world, [&](WorldObject& object) {
    ValueView& view = values_for(object.rules(), values);
    WorldState& fields = view.write<Scope::world>();
    const World now = object.world({});
    view.write<Scope::tuning>() = *now.tuning;
    fields = *now.state;
  });
}

sf_result sf_world_spawn_state(sf_world world, const sf_spot* spot, sf_tick tick,
                               sf_values values) {
  return on_world(world, [&](WorldObject& object) {
    const State state = spawn_state(solid_world(object, tick), from_c(at(spot, "spot")), tick);
    state_in(object, values) = state;
  });
}

sf_result sf_world_step(sf_world world, sf_values values, const sf_move_def* move,
                        sf_move_result* result, int32_t size) {
  return on_world(world, [&](WorldObject& object) {
    const sf_move_def given = read_def(move);
    std::optional<Out<sf_move_result>> out;
    if (result != nullptr) out.emplace(result, size, "result");
    std::array<Request, max_move_requests> requests;
    std::array<Effect, max_move_effects> effects;
    ValueView& view = values_for(object.rules(), values);
    State state = view.write<Scope::state>();
    const Move made{.tick = given.tick,
                    .input = quantized(object.rules().rules(), view.read<Scope::input>()),
                    .requests = read_actions(given.requests, given.request_count, requests),
                    .effects = read_actions(given.effects, given.effect_count, effects)};
    StepResult stepped;
    step(state, made, solid_world(object, given.tick), stepped);
    state_in(object, values) = state;
    if (out) out->write(result_of(stepped));
  });
}

sf_result sf_world_simulate(sf_world world, sf_values values, const sf_pilot_def* pilot,
                            sf_tick max_ticks, sf_observer_fn observer, void* user) {
  return on_world(world, [&](WorldObject& object) {
    const PilotPlan plan(object.shared_rules(), pilot);
    const State start = state_in(object, values);
    const State end = simulate(solid_world(object, 1), start, plan.make(object.permit()), max_ticks,
                               make_observer(object.shared_rules(), observer, user));
    state_in(object, values) = end;
  });
}

sf_result sf_world_raycast(sf_world world, sf_tick tick, const sf_ray* ray, const sf_pose* poses,
                           int32_t pose_size, int32_t count, sf_ray_hit* hit, int32_t size) {
  return on_world(world, [&](WorldObject& object) {
    const sf_ray& shot = at(ray, "ray");
    sf_ray_hit unwanted;
    const Out out = hit != nullptr ? Out(hit, size, "hit") : Out(&unwanted, sizeof unwanted, "hit");
    std::vector<Pose>& targets = object.targets();
    targets.resize(array_of(poses, count, "poses").size());
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const sf_pose pose = read_struct(poses, pose_size, "poses", i);
      targets[i].character = CharacterId{pose.character};
      targets[i].capsule = from_c(pose.capsule);
    }
    const auto found =
        raycast(solid_world(object, tick), tick,
                {from_c(shot.origin), from_c(shot.direction), shot.range, CharacterId{shot.ignore}},
                targets);
    if (!found) return SF_NONE;
    out.write({number(found->character), found->distance, to_c(found->point), number(found->body),
               number(found->surface)});
    return SF_OK;
  });
}

sf_result sf_world_platform(sf_world world, sf_tick tick, int32_t body, sf_spot* spot) {
  return on_world(world, [&](WorldObject& object) {
    sf_spot& out = at(spot, "spot");
    const World then = solid_world(object, tick);
    const Collision& collision = then.level->collision;
    Placement place;
    if (collision.place == nullptr ||
        !collision.place(collision.user, {tick, then.tick_rate, then.state}, BodyId{body}, place)) {
      return SF_NONE;
    }
    out = {to_c(place.origin), place.yaw};
    return SF_OK;
  });
}

sf_result sf_world_bodies(sf_world world, sf_tick tick, sf_body* bodies, int32_t size,
                          int32_t capacity, int32_t* count) {
  return on_world(world, [&](WorldObject& object) {
    const Bodies* added = object.world({}).bodies;
    const auto all = added != nullptr ? added->all() : std::span<const AddedBody>();
    const auto stands = [&](const AddedBody& body) { return body.stands_at(tick); };
    auto next = all.begin();
    give_array(bodies, size, capacity, count,
               static_cast<std::size_t>(std::ranges::count_if(all, stands)), [&](std::size_t) {
                 next = std::find_if(next, all.end(), stands);
                 const AddedBody& body = *next++;
                 return sf_body{number(body.id),
                                {to_c(body.def.center), to_c(body.def.size)},
                                body.def.yaw,
                                number(body.def.surface),
                                body.def.tag};
               });
  });
}
