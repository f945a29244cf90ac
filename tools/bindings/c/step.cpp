// What a hook reads, and how it moves its character.
#include "tools/bindings/c/step.hpp"

#include "tools/bindings/c/convert.hpp"
#include "tools/bindings/c/ids.hpp"
#include "tools/bindings/c/level.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

/// The body of a function for a character's hook.
template <class Body>
sf_result on_step(sf_step step, const Body& body, const char* function = __builtin_FUNCTION()) {
  return in_hook(
      step, [&](StepObject& object) { return body(object.character()); }, function);
}

sf_step_info step_info(Step& it) {
  return {.tick = it.tick(),
          .payload = it.payload().data(),
          .payload_size = count_of(it.payload()),
          .tick_rate = it.tick_rate(),
          .dt = it.dt(),
          .mode = number(it.mode()),
          .previous_mode = number(it.previous_mode()),
          .grounded = it.grounded(),
          .stick = to_c(it.stick()),
          .capsule = to_c(it.capsule()),
          .surface = number(it.surface()),
          .has_owner = true};
}

sf_step_info step_info(EntityStep& it) {
  return {.tick = it.tick(),
          .tick_rate = it.tick_rate(),
          .dt = it.dt(),
          .has_owner = it.owner() != nullptr};
}

/// Runs `query`, which says whether it hit, and writes the hit if the caller wants it.
template <class Query>
sf_result give_hit(sf_hit* hit, std::int32_t size, const Query& query) {
  sf_hit unwanted;
  const Out out = hit != nullptr ? Out(hit, size, "hit") : Out(&unwanted, sizeof unwanted, "hit");
  Hit found;
  if (!query(found)) return SF_NONE;
  out.write(to_c(found));
  return SF_OK;
}

}  // namespace

sf_result sf_step_get_info(sf_step step, sf_step_info* info, int32_t size) {
  return in_hook(step, [&](StepObject& object) {
    Out(info, size, "info").write(object.visit([](auto& it) { return step_info(it); }));
  });
}

sf_result sf_step_button(sf_step step, int32_t flag, sf_bool* held, sf_bool* pressed) {
  return in_hook(step, [&](StepObject& object) {
    const Step& it = object.character();
    const Flag button = known_flags(object.rules(), flag);
    if (held != nullptr) *held = it.held(button);
    if (pressed != nullptr) *pressed = it.pressed(button);
  });
}

sf_result sf_step_ignore(sf_step step, int32_t flag) {
  return in_hook(step, [&](StepObject& object) {
    object.character().ignore(known_flags(object.rules(), flag));
  });
}

sf_result sf_step_set_stick(sf_step step, sf_vec3 stick) {
  return on_step(step, [&](Step& it) { it.set_stick(from_c(stick)); });
}

sf_result sf_step_set_mode(sf_step step, int32_t mode) {
  return in_hook(step, [&](StepObject& object) {
    object.character().set_mode(known_mode(object.rules(), mode));
  });
}

sf_result sf_step_run_builtin(sf_step step) {
  return on_step(step, [](Step& it) { it.run_builtin(); });
}

sf_result sf_step_refuse(sf_step step) {
  return on_step(step, [](Step& it) { it.refuse(); });
}

sf_result sf_step_move_on_ground(sf_step step, float speed, float friction, float braking) {
  return on_step(step, [&](Step& it) { it.move_on_ground(speed, friction, braking); });
}

sf_result sf_step_move_in_air(sf_step step) {
  return on_step(step, [](Step& it) { it.move_in_air(); });
}

sf_result sf_step_move_by(sf_step step, sf_vec3 delta, sf_hit* hit, int32_t size) {
  return on_step(step, [&](Step& it) {
    return give_hit(hit, size, [&](Hit& found) {
      return !(hit != nullptr ? it.move_by(from_c(delta), found) : it.move_by(from_c(delta)));
    });
  });
}

sf_result sf_step_sweep(sf_step step, const sf_capsule* capsule, sf_vec3 delta, int32_t ignore,
                        sf_hit* hit, int32_t size) {
  return on_step(step, [&](Step& it) {
    const Sweep sweep{from_c(at(capsule, "capsule")), from_c(delta), BodyId{ignore}};
    return give_hit(hit, size, [&](Hit& found) { return it.sweep(sweep, found); });
  });
}

sf_result sf_step_raycast(sf_step step, sf_vec3 origin, sf_vec3 delta, sf_hit* hit, int32_t size) {
  return on_step(step, [&](Step& it) {
    return give_hit(hit, size,
                    [&](Hit& found) { return it.raycast(from_c(origin), from_c(delta), found); });
  });
}

sf_result sf_step_fits(sf_step step, const sf_capsule* capsule, sf_bool* fits) {
  return on_step(step,
                 [&](Step& it) { at(fits, "fits") = it.fits(from_c(at(capsule, "capsule"))); });
}

sf_result sf_step_floor_normal(sf_step step, sf_vec3* normal) {
  return on_step(step, [&](Step& it) { at(normal, "normal") = to_c(it.floor_normal()); });
}

sf_result sf_step_jump(sf_step step, float speed) {
  return on_step(step, [&](Step& it) { it.jump(speed); });
}

sf_result sf_step_teleport(sf_step step, const sf_spot* to) {
  return on_step(step, [&](Step& it) { it.teleport(from_c(at(to, "to"))); });
}

sf_result sf_step_emit(sf_step step, int32_t event, const void* payload, int32_t size) {
  return in_hook(step, [&](StepObject& object) {
    const EventId id = known_event(object.rules(), event);
    object.visit([&](auto& it) { it.emit(id, payload_at(payload, size)); });
  });
}

sf_result sf_step_events(sf_step step, sf_action* events, int32_t capacity, int32_t* count) {
  return on_step(step, [&](Step& it) {
    const auto all = it.events();
    give_array(events, sizeof(sf_action), capacity, count, all.size(),
               [&](std::size_t i) { return to_c(all[i]); });
  });
}

sf_result sf_step_volumes(sf_step step, int32_t* volumes, int32_t capacity, int32_t* count) {
  return on_step(step, [&](Step& it) { give_volumes(it.volumes(), volumes, capacity, count); });
}

sf_result sf_step_place(sf_step step, int32_t sort, int32_t id, sf_place* place, int32_t size) {
  return on_step(step, [&](Step& it) { return give_place(find_place(it, sort, id), place, size); });
}

sf_result sf_step_property(sf_step step, int32_t sort, int32_t id, const char* key,
                           const char** value) {
  return on_step(step,
                 [&](Step& it) { return give_property(find_place(it, sort, id), key, value); });
}
