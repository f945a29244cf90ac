#include "tools/playground/window/scene.hpp"

namespace surefoot::playground {
namespace {

constexpr Colour platform_colour = {0.90F, 0.58F, 0.30F};
constexpr Colour body_colour = {0.72F, 0.36F, 0.28F};
constexpr Colour water_colour = {0.15F, 0.50F, 0.85F, 0.5F};
constexpr Colour visor_colour = {0.10F, 0.12F, 0.16F};
constexpr Colour ghost_colour = {1, 1, 1, 0.16F};
constexpr float shadow_reach = 12;

void draw_character(Painter& painter, const Pose& pose) {
  const Capsule& body = pose.capsule;
  painter.capsule(body, colour_of(pose.mode));
  const float r = body.radius;
  const Vec3 head = body.feet + Vec3{0, body.height - r, 0};
  painter.box({head + look_direction(pose.yaw) * (0.62F * r), {1.3F * r, 0.4F * r, 0.9F * r}},
              pose.yaw, visor_colour);
}

void draw_shadow(Painter& painter, const World& world, Tick tick, const Capsule& body) {
  const Collision& collision = world.level->collision;
  const Vec3 from = body.feet + Vec3{0, body.radius, 0};
  if (Hit hit; collision.ray(collision.user, {tick, world.tick_rate, world.state}, from,
                             {0, -shadow_reach, 0}, hit)) {
    painter.shadow(from + hit.point, hit.normal, 1.5F * body.radius);
  }
}

void draw_water(Painter& painter, const Box& water, Vec3 eye) {
  const Vec3 half = water.size / 2;
  const Vec3 off = eye - water.center;
  if (std::abs(off.x) > half.x || std::abs(off.y) > half.y || std::abs(off.z) > half.z) {
    // A little small, or its sides would flicker against the pool's.
    painter.box({water.center, water.size - Vec3{0.02F, 0.02F, 0.02F}}, 0, water_colour);
    return;
  }
  // From inside: the surface overhead, and a tint over everything.
  constexpr Colour faint = {water_colour.red, water_colour.green, water_colour.blue, 0.25F};
  painter.box({water.center + Vec3{0, half.y, 0}, {water.size.x, 0.001F, water.size.z}}, 0, faint);
  painter.tint(water_colour);
}

/// Those that are about to come or go can be seen through, and so are drawn in a pass of their own.
void draw_bodies(Painter& painter, const World& world, Tick tick, bool changing) {
  if (world.bodies == nullptr) return;
  for (const AddedBody& body : world.bodies->all()) {
    const bool going = body.until <= tick + world.tick_rate;
    if (body.until <= tick || changing != (going || body.from > tick)) continue;
    Colour colour = body_colour;
    if (changing) colour.opacity = body.stands_at(tick) ? 0.6F : 0.2F;
    painter.box({body.def.center, body.def.size}, body.def.yaw, colour);
  }
}

Colour colour_with(const Look& look, float opacity) {
  return {look.colour.x, look.colour.y, look.colour.z, opacity};
}

/// A shot starts at the eye, where it would fill the view.
bool in_the_way(const Look& look, const Camera& camera) {
  return length(look.position - camera.eye()) < 1 + look.radius;
}

void draw_entity(Painter& painter, const Look& look) {
  const float r = look.radius;
  painter.capsule({look.position - Vec3{0, r, 0}, r, 2 * r}, colour_with(look, 1));
}

void draw_streak(Painter& painter, const Look& look, float opacity) {
  if (look.streak == Vec3{}) return;
  painter.streak(look.position, look.streak, look.radius, colour_with(look, opacity));
}

void draw_flash(Painter& painter, const Flash& flash) {
  const float opacity = 0.95F * (1 - flash.faded * flash.faded);
  painter.glow(flash.look.position, flash.look.radius * (0.5F + flash.faded / 2),
               colour_with(flash.look, opacity));
  draw_streak(painter, flash.look, opacity / 2);
}

}  // namespace

Colour colour_of(ModeId mode) {
  constexpr std::array<Colour, 5> colours = {{{0.20F, 0.48F, 0.95F},
                                              {1.00F, 0.82F, 0.20F},
                                              {0.95F, 0.30F, 0.20F},
                                              {0.68F, 0.35F, 0.90F},
                                              {0.15F, 0.85F, 0.75F}}};
  return colours[static_cast<std::size_t>(mode) % colours.size()];
}

void draw_scene(Painter& painter, const World& world, const Cast& cast, const Camera& camera) {
  const LevelDef& level = *world.level->mesh;
  painter.level(world.tuning->get(field::max_slope));
  for (std::size_t i = 0; i < level.platforms.size(); ++i) {
    if (const auto at = place_body(world, static_cast<BodyId>(i + 1), cast.body_time)) {
      if (level.platforms[i].triangles.empty()) {
        painter.box({at->origin, level.platforms[i].size}, at->yaw, platform_colour);
      } else {
        painter.platform_mesh(i, *at, platform_colour);
      }
    }
  }
  draw_bodies(painter, world, cast.body_time.tick, false);
  for (const Look& look : cast.entities) {
    if (!in_the_way(look, camera)) draw_entity(painter, look);
  }
  for (const Pose& pose : cast.others) draw_character(painter, pose);
  if (cast.self && !camera.close_up()) draw_character(painter, *cast.self);

  // What can be seen through comes last.
  painter.places();
  for (const Pose& pose : cast.others)
    draw_shadow(painter, world, cast.body_time.tick, pose.capsule);
  if (cast.self) draw_shadow(painter, world, cast.body_time.tick, cast.self->capsule);
  draw_bodies(painter, world, cast.body_time.tick, true);
  for (const Look& look : cast.entities) {
    if (!in_the_way(look, camera)) draw_streak(painter, look, 0.3F);
  }
  for (const Flash& flash : cast.flashes) draw_flash(painter, flash);
  for (const Box& water : level.water) draw_water(painter, water, camera.eye());
  if (cast.ghost) {
    // A little large, so that it shows around a character that stands still.
    constexpr float margin = 0.03F;
    const Capsule& body = cast.ghost->capsule;
    painter.capsule(
        {body.feet - Vec3{0, margin, 0}, body.radius + margin, body.height + 2 * margin},
        ghost_colour);
  }
}

}  // namespace surefoot::playground
