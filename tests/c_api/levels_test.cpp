#include "tests/c_api/kit.hpp"
#include "tests/files/scratch.hpp"

namespace surefoot::c_test {

class CLevels : public Kit {
 protected:
  /// Ice at x = 10, a pad at x = 20, a lift at x = 30 and a marker.
  void furnish() {
    const sf_scale slippery{"walk_braking", 0.1F};
    sf_surface_def ice = defaults(sf_surface_defaults);
    ice.name = "ice";
    ice.scales = &slippery;
    ice.scale_count = 1;
    ok(sf_builder_add_surface(builder, &ice));
    const sf_triangle sheet{{5, 0.1F, 5}, {15, 0.1F, 5}, {10, 0.1F, -5}};
    ok(sf_builder_add_triangles(builder, &sheet, 1, "ice"));

    const sf_property red{"team", "red"};
    sf_volume_def pad = defaults(sf_volume_defaults);
    pad.name = "pad";
    pad.box = {{20, 0.5F, 0}, {2, 1, 2}};
    pad.launches = 1;
    pad.launch = {0, 14, 0};
    pad.properties = &red;
    pad.property_count = 1;
    ok(sf_builder_add_volume(builder, &pad));

    const std::vector<sf_vec3> path{{30, 1, 0}, {30, 5, 0}};
    sf_platform_def lift = defaults(sf_platform_defaults);
    lift.extent = {2, 0.5F, 2};
    lift.path = path.data();
    lift.path_count = 2;
    lift.period = 4;
    ok(sf_builder_add_platform(builder, &lift));

    const sf_spot spot{{1, 0, 2}, 90};
    ok(sf_builder_add_marker(builder, "flag", &spot, &red, 1));
    ok(sf_builder_add_spawn(builder, &spot));
    ok(sf_builder_set_kill_height(builder, -9));
  }

  Scratch scratch;
};

TEST_F(CLevels, PlacesAreReadBack) {
  furnish();
  const sf_level made = level();
  const sf_level_info info = info_of(sf_level_get_info, made);
  EXPECT_STREQ(info.name, "flat");
  EXPECT_EQ(info.kill_height, -9);
  EXPECT_EQ(info.spawn_count * info.marker_count * info.surface_count * info.volume_count *
                info.platform_count,
            1);
  sf_place place{};
  ok(sf_level_place(made, SF_PLACE_MARKER, 1, &place, sizeof place));
  EXPECT_STREQ(place.name, "flag");
  EXPECT_EQ(place.spot.yaw, 90);
  for (const int32_t id : {INT32_MIN, 0, 2}) {
    EXPECT_EQ(sf_level_place(made, SF_PLACE_VOLUME, id, &place, sizeof place), SF_NONE);
  }
  const char* value = nullptr;
  ok(sf_level_property(made, SF_PLACE_MARKER, 1, "team", &value));
  EXPECT_STREQ(value, "red");
  EXPECT_EQ(sf_level_property(made, SF_PLACE_MARKER, 1, "size", &value), SF_NONE);

  int32_t count = 0;
  ok(sf_level_triangles(made, 1, nullptr, 0, &count));
  EXPECT_EQ(count, 12);
  sf_spot lift{};
  ok(sf_world_platform(world(), 120, 1, &lift));
  EXPECT_EQ(lift.position, (sf_vec3{30, 5, 0}));
}

TEST_F(CLevels, AHookSeesItsSurfaceAndVolumes) {
  furnish();
  std::string seen;
  on_move([&](sf_step it, sf_values) {
    sf_place place{};
    const int32_t surface = info_of(sf_step_get_info, it).surface;
    if (ok(sf_step_place(it, SF_PLACE_SURFACE, surface, &place, sizeof place))) seen += place.name;
    int32_t volume = 0;
    int32_t count = 0;
    const char* team = "";
    ok(sf_step_volumes(it, &volume, 1, &count));
    ok(sf_step_property(it, SF_PLACE_VOLUME, volume, "team", &team));
    seen += team;
    return SF_OK;
  });
  const sf_world park = world();
  ok(step(park, standing(park, {10, 0.1F, 0})));
  const sf_values jumper = standing(park, {20, 0, 0});
  ok(step(park, jumper));
  EXPECT_EQ(seen, "icered");
  EXPECT_GT(get(sf_get_vec3, jumper, SF_FIELD_VELOCITY).y, 13);
}

TEST_F(CLevels, AStateSaysWhereItIsOutsideAHookToo) {
  furnish();
  const sf_world park = world();
  const sf_values skater = standing(park, {10, 0.1F, 0});
  const sf_values jumper = standing(park, {20, 0, 0});
  ok(step(park, skater));
  ok(step(park, jumper));
  int32_t id = 0;
  int32_t count = 0;
  ok(sf_values_volumes(jumper, &id, 1, &count));
  EXPECT_EQ(id, 1);
  ok(sf_values_surface(jumper, &id));
  EXPECT_EQ(id, 0);
  ok(sf_values_volumes(skater, &id, 1, &count));
  EXPECT_EQ(count, 0);
  ok(sf_values_surface(skater, &id));
  EXPECT_EQ(id, 1);

  sf_capsule capsule{};
  ok(sf_set_float(skater, tuning_field("stand_height"), 2.5F));
  ok(sf_values_capsule(skater, &capsule));
  EXPECT_EQ(capsule.feet, get(sf_get_vec3, skater, SF_FIELD_POSITION));
  EXPECT_EQ(capsule.height, 2.5F);
}

TEST_F(CLevels, ASavedLevelLoadsWithTheSameHash) {
  furnish();
  const uint64_t hash = info_of(sf_level_get_info, level()).hash;
  const std::string path = scratch.path("caf\xc3\xa9.level.binpb");
  ok(sf_builder_save(builder, path.c_str()));
  ok(sf_builder_load(path.c_str(), &builder));
  keep(sf_builder_destroy, builder);
  EXPECT_EQ(info_of(sf_level_get_info, level()).hash, hash);

  sf_builder missing;
  EXPECT_TRUE(fails(sf_builder_load(scratch.path("no.level.txtpb").c_str(), &missing), SF_NOT_FOUND,
                    "no.level.txtpb"));
}

TEST_F(CLevels, AMeshIsPlacedAsItsDefinitionSays) {
  const std::string path = scratch.write("roof.obj", "v -1 -1 2\nv 1 -1 2\nv 0 1 2\nf 1 2 3\n");
  sf_mesh_def roof = defaults(sf_mesh_defaults);
  roof.path = path.c_str();
  roof.z_up = 1;
  roof.scale = 3;
  roof.offset = {0, 1, 0};
  ok(sf_builder_add_mesh(builder, &roof));
  const sf_ray down{{0, 10, 0}, {0, -1, 0}, 100, 0};
  sf_ray_hit hit{};
  ok(sf_world_raycast(world(), 0, &down, nullptr, 0, 0, &hit, sizeof hit));
  EXPECT_NEAR(hit.distance, 3, 1e-3);
}

TEST_F(CLevels, AnUnknownSurfaceIsNamed) {
  const sf_box box{{0, 1, 0}, {1, 1, 1}};
  ok(sf_builder_add_box(builder, &box, "mud"));
  sf_level made;
  EXPECT_LT(sf_level_create(builder, rules, &made), 0);
  EXPECT_TRUE(mentions(sf_last_error(), "mud")) << sf_last_error();
}

TEST_F(CLevels, TuningAndAbilitiesLoad) {
  const sf_field speed = add_field("dash_speed", SF_SCOPE_TUNING, SF_TYPE_FLOAT, 16);
  const sf_values tuned = values();
  ok(sf_set_float(tuned, speed, 21));
  const std::string path = scratch.path("fast.tuning.txtpb");
  ok(sf_tuning_save(path.c_str(), tuned));
  const sf_values loaded = values();
  ok(sf_tuning_load(path.c_str(), loaded));
  EXPECT_EQ(get(sf_get_float, loaded, speed), 21);
  EXPECT_EQ(sf_tuning_load(scratch.write("bad.tuning.txtpb", "gravity: {").c_str(), loaded),
            SF_BAD_DATA);
  EXPECT_EQ(get(sf_get_float, loaded, speed), 21);

  sf_ability ability{};
  ok(sf_ability_load(SUREFOOT_TEST_DIR "/assets/frozen/v0.ability.txtpb", &ability,
                     sizeof ability));
  EXPECT_EQ(ability.damage, 12.5F);
  EXPECT_EQ(ability.hit_stop_frames, 18);
}

}  // namespace surefoot::c_test
