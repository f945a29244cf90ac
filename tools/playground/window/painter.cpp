#include "tools/playground/window/painter.hpp"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

#include <algorithm>

#include "tools/playground/window/place_shapes.hpp"
#include "tools/playground/window/shaders.hpp"

namespace surefoot::playground {
namespace {

constexpr float near_plane = 0.08F;
constexpr float far_plane = 400;
constexpr float half_view = 0.62F;  // the tangent of half the vertical field of view
constexpr float widest_half_view = 1.9F;
constexpr Vec3 sky = {0.72F, 0.83F, 0.93F};

/// Its equator is a band of no height, which the shader stretches into a capsule's side.
std::vector<Triangle> ball() {
  constexpr int rings = 13;
  constexpr int slices = 24;
  constexpr float step = 15;
  const auto corner = [](int ring, int slice) {
    const float pitch = step * static_cast<float>(ring) - 90 - (ring > rings / 2 ? step : 0);
    return look_direction(step * static_cast<float>(slice),
                          pitch + (ring > rings / 2 ? 0.01F : -0.01F));
  };
  std::vector<Triangle> triangles;
  for (int ring = 0; ring < rings; ++ring) {
    for (int slice = 0; slice < slices; ++slice) {
      const Vec3 a = corner(ring, slice);
      const Vec3 c = corner(ring + 1, slice + 1);
      triangles.push_back({a, corner(ring, slice + 1), c});
      triangles.push_back({a, c, corner(ring + 1, slice)});
    }
  }
  return triangles;
}

}  // namespace

Painter::Mesh Painter::upload(std::span<const Triangle> triangles) {
  Mesh mesh{.corners = static_cast<int>(3 * triangles.size())};
  GLuint buffer = 0;
  glGenVertexArrays(1, &mesh.array);
  glBindVertexArray(mesh.array);
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(triangles.size_bytes()), triangles.data(),
               GL_STATIC_DRAW);
  glEnableVertexAttribArray(0);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vec3), nullptr);
  return mesh;
}

Status Painter::open(const LevelDef& level, bool show_markers) {
  program_ = glCreateProgram();
  const auto attach = [&](GLenum kind, const char* source) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program_, shader);
  };
  attach(GL_VERTEX_SHADER, vertex_shader);
  attach(GL_FRAGMENT_SHADER, fragment_shader);
  glBindAttribLocation(program_, 0, "corner");
  glLinkProgram(program_);
  GLint linked = 0;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked == 0) {
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
    return Status::error(std::string("OpenGL refused the shaders: ") + log.data());
  }

  std::vector<Triangle> triangles = level.triangles;
  tiles_ = split_into_tiles(triangles);
  level_ = upload(triangles);
  LevelDef cube;
  add_box(cube, {{}, {1, 1, 1}});
  box_ = upload(cube.triangles);
  ball_ = upload(ball());
  platforms_.clear();
  for (const Platform& platform : level.platforms) {
    platforms_.push_back(platform.triangles.empty() ? Mesh{} : upload(platform.triangles));
  }
  places_.clear();
  for (const PlaceShape& shape : place_shapes(level, show_markers)) {
    places_.emplace_back(upload(shape.triangles), shape.colour);
  }
  if (glGetError() == GL_OUT_OF_MEMORY) return Status::error("the level is too large to draw here");
  return {};
}

int Painter::uniform(const char* name) const { return glGetUniformLocation(program_, name); }

void Painter::begin(const Camera& camera, int width, int height) {
  const float aspect =
      static_cast<float>(std::max(width, 1)) / static_cast<float>(std::max(height, 1));
  const float half_width = std::min(half_view * aspect, widest_half_view);
  const float half_height = half_width / aspect;
  eye_ = camera.eye();
  forward_ = look_direction(camera.yaw, camera.pitch);
  const Vec3 right = look_direction(camera.yaw - 90);
  const Vec3 up = cross(right, forward_);
  sides_ = {normalized(forward_ * half_width + right), normalized(forward_ * half_width - right),
            normalized(forward_ * half_height + up), normalized(forward_ * half_height - up)};

  glViewport(0, 0, width, height);
  glDepthMask(GL_TRUE);
  glClearColor(sky.x, sky.y, sky.z, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glUseProgram(program_);
  view_ = {right / half_width, up / half_height, forward_};
  glUniformMatrix3fv(uniform("view"), 1, GL_TRUE, &view_[0].x);
  glUniform2f(uniform("planes"), near_plane, far_plane);
  glUniform3f(uniform("sky"), sky.x, sky.y, sky.z);
}

void Painter::prepare(const Mesh& mesh, Surface surface, const Shape& shape, Colour colour) const {
  const bool solid = colour.opacity == 1;
  glDepthMask(solid ? GL_TRUE : GL_FALSE);
  (solid ? glDisable : glEnable)(GL_BLEND);
  (mesh.array == ball_.array ? glEnable : glDisable)(GL_CULL_FACE);
  glBindVertexArray(mesh.array);
  const Vec3 origin = shape.origin - eye_;
  glUniform3f(uniform("origin"), origin.x, origin.y, origin.z);
  glUniformMatrix3fv(uniform("axes"), 1, GL_FALSE, &shape.axes[0].x);
  glUniform1f(uniform("stretch"), shape.stretch);
  glUniform1i(uniform("surface"), static_cast<int>(surface));
  glUniform4f(uniform("paint"), colour.red, colour.green, colour.blue, colour.opacity);
}

bool Painter::in_sight(const Tile& tile) const {
  const Vec3 to_tile = tile.center - eye_;
  return length(to_tile) - tile.radius < far_plane &&
         std::ranges::all_of(sides_, [&](Vec3 side) { return dot(to_tile, side) > -tile.radius; });
}

void Painter::level(float max_slope) {
  prepare(level_, Surface::level, {}, {});
  // With some slack, or a slope of exactly the limit would be speckled with both colours.
  glUniform1f(uniform("steepest_floor"), cos_degrees(max_slope + 0.2F));
  for (const Tile& tile : tiles_) {
    if (!in_sight(tile)) continue;
    glDrawArrays(GL_TRIANGLES, static_cast<int>(3 * tile.first), static_cast<int>(3 * tile.count));
  }
}

void Painter::platform_mesh(std::size_t index, const Placement& at, Colour colour) {
  const std::array axes = {turned({1, 0, 0}, at.yaw), Vec3{0, 1, 0}, turned({0, 0, 1}, at.yaw)};
  prepare(platforms_[index], Surface::box, {at.origin, axes}, colour);
  glDrawArrays(GL_TRIANGLES, 0, platforms_[index].corners);
}

void Painter::places() {
  // Drawn a little nearer, or they would flicker against the faces that they lie on.
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(-1, -1);
  for (const auto& [mesh, colour] : places_) {
    prepare(mesh, Surface::box, {}, colour);
    glDrawArrays(GL_TRIANGLES, 0, mesh.corners);
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
}

void Painter::box(const Box& box, float yaw, Colour colour) {
  const std::array axes = {turned({box.size.x, 0, 0}, yaw), Vec3{0, box.size.y, 0},
                           turned({0, 0, box.size.z}, yaw)};
  prepare(box_, Surface::box, {box.center, axes}, colour);
  glDrawArrays(GL_TRIANGLES, 0, box_.corners);
}

void Painter::capsule(const Capsule& capsule, Colour colour) {
  const float r = capsule.radius;
  const std::array axes = {Vec3{r, 0, 0}, Vec3{0, r, 0}, Vec3{0, 0, r}};
  prepare(ball_, Surface::capsule, {capsule.feet + Vec3{0, r, 0}, axes, capsule.height - 2 * r},
          colour);
  glDrawArrays(GL_TRIANGLES, 0, ball_.corners);
}

void Painter::glow(Vec3 center, float radius, Colour colour) {
  const std::array axes = {Vec3{radius, 0, 0}, Vec3{0, radius, 0}, Vec3{0, 0, radius}};
  prepare(ball_, Surface::glow, {center, axes}, colour);
  glDrawArrays(GL_TRIANGLES, 0, ball_.corners);
}

void Painter::streak(Vec3 start, Vec3 along, float radius, Colour colour) {
  const Vec3 way = normalized(along);
  const Vec3 side = normalized(cross(way, std::abs(way.y) < 0.9F ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));
  prepare(box_, Surface::tint,
          {start + along / 2, {side * radius, cross(way, side) * radius, along}}, colour);
  glDrawArrays(GL_TRIANGLES, 0, box_.corners);
}

std::optional<Vec3> Painter::project(Vec3 point) const {
  const Vec3 to = point - eye_;
  const Vec3 seen = {dot(view_[0], to), dot(view_[1], to), dot(view_[2], to)};
  if (std::max({std::abs(seen.x), std::abs(seen.y), near_plane}) >= seen.z) return std::nullopt;
  return Vec3{(1 + seen.x / seen.z) / 2, (1 - seen.y / seen.z) / 2, seen.z};
}

void Painter::shadow(Vec3 center, Vec3 normal, float radius) {
  const Vec3 across = normalized(cross(normal, {0, 0, 1})) * radius;
  prepare(ball_, Surface::shadow,
          {center + normal * 0.02F, {across, normal * 0.001F, cross(across, normal)}},
          {.opacity = 0.5F});
  glDrawArrays(GL_TRIANGLES, 0, ball_.corners);
}

void Painter::tint(Colour colour) {
  constexpr float side = 6 * near_plane;  // clear of the near plane's corners
  prepare(box_, Surface::tint, {eye_, {Vec3{side, 0, 0}, Vec3{0, side, 0}, Vec3{0, 0, side}}},
          colour);
  glDisable(GL_DEPTH_TEST);
  glDrawArrays(GL_TRIANGLES, 0, box_.corners);
  glEnable(GL_DEPTH_TEST);
}

}  // namespace surefoot::playground
