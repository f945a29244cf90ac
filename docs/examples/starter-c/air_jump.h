// The game's own ability: one more jump while in the air. It has no networking code, because its
// only state is a declared field, which Surefoot predicts, checks and corrects with the rest.
#ifndef AIR_JUMP_H
#define AIR_JUMP_H

#include <surefoot/surefoot.h>

typedef struct AirJump {
  int32_t event;
  sf_field speed;
  sf_field ready;
} AirJump;

/// Both ends must add the same things in the same order. The ability must outlive the sessions.
sf_result air_jump_add(AirJump* ability, sf_rules rules);

#endif
