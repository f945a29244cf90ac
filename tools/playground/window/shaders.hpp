// One pair of shaders for everything. Positions are relative to the eye, which keeps them precise
// far from the origin.
#pragma once

namespace surefoot::playground {

inline constexpr const char* vertex_shader = R"(#version 150
uniform mat3 view, axes;
uniform vec3 origin;
uniform vec2 planes;
uniform float stretch;
in vec3 corner;
out vec3 from_eye, local;

void main() {
  local = corner * vec3(length(axes[0]), length(axes[1]), length(axes[2]));
  from_eye = origin + axes * corner + vec3(0, corner.y > 0 ? stretch : 0, 0);
  vec3 seen = view * from_eye;
  float depth = (seen.z * (planes.y + planes.x) - 2 * planes.y * planes.x) / (planes.y - planes.x);
  gl_Position = vec4(seen.xy, depth, seen.z);
}
)";

// `surface` is a Painter::Surface. Flat faces get their normal from the screen's derivatives, so
// the level needs no more memory than its corners.
inline constexpr const char* fragment_shader = R"(#version 150
uniform mat3 axes;
uniform int surface;
uniform vec4 paint;
uniform vec3 sky;
uniform vec2 planes;
uniform float steepest_floor;
in vec3 from_eye, local;
out vec4 pixel;

// Lines a metre apart, which fade before they can shimmer.
float grid(vec3 normal) {
  vec3 width = max(fwidth(local), 1e-5);
  vec3 line = 1 - min(abs(fract(local - 0.5) - 0.5) / (width + 0.006), 1);
  line *= (1 - smoothstep(0.05, 0.4, width)) * step(abs(normal), vec3(0.9));
  return max(line.x, max(line.y, line.z));
}

void main() {
  vec3 normal = normalize(cross(normalize(dFdx(from_eye)), normalize(dFdy(from_eye))));
  float lines = grid(normalize(cross(dFdx(local), dFdy(local))));
  vec4 colour = paint;
  if (surface == 0) {
    vec3 ground = mix(vec3(0.56, 0.66, 0.56), vec3(0.80, 0.76, 0.56), 0.5 - 0.5 * cos(local.y));
    colour.rgb = normal.y >= steepest_floor ? ground : vec3(0.72, 0.73, 0.80);
  } else if (surface == 2) {
    normal = normalize(local);
    lines = 0;
    float rim = 1 - abs(dot(normal, normalize(from_eye)));
    if (paint.a < 1) colour.a = mix(paint.a, 1, rim * rim);
  } else if (surface == 3) {
    colour.a *= 1 - smoothstep(0.3, 1, length(local.xz) / length(axes[0]));
  }
  float light = 0.62 + 0.12 * normal.y + 0.34 * dot(normal, vec3(0.5, 0.7, 0.5));
  if (surface == 2) light = paint.a < 1 ? 1 : light + 0.08;
  colour.rgb *= max(light, 0.3) * (1 - 0.22 * lines);
  if (surface == 5) {
    float facing = abs(dot(normalize(local), normalize(from_eye)));
    colour = vec4(mix(paint.rgb, vec3(1, 1, 0.8), pow(facing, 6)), paint.a * min(1.5 * facing, 1));
  }
  float distance = length(from_eye);
  float haze = max(1 - exp(-distance / 220), smoothstep(0.7, 1, distance / planes.y));
  pixel = surface == 4 ? paint : vec4(mix(colour.rgb, sky, haze), colour.a);
}
)";

}  // namespace surefoot::playground
