// Each struct's size and last member as it was first released, on a 64-bit machine. Programs were
// built with these numbers, so add lines for new structs and never change one.
#include <stddef.h>
#include <stdio.h>
#include <surefoot/surefoot.h>

static int faults = 0;

static void expect(int holds, const char* type, const char* fault) {
  if (holds) return;
  printf("%s %s\n", type, fault);
  ++faults;
}

#define GROWS(type, size, last, offset) \
  expect(sizeof(type) >= (size) && offsetof(type, last) == (offset), #type, "has another layout")

#define FIXED(type, size, last, offset) \
  GROWS(type, size, last, offset);      \
  expect(sizeof(type) == (size), #type, "has grown")

#define DEFINITION(stem, size, last, offset)                                                    \
  do {                                                                                          \
    stem##_def def;                                                                             \
    GROWS(stem##_def, size, last, offset);                                                      \
    expect(stem##_defaults(&def, size) == SF_OK, #stem "_def", "is refused at its first size"); \
  } while (0)

int main(void) {
  if (sizeof(void*) != 8) return 77;

  FIXED(sf_vec3, 12, z, 8);
  FIXED(sf_capsule, 20, height, 16);
  FIXED(sf_box, 24, extent, 12);
  FIXED(sf_triangle, 36, c, 24);
  FIXED(sf_spot, 16, yaw, 12);
  FIXED(sf_action, 40, bytes, 8);
  FIXED(sf_scale, 16, by, 8);
  FIXED(sf_property, 16, value, 8);
  FIXED(sf_packet, 24, kind, 20);
  FIXED(sf_view, 64, opaque, 0);
  FIXED(sf_instant, 16, fraction, 8);
  FIXED(sf_ray, 32, ignore, 28);

  GROWS(sf_field_info, 40, shown, 36);
  GROWS(sf_level_info, 40, platform_count, 36);
  GROWS(sf_place, 24, spot, 8);
  GROWS(sf_ability, 8, hit_stop_frames, 4);
  GROWS(sf_step_info, 80, has_owner, 76);
  GROWS(sf_hit, 48, surface, 44);
  GROWS(sf_link, 32, interrupted, 28);
  GROWS(sf_pose, 64, base, 60);
  GROWS(sf_change, 56, source, 48);
  GROWS(sf_command, 200, last, 196);
  GROWS(sf_entity, 56, age, 48);
  GROWS(sf_impact, 40, surface, 36);
  GROWS(sf_ray_hit, 28, surface, 24);
  GROWS(sf_body, 40, tag, 36);
  GROWS(sf_move_result, 684, capsule, 664);
  GROWS(sf_server_event, 160, victim, 156);
  GROWS(sf_server_info, 192, tick_rate, 184);
  GROWS(sf_client_event, 168, position, 152);
  GROWS(sf_client_info, 160, tick_rate, 152);
  GROWS(sf_eye, 16, base_yaw, 12);
  GROWS(sf_enet_info, 64, closing, 60);
  GROWS(sf_replay_report, 1064, notes, 44);

  DEFINITION(sf_field, 80, kind, 76);
  DEFINITION(sf_mode, 48, user, 40);
  DEFINITION(sf_kind, 32, user, 24);
  DEFINITION(sf_surface, 40, carry, 24);
  DEFINITION(sf_volume, 120, ladder, 112);
  DEFINITION(sf_platform, 80, spin, 76);
  DEFINITION(sf_mesh, 56, naming, 48);
  DEFINITION(sf_pilot, 40, user, 32);
  DEFINITION(sf_body, 40, tag, 36);
  DEFINITION(sf_move, 40, effect_count, 32);
  DEFINITION(sf_server, 176, entity_bytes, 172);
  DEFINITION(sf_client, 96, send_rate, 88);
  DEFINITION(sf_enet, 48, max_unacknowledged, 44);
  DEFINITION(sf_game, 72, user, 64);
  return faults != 0;
}
