#include "air_jump.h"

#include <stddef.h>

// Passes an error up. From a hook, it reaches whoever called the session.
#define TRY(call)                  \
  do {                             \
    const sf_result result = call; \
    if (result < 0) return result; \
  } while (0)

static sf_result update(sf_step step, sf_values values, void* user) {
  const AirJump* ability = user;
  sf_step_info info;
  TRY(sf_step_get_info(step, &info, sizeof info));
  if (info.grounded) return sf_set_bool(values, ability->ready, 1);

  sf_bool pressed;
  sf_bool ready;
  TRY(sf_step_button(step, SF_FLAG_JUMP, NULL, &pressed));
  TRY(sf_get_bool(values, ability->ready, &ready));
  if (info.mode != SF_MODE_FALLING || !pressed || !ready) return SF_OK;

  // While rising faster than this, as on the move that left the ground, a press would be wasted.
  sf_vec3 velocity;
  float speed;
  TRY(sf_get_vec3(values, SF_FIELD_VELOCITY, &velocity));
  TRY(sf_get_float(values, ability->speed, &speed));
  if (velocity.y >= speed) return SF_OK;

  velocity.y = speed;
  TRY(sf_set_vec3(values, SF_FIELD_VELOCITY, velocity));
  TRY(sf_set_bool(values, ability->ready, 0));
  return sf_step_emit(step, ability->event, NULL, 0);
}

sf_result air_jump_add(AirJump* ability, sf_rules rules) {
  TRY(sf_rules_add_event(rules, "air_jumped", &ability->event));

  sf_field_def field;
  TRY(sf_field_defaults(&field, sizeof field));
  field.name = "air_jump_speed";
  field.scope = SF_SCOPE_TUNING;
  field.min = 0;
  field.initial = 6;
  TRY(sf_rules_add_field(rules, &field, &ability->speed));

  TRY(sf_field_defaults(&field, sizeof field));
  field.name = "air_jump_ready";
  field.type = SF_TYPE_BOOL;
  TRY(sf_rules_add_field(rules, &field, &ability->ready));

  return sf_rules_add_hook(rules, SF_PHASE_BEFORE_MODE, update, ability);
}
