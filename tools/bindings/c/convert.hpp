// Plain values, from C to C++ and back.
#pragma once

#include "surefoot/mesh_level.hpp"
#include "surefoot/packet.hpp"
#include "surefoot/pose.hpp"
#include "surefoot/session.hpp"
#include "tools/bindings/c/structs.hpp"

namespace surefoot::c {

/// An id's number.
template <class Id>
auto number(Id id) {
  return static_cast<std::underlying_type_t<Id>>(id);
}

template <class Range>
std::int32_t count_of(const Range& range) {
  return static_cast<std::int32_t>(range.size());
}

inline Flag flag_of(std::int32_t flag) { return Flag{static_cast<std::uint32_t>(flag)}; }

inline Vec3 from_c(sf_vec3 v) { return {v.x, v.y, v.z}; }
inline sf_vec3 to_c(Vec3 v) { return {v.x, v.y, v.z}; }
inline Capsule from_c(const sf_capsule& c) { return {from_c(c.feet), c.radius, c.height}; }
inline sf_capsule to_c(const Capsule& c) { return {to_c(c.feet), c.radius, c.height}; }
inline Spawn from_c(const sf_spot& spot) { return {from_c(spot.position), spot.yaw}; }
inline sf_spot to_c(const Spawn& spawn) { return {to_c(spawn.position), spawn.yaw}; }
inline Box from_c(const sf_box& box) { return {from_c(box.center), from_c(box.extent)}; }
inline Triangle from_c(const sf_triangle& t) { return {from_c(t.a), from_c(t.b), from_c(t.c)}; }
inline sf_triangle to_c(const Triangle& t) { return {to_c(t.a), to_c(t.b), to_c(t.c)}; }
inline sf_instant to_c(Instant instant) { return {instant.tick, instant.fraction}; }

Packet from_c(const sf_packet& packet);
sf_packet to_c(const Packet& packet);
View from_c(const sf_view& view);
sf_view to_c(const View& view);
sf_action to_c(const StepEvent& event);
sf_hit to_c(const Hit& hit);
sf_link to_c(const LinkQuality& link);
std::int32_t to_c(const Causes& causes);

sf_entity entity_of(const Entity& entity, sf_values fields);

/// A `Pose`, or a character that a hook has seen.
template <class Character>
sf_pose pose_of(const Character& from, sf_values shown) {
  return {.values = shown,
          .character = number(from.character),
          .capsule = to_c(from.capsule),
          .velocity = to_c(from.velocity),
          .yaw = from.yaw,
          .pitch = from.pitch,
          .mode = number(from.mode),
          .stance = number(from.stance)};
}

/// Throws if it is too long to be a payload.
Bytes payload_at(const void* bytes, std::int32_t size);
inline Payload payload_of(const sf_action& action) { return payload_at(action.bytes, action.size); }
sf_action action_of(std::int32_t id, const Payload& payload);

void give_volumes(const VolumeList& all, std::int32_t* volumes, std::int32_t capacity,
                  std::int32_t* count);

/// The body of a function that polls for a packet.
template <class Source>
sf_result poll_packet(Source& source, sf_packet* packet) {
  sf_packet& out = at(packet, "packet");
  Packet polled;
  if (!source.poll(polled)) return SF_NONE;
  out = to_c(polled);
  return SF_OK;
}

}  // namespace surefoot::c
