#include <regex>

#include "shared/src/files/text.hpp"
#include "shared/src/import/polygon.hpp"
#include "tests/import/meshes.hpp"

namespace surefoot {
namespace {

using Obj = MeshTest;

const std::string floor_obj = "v 0 0 0\nv 15 0 0\nv 15 0 0.1\nv 0 0 0.1\nf 1 2 3 4\n";

std::uint64_t hash_of(std::vector<Triangle> triangles) {
  return make_level({.triangles = std::move(triangles), .spawns = {{}}})->hash;
}

TEST_F(Obj, HoweverItWasSavedTheHashIsTheSame) {
  using Form = detail::TextEncoding::Form;
  const auto clean = hash_of(load("a.obj", floor_obj));
  const auto with = [](const char* from, const char* to) {
    return std::regex_replace(floor_obj, std::regex(from), to);
  };
  for (const std::string& text :
       {with("\n", "\r\n"), with("\n", "\r"), with("\n", " # note\n\n  "), with(" ", "\t"),
        with("15", "+1.5e1"), with("v 0 ", "v -0.0 "), with("2 3", "2 \\\r\n3"),
        with("1 2 3 4\n", "-4/1 -3// -2//9 -1/2/3"), "\xEF\xBB\xBF" + floor_obj,
        "mtllib gone.mtl\nusemtl\ng\nl 1 9\n" + floor_obj,
        detail::encode_text(floor_obj, {Form::utf16_little, true})}) {
    EXPECT_EQ(hash_of(load("地図 1.OBJ", text)), clean) << text;
  }
  EXPECT_NE(hash_of(load("a.obj", with("v 0 0 0.1", "v 0 0.001 0.1"))), clean);
}

TEST_F(Obj, EachCoordinateIsTheNearestFloat) {
  std::mt19937 random(3);
  std::string text;
  std::vector<float> expected;
  for (int i = 0; i < 2000; ++i) {
    const std::string number = std::to_string(static_cast<double>(random()) / 1e7);
    text.append("f ").append(std::to_string(i + 1)).append(" 1 2\nv ").append(number + " 0 0\n");
    expected.push_back(std::stof(number));
  }
  std::vector<float> read;
  for (const Triangle& triangle : load("a.obj", text)) read.push_back(triangle.a.x);
  EXPECT_EQ(read, expected);
}

TEST_F(Obj, FaultsGetTheirLine) {
  for (const auto& [line, said] :
       std::vector<std::pair<std::string, std::string>>{{"v 1 nan 0", "\"nan\""},
                                                        {"v 1 1e39 0", "\"1e39\""},
                                                        {"v 1,5 0 0", "with a point"},
                                                        {"v 1 2", "three numbers"},
                                                        {"f 1 2 5", "vertex 5, but there are 4"},
                                                        {"f 1 2 0", "\"0\""},
                                                        {"f 1 2 -5", "\"-5\""},
                                                        {"f 1 2", "three corners"}}) {
    const std::string message = refusal("bad.obj", floor_obj + line + "\n");
    EXPECT_PRED2(mentions, message, "bad.obj:6: ");
    EXPECT_PRED2(mentions, message, said);
  }
}

TEST_F(Obj, FilesThatAreNoMeshSayWhatTheyAre) {
  EXPECT_PRED2(mentions, refusal("a.obj", ""), "empty");
  EXPECT_PRED2(mentions, refusal("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n"), "no triangles");
  EXPECT_PRED2(mentions, refusal("a.glb", "version https://git-lfs.github.com/spec/v1\n"), "LFS");
  EXPECT_PRED2(mentions, refusal("a.fbx", "Kaydara"), ".obj, .gltf or .glb");
}

TEST_F(Obj, OptionsTurnThenScaleThenMove) {
  const auto triangles = load("a.obj", "v 100 200 300\nv 0 0 0\nv 1 0 0\nf 1 2 3",
                              {UpAxis::z, 0.01, {-1, 1, 1}, {0, 10, 0}});
  EXPECT_EQ(triangles.at(0).a, (Vec3{-1, 13, -2}));
}

TEST_F(Obj, ADoorwayInOneFaceStaysOpen) {
  const auto wall = load("a.obj",
                         "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 3 2 0\nv 3 0 0\nv 5 0 0\nv 5 3 0\nv 0 3 0\n"
                         "f 1 2 3 4 5 6 7 8\n");
  EXPECT_EQ(wall.size(), 6U);
  EXPECT_DOUBLE_EQ(area_of(wall), 13);
}

// Skylines with windows, on a grid so that many corners lie in line. Triangles that overlapped or
// covered a window would add area.
TEST(Polygon, RandomWallsWithWindowsKeepTheirArea) {
  std::mt19937 random(7);
  for (int round = 0; round < 3000; ++round) {
    std::vector<Vec3> corners;
    std::vector<Vec3> roof;
    double area = 0;
    for (unsigned bay = 0, bays = 1 + random() % 6; bay < bays; ++bay) {
      const auto x = static_cast<float>(3 * bay);
      const auto height = static_cast<float>(3 + random() % 3);
      corners.push_back({x, 0, 0});
      if (random() % 2 == 0) {
        corners.insert(
            corners.end(),
            {{x + 1, 1, 0}, {x + 1, 2, 0}, {x + 2, 2, 0}, {x + 2, 1, 0}, {x + 1, 1, 0}, {x, 0, 0}});
        area -= 1;
      }
      if (bay + 1 == bays) corners.push_back({x + 3, 0, 0});
      roof.insert(roof.begin(), {{x + 3, height, 0}, {x, height, 0}});
      area += 3 * height;
    }
    corners.insert(corners.end(), roof.begin(), roof.end());
    std::rotate(corners.begin(), corners.begin() + random() % corners.size(), corners.end());
    if (random() % 2 == 0) std::reverse(corners.begin(), corners.end());
    for (Vec3& at : corners) at = round % 2 == 0 ? at : Vec3{at.y, 7, at.x};

    std::vector<Triangle> triangles;
    detail::triangulate(corners, triangles);
    ASSERT_EQ(triangles.size(), corners.size() - 2);
    ASSERT_DOUBLE_EQ(area_of(triangles), area) << "round " << round;
  }
}

}  // namespace
}  // namespace surefoot
