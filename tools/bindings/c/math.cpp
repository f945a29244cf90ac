#include "tools/bindings/c/convert.hpp"

using namespace surefoot;
using namespace surefoot::c;

sf_time sf_now() { return Time(std::chrono::steady_clock::now().time_since_epoch()).count(); }

float sf_sin_degrees(float degrees) { return sin_degrees(degrees); }
float sf_cos_degrees(float degrees) { return cos_degrees(degrees); }
float sf_dot(sf_vec3 a, sf_vec3 b) { return dot(from_c(a), from_c(b)); }
sf_vec3 sf_cross(sf_vec3 a, sf_vec3 b) { return to_c(cross(from_c(a), from_c(b))); }
float sf_length(sf_vec3 a) { return length(from_c(a)); }
sf_vec3 sf_normalized(sf_vec3 a) { return to_c(normalized(from_c(a))); }
sf_vec3 sf_turned(sf_vec3 a, float yaw) { return to_c(turned(from_c(a), yaw)); }
sf_vec3 sf_nearest_point(sf_capsule capsule, sf_vec3 point) {
  return to_c(nearest_point(from_c(capsule), from_c(point)));
}
sf_vec3 sf_look_direction(float yaw, float pitch) { return to_c(look_direction(yaw, pitch)); }
