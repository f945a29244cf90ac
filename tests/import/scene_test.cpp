// What a mesh file holds beside its triangles: materials, extras and the names of nodes.
#include <algorithm>
#include <array>

#include "tests/import/meshes.hpp"

namespace surefoot {
namespace {

class Scene : public MeshTest {
 protected:
  // Mesh 0 is two faces of a tetrahedron, so its hull has four triangles.
  Result<std::vector<Triangle>> import(const std::string& nodes, MeshOptions options = {}) {
    const std::array<float, 12> corners = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    scratch.write("a.bin", std::string(reinterpret_cast<const char*>(corners.data()), 48));
    options.parts = &parts;
    return import_mesh(scratch.write("a.gltf", R"({"asset": {"version": "2.0"},
        "buffers": [{"uri": "a.bin"}], "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
        "materials": [{"name": "ice"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6, "material": 0}]},
                   {"primitives": [{"attributes": {"POSITION": 0}, "mode": 6, "material": 9}]}],
        "nodes": [)" + nodes + "]}"),
                       options);
  }

  // One digit for each name: how many triangles its node gave.
  std::string solid(const std::vector<std::string>& names, Naming naming) {
    std::string nodes;
    for (std::size_t i = 0; i < names.size(); ++i) {
      nodes += std::string(i > 0 ? "," : "") + R"({"mesh": 0, "name": ")" + names[i] +
               R"(", "translation": [)" + std::to_string(10 * i) + ", 0, 0]}";
    }
    std::string counts(names.size(), '0');
    const auto triangles = import(nodes, {.naming = naming});
    for (const Triangle& t : *triangles) ++counts.at(static_cast<std::size_t>(t.a.x / 10));
    return counts;
  }

  SceneParts parts;
};

TEST_F(Scene, AnObjFilesMaterialsAreRunsOfItsTriangles) {
  load("a.obj",
       "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 1 2 3\nusemtl unused\nusemtl thin ice # cold\r\n"
       "f 1 2 3 4\nf 1 2 3\nusemtl\nf 1 2 3\nusemtl mud\nf 1 2 3\n",
       {.parts = &parts});
  std::string runs;
  for (const auto& [name, first, count] : parts.materials) {
    runs += name + " " + std::to_string(first) + "+" + std::to_string(count) + ";";
  }
  EXPECT_EQ(runs, "thin ice 1+3;mud 5+1;");
}

TEST_F(Scene, AMaterialThatDoesNotExistIsNone) {
  ASSERT_TRUE(import(R"({"mesh": 1}, {"mesh": 0})"));
  ASSERT_EQ(parts.materials.size(), 1U);
  EXPECT_EQ(parts.materials[0].surface, "ice");
  EXPECT_EQ(parts.materials[0].first, 2U);
}

TEST_F(Scene, PlacesFollowTheMeshOptions) {
  const auto triangles = import(
      R"({"name": "Pad", "mesh": 0, "translation": [1, 2, 3],
          "extras": {"Surefoot": " Volume", "launch": "7.5", "kill": 1.0, "tags": [1, "a"]}},
         {"name": "Red", "rotation": [0, 0, -1, 1], "extras": {"surefoot": "spawn", "team": 2}})",
      {.up = UpAxis::z, .scale = 2, .offset = {10, 0, 0}});
  ASSERT_TRUE(triangles) << triangles.status().message();
  EXPECT_TRUE(triangles->empty());
  const Volume& pad = parts.volumes.at(0);
  EXPECT_EQ(pad.center, (Vec3{12, 6, -4}));
  EXPECT_EQ(pad.points.size(), 4U);
  EXPECT_EQ(std::ranges::count(pad.points, Vec3{0, 0, -2}), 1);
  EXPECT_EQ(pad.launch, (Vec3{0, 7.5F, 0}));
  EXPECT_TRUE(pad.kill);
  EXPECT_EQ(pad.properties, (std::vector<Property>{{"tags", R"([1,"a"])"}}));
  EXPECT_EQ(parts.spawns.at(0).yaw, -90);
  EXPECT_EQ(parts.markers.at(0).properties, (std::vector<Property>{{"team", "2"}}));
}

TEST_F(Scene, WhatIsIgnoredTakesItsChildrenWithIt) {
  const std::string family = R"({"mesh": 0}, {"mesh": 0}, {"mesh": 0, "children": [1], )";
  EXPECT_EQ(import(family + R"("extras": {"surefoot": "ignore"}})")->size(), 2U);
  EXPECT_EQ(import(family + R"("name": "A-noimp"})", {.naming = Naming::godot})->size(), 2U);
  EXPECT_EQ(import(family + R"("extras": {"surefoot": "volume"}})")->size(), 4U);
}

TEST_F(Scene, AMistakeInAPropertyNamesItsNode) {
  const std::string deep = std::string(5000, '[') + std::string(5000, ']');
  for (const auto& [extras, said] : std::vector<std::pair<std::string, std::string>>{
           {R"("surefoot": "volum")", "\"volum\""},
           {R"("surefoot": 1)", "not text"},
           {R"("surefoot": "volume", "launch": [0, 14, 0])", "\"launch\" must be one number"},
           {R"("surefoot": "volume", "launch": "1,5")", "\"launch\" must be one number"},
           {R"("surefoot": "volume", "ladder": "maybe")", "\"ladder\" must be true"},
           {R"("surefoot": "marker", "a": )" + deep, "nested too deeply"}}) {
    const Status status = import(R"({"name": "Pad", "extras": {)" + extras + "}}").status();
    EXPECT_PRED2(mentions, status.message(), "a.gltf: node \"Pad\": ");
    EXPECT_PRED2(mentions, status.message(), said);
  }
}

TEST_F(Scene, GodotsNamesAreObeyedWhenAsked) {
  const std::vector<std::string> plain = {"Floor", "Ref-noimp", "Nav_NavMesh.001", "Crate$rigid"};
  EXPECT_EQ(solid(plain, Naming::none), "2222");
  EXPECT_EQ(parts.naming_seen, Naming::godot);
  EXPECT_EQ(solid(plain, Naming::godot), "2000");
  EXPECT_EQ(solid({"Grass", "Floor-col", "Wall-colonly", "Rock-convcol"}, Naming::godot), "0224");
  EXPECT_EQ(solid({"stone_col", "front-wheel", "protocol"}, Naming::none), "222");
  EXPECT_EQ(parts.naming_seen, Naming::none);
}

TEST_F(Scene, UnrealsCollidersStandInForTheirMeshes) {
  const std::vector<std::string> names = {"Floor", "Rock",    "UCX_Rock_00",
                                          "Tree",  "Tree_01", "UBX_Tree_01"};
  EXPECT_EQ(solid(names, Naming::none), "222222");
  EXPECT_EQ(parts.naming_seen, Naming::unreal);
  EXPECT_EQ(solid(names, Naming::unreal), "202202");
}

TEST_F(Scene, BlendersExportHoldsWhatItsScriptBuilt) {
  const auto file = std::filesystem::path(SUREFOOT_TEST_DIR) / "../docs/examples/blender/yard.glb";
  const auto triangles = import_mesh(file, {.parts = &parts});
  ASSERT_TRUE(triangles) << triangles.status().message();
  EXPECT_EQ(triangles->size(), 3U * 12);
  EXPECT_EQ(parts.materials.at(0).surface, "ice");
  EXPECT_EQ(parts.materials.at(0).count, 12U);
  EXPECT_EQ(parts.spawns.at(0).position, (Vec3{0, 0, 4}));
  EXPECT_EQ(parts.water.at(0).center, (Vec3{12, 1, 12}));
  EXPECT_EQ(parts.water.at(0).size, (Vec3{6, 2, 6}));
  const Marker& roof = parts.markers.at(0);
  EXPECT_EQ(roof.position, (Vec3{0, 4, -13}));
  EXPECT_EQ(roof.yaw, 135);
  EXPECT_EQ(find_property(roof.properties, "team"), "red");

  const auto volume = [&](Name name) {
    const auto found = std::ranges::find(parts.volumes, name, &Volume::name);
    return found == parts.volumes.end() ? Volume{} : *found;
  };
  EXPECT_EQ(volume("Gate").teleport_to, "Roof");
  EXPECT_TRUE(volume("Rungs").ladder);
  EXPECT_TRUE(volume("Lava").kill);
  EXPECT_EQ(volume("Moon").scales.at(0).by, 0.25);
  EXPECT_EQ(volume("Moon").points.at(7), (Vec3{4, 4, 4}));
  EXPECT_EQ(volume("Pad").points.size(), 16U);
  EXPECT_LT(length(volume("Pad").launch.value_or(Vec3{}) - look_direction(0, 70) * 16), 0.001F);
}

}  // namespace
}  // namespace surefoot
