// Importing a mesh that a test spells out.
#pragma once

#include <gtest/gtest.h>

#include "surefoot/import.hpp"
#include "tests/files/scratch.hpp"

namespace surefoot {

inline double area_of(const std::vector<Triangle>& triangles) {
  double area = 0;
  for (const auto& [a, b, c] : triangles) area += length(cross(b - a, c - a)) / 2.0;
  return area;
}

class MeshTest : public testing::Test {
 protected:
  std::vector<Triangle> load(const std::string& name, const std::string& bytes,
                             const MeshOptions& options = {}) {
    const auto triangles = import_mesh(scratch.write(name, bytes), options);
    EXPECT_EQ(triangles.status().message(), "");
    return *triangles;
  }

  std::string refusal(const std::string& name, const std::string& bytes) {
    return import_mesh(scratch.write(name, bytes)).status().message();
  }

  Scratch scratch;
};

}  // namespace surefoot
