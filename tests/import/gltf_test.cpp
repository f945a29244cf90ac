#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <array>
#include <map>

#include "tests/import/meshes.hpp"

namespace surefoot {
namespace {

template <class T>
std::string packed(std::initializer_list<T> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(T)};
}

// A unit square, whose parts a test replaces. View 1 is whatever `extra` holds.
class Gltf : public MeshTest {
 protected:
  std::string text() {
    scratch.write("my mesh.bin", positions + extra);
    const std::string size = std::to_string(positions.size());
    std::string json = R"({"asset": {"version": "2.0"}, "bufferViews": [
        {"buffer": 0, "byteLength": )" +
                       size + R"(},
        {"buffer": 0, "byteOffset": )" +
                       size + R"(, "byteLength": )" + std::to_string(extra.size()) + "}]";
    for (const auto& [key, value] : parts)
      json.append(",\n\"").append(key).append("\": ").append(value);
    return json + "}";
  }
  void primitive(const std::string& members) {
    parts["meshes"] =
        R"([{"name": "Deck", "primitives": [{"attributes": {"POSITION": 0}, )" + members + "}]}]";
  }
  void second_accessor(const std::string& members) {
    parts["accessors"].back() = ',';
    parts["accessors"] += R"({"bufferView": 1, )" + members + "}]";
  }
  std::vector<Triangle> loaded() { return load("a.gltf", text()); }
  std::string refused() { return refusal("a.gltf", text()); }

  std::string positions = packed<float>({0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1});
  std::string extra;
  std::map<std::string, std::string> parts = {
      {"buffers", R"([{"uri": "my%20mesh.bin"}])"},
      {"accessors", R"([{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}])"},
      {"meshes", R"([{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}]}])"},
      {"nodes", R"([{"mesh": 0}])"}};
};

TEST_F(Gltf, FansAndStripsBecomeTriangles) {
  EXPECT_EQ(loaded().at(1).b + loaded().at(1).c, (Vec3{1, 0, 2}));
  extra = packed<std::uint8_t>({0, 1, 3, 2});
  second_accessor(R"("componentType": 5121, "count": 4, "type": "SCALAR")");
  primitive(R"("mode": 5, "indices": 1)");
  EXPECT_DOUBLE_EQ(area_of(loaded()), 1);
}

// Which corner comes first is part of a level's hash.
TEST_F(Gltf, EverySecondTriangleOfAStripSwapsItsFirstTwoCorners) {
  primitive(R"("mode": 5)");
  const Triangle second = loaded().at(1);
  EXPECT_EQ(second.a, (Vec3{1, 0, 1}));
  EXPECT_EQ(second.b, (Vec3{1, 0, 0}));
  EXPECT_EQ(second.c, (Vec3{0, 0, 1}));
}

TEST_F(Gltf, IndicesOfASignedTypeAreReadAsUnsigned) {
  positions.resize(std::size_t{12} * 200);
  positions += packed<float>({7, 8, 9});
  parts["accessors"] =
      R"([{"bufferView": 0, "componentType": 5126, "count": 201, "type": "VEC3"}])";
  extra = packed<std::uint8_t>({0, 1, 200});
  second_accessor(R"("componentType": 5120, "count": 3, "type": "SCALAR")");
  primitive(R"("indices": 1)");
  EXPECT_EQ(loaded().at(0).c, (Vec3{7, 8, 9}));
}

TEST_F(Gltf, LooksNeverMatter) {
  primitive(R"("mode": 6, "material": 7)");
  parts["images"] = R"([{"uri": "missing.ktx2"}])";
  parts["extensionsRequired"] = R"(["KHR_texture_basisu", "KHR_materials_unlit"])";
  EXPECT_DOUBLE_EQ(area_of(loaded()), 1);
  parts["extensionsRequired"] = R"(["ACME_bent_space"])";
  EXPECT_PRED2(mentions, refused(), "ACME_bent_space");
}

TEST_F(Gltf, OnlyTheDefaultSceneIsPlacedThroughItsParents) {
  parts["nodes"] = R"([{"mesh": 0}, {"mesh": 0, "scale": [-2, 1, 1]},
      {"children": [1], "translation": [0, 5, 0], "rotation": [0, 0.70710678, 0, 0.70710678]}])";
  parts["scenes"] = R"([{"nodes": [0]}, {"nodes": [2]}])";
  parts["scene"] = "1";
  const auto triangles = loaded();
  ASSERT_EQ(triangles.size(), 2U);
  EXPECT_LT(length(triangles[0].b - Vec3{0, 5, 2}), 1e-6);
}

TEST_F(Gltf, InstancesAreAllThere) {
  extra = packed<float>({0, 1, 0, 0, 2, 0, 0, 3, 0});
  second_accessor(R"("componentType": 5126, "count": 3, "type": "VEC3")");
  parts["nodes"] = R"([{"mesh": 0,
      "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}])";
  EXPECT_EQ(loaded().at(5).a, (Vec3{0, 3, 0}));
}

TEST_F(Gltf, QuantisedPositionsAreScaled) {
  positions = packed<std::int16_t>({0, 0, 0, -32767, 0, 0, -32767, 0, 32767, 0, 0, 32767});
  parts["accessors"] = R"([{"bufferView": 0, "componentType": 5122, "normalized": true,
      "count": 4, "type": "VEC3"}])";
  EXPECT_EQ(loaded().at(0).c, (Vec3{-1, 0, 1}));
}

TEST_F(Gltf, SparseChangesApply) {
  extra = packed<std::uint32_t>({2}) + packed<float>({1, 9, 1});
  parts["accessors"] = R"([{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3",
      "sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5125},
                 "values": {"bufferView": 1, "byteOffset": 4}}}])";
  EXPECT_EQ(loaded().at(0).c, (Vec3{1, 9, 1}));
  extra[0] = 4;
  EXPECT_PRED2(mentions, refused(), "sparse index");
}

TEST_F(Gltf, ADracoMeshOfOver65535VerticesLoads) {
  constexpr int count = 22'000;
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(count);
  const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (int i = 0; i < count; ++i) {
    const auto y = static_cast<float>(i);
    const Triangle t{{0, y, 0}, {2, y, 0}, {0, y, 1}};
    builder.SetAttributeValuesForFace(id, draco::FaceIndex(i), &t.a, &t.b, &t.c);
  }
  draco::EncoderBuffer buffer;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
  extra.assign(buffer.data(), buffer.size());
  primitive(R"("extensions": {"KHR_draco_mesh_compression":
      {"bufferView": 1, "attributes": {"POSITION": 0}}})");
  EXPECT_DOUBLE_EQ(area_of(loaded()), count);
  extra.resize(20);
  EXPECT_PRED2(mentions, refused(), "Draco data is damaged");
}

TEST_F(Gltf, ABinaryFileLoadsAndOneCutShortIsRefused) {
  parts["buffers"] = R"([{"byteLength": 48}])";
  const std::string json = text();
  const auto size = static_cast<std::uint32_t>(json.size());
  const std::string glb = "glTF" + packed<std::uint32_t>({2, size + 76, size}) + "JSON" + json +
                          packed<std::uint32_t>({48, 0x004E4942}) + positions;
  EXPECT_DOUBLE_EQ(area_of(load("a.glb", glb)), 1);
  EXPECT_PRED2(mentions, refusal("a.glb", glb.substr(0, glb.size() - 1)), "cut short");
}

TEST_F(Gltf, ABadIndexIsRefusedRatherThanLeavingAHole) {
  extra = packed<std::uint16_t>({0, 1, 2, 0, 2, 4});
  second_accessor(R"("componentType": 5123, "count": 6, "type": "SCALAR")");
  primitive(R"("indices": 1)");
  EXPECT_PRED2(mentions, refused(), "mesh 0 (Deck): an index names a vertex that does not exist");
}

TEST_F(Gltf, DamageIsNamed) {
  EXPECT_PRED2(mentions, refusal("a.gltf", "{\n\"asset\":\n}"), "a.gltf:3: not valid JSON");
  positions.replace(4, 4, packed<float>({NAN}));
  EXPECT_PRED2(mentions, refused(), "NaN");
  positions.resize(40);
  EXPECT_PRED2(mentions, refused(), "does not fit in bufferViews[0]");
  parts["buffers"] = R"([{"uri": "elsewhere.bin"}])";
  EXPECT_PRED2(mentions, refused(), "elsewhere.bin");
  parts["nodes"] = R"([{"children": [1]}, {"children": [0]}])";
  parts["scenes"] = R"([{"nodes": [0]}])";
  EXPECT_PRED2(mentions, refused(), "cycle");
}

TEST_F(Gltf, TooManyTrianglesAreRefusedBeforeTheyAreMade) {
  positions.resize(12 * 30'000);
  parts["accessors"] =
      R"([{"bufferView": 0, "componentType": 5126, "count": 30000, "type": "VEC3"}])";
  parts["nodes"] = "[";
  for (int i = 0; i < 1000; ++i) parts["nodes"] += R"({"mesh": 0},)";
  parts["nodes"].back() = ']';
  EXPECT_PRED2(mentions, refused(), "more than 20000000 triangles");
}

// The square with its positions and indices packed, and a buffer with no data standing for the
// unpacked form.
class Meshopt : public Gltf {
 protected:
  Meshopt() {
    parts["extensionsRequired"] = R"(["EXT_meshopt_compression", "KHR_mesh_quantization"])";
    parts["buffers"] = R"([{"uri": "packed.bin"}, {"byteLength": 0}])";
    parts["accessors"] = R"([{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
        {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}])";
    primitive(R"("indices": 1)");
    pack_positions(positions);
    pack_indices(meshopt_encodeIndexBuffer);
  }

  void pack_positions(const std::string& plain) {
    std::array<unsigned char, 1000> out{};
    meshopt_encodeVertexVersion(0);
    const auto size =
        meshopt_encodeVertexBuffer(out.data(), out.size(), plain.data(), 4, plain.size() / 4);
    positions.assign(out.begin(), out.begin() + size);
  }

  void pack_indices(std::size_t (*encode)(unsigned char*, std::size_t, const unsigned*,
                                          std::size_t)) {
    std::array<unsigned char, 1000> out{};
    const std::array<unsigned, 6> indices = {0, 1, 2, 0, 2, 3};
    extra.assign(out.begin(), out.begin() + encode(out.data(), out.size(), indices.data(), 6));
  }

  Result<std::vector<Triangle>> imported() {
    scratch.write("packed.bin", positions + extra);
    const auto view = [](std::size_t offset, std::size_t size, const std::string& layout) {
      return R"("buffer": 1, "byteLength": 48, "extensions": {"EXT_meshopt_compression": {
          "buffer": 0, "byteOffset": )" +
             std::to_string(offset) + R"(, "byteLength": )" + std::to_string(size) + ", " + layout +
             "}}";
    };
    std::string json = R"({"asset": {"version": "2.0"}, "bufferViews": [{"byteStride": )" +
                       std::to_string(stride) + ", " + view(0, positions.size(), position_layout) +
                       "}, {" + view(positions.size(), extra.size(), index_layout) + "}]";
    for (const auto& [key, value] : parts) json.append(",\"" + key).append("\": " + value);
    return import_mesh(scratch.write("a.gltf", json + "}"));
  }
  std::string problem() { return imported().status().message(); }

  int stride = 12;
  std::string position_layout = R"("mode": "ATTRIBUTES", "count": 4, "byteStride": 12)";
  std::string index_layout = R"("mode": "TRIANGLES", "count": 6, "byteStride": 2)";
};

TEST_F(Meshopt, BothWaysOfPackingIndicesLoad) {
  ASSERT_EQ(problem(), "");
  EXPECT_DOUBLE_EQ(area_of(*imported()), 1);
  pack_indices(meshopt_encodeIndexSequence);
  index_layout = R"("mode": "INDICES", "count": 6, "byteStride": 2)";
  ASSERT_EQ(problem(), "");
  EXPECT_EQ(imported()->at(1).c, (Vec3{0, 0, 1}));
}

TEST_F(Meshopt, QuantisedPositionsAreScaledByTheirNode) {
  pack_positions(packed<std::uint16_t>({0, 0, 0, 0, 400, 0, 0, 0, 400, 0, 800, 0, 0, 0, 800, 0}));
  stride = 8;
  position_layout = R"("mode": "ATTRIBUTES", "count": 4, "byteStride": 8)";
  parts["accessors"].replace(parts["accessors"].find("5126"), 4, "5123");
  parts["nodes"] = R"([{"mesh": 0, "scale": [0.01, 0.01, 0.01]}])";
  ASSERT_EQ(problem(), "");
  EXPECT_DOUBLE_EQ(area_of(*imported()), 32);
}

TEST_F(Meshopt, TheExponentialFilterIsUndone) {
  constexpr std::uint32_t side = 0xFF000005;  // 5 times 2 to the -1
  pack_positions(packed<std::uint32_t>({0, 0, 0, side, 0, 0, side, 0, side, 0, 0, side}));
  position_layout += R"(, "filter": "EXPONENTIAL")";
  ASSERT_EQ(problem(), "");
  EXPECT_DOUBLE_EQ(area_of(*imported()), 6.25);
}

TEST_F(Meshopt, BadSizesAndDamageAreNamed) {
  for (const auto& [layout, said] : std::map<std::string, std::string>{
           {R"("mode": "TRIANGLES", "count": 7, "byteStride": 2)", "part of a triangle"},
           {R"("mode": "TRIANGLES", "count": 6, "byteStride": 3)", "byteStride of 3"},
           {R"("mode": "ATTRIBUTES", "count": 6, "byteStride": 0)", "byteStride of 0"},
           {R"("mode": "FOLDED", "count": 6, "byteStride": 2)", "FOLDED"},
           {R"("mode": "TRIANGLES", "count": 6, "byteStride": 2, "filter": "QUATERNION")", "QUAT"},
           {R"("mode": "TRIANGLES", "count": 3, "byteStride": 2)", "damaged"},
           {R"("mode": "TRIANGLES", "count": 3000000, "byteStride": 2)", "does not hold 3000000"},
           {R"("mode": "TRIANGLES", "count": 3000000000, "byteStride": 4)", "1 GiB"}}) {
    index_layout = layout;
    EXPECT_PRED2(mentions, problem(), said);
  }
  positions.pop_back();
  EXPECT_PRED2(mentions, problem(), "a.gltf: mesh 0 (Deck): its meshopt data is damaged");
}

}  // namespace
}  // namespace surefoot
