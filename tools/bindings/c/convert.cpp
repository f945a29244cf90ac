#include "tools/bindings/c/convert.hpp"

namespace surefoot::c {

static_assert(sizeof(View) <= sizeof(sf_view) && std::is_trivially_copyable_v<View>);

Packet from_c(const sf_packet& packet) {
  return {PeerId{packet.peer}, enum_of(packet.kind, PacketKind::close, "a kind of packet"),
          bytes_at(packet.bytes, packet.size, "the packet's bytes")};
}

sf_packet to_c(const Packet& packet) {
  return {number(packet.peer), packet.bytes.data(), count_of(packet.bytes), number(packet.kind)};
}

View from_c(const sf_view& view) {
  View result;
  std::memcpy(static_cast<void*>(&result), &view, sizeof result);
  return result;
}

sf_view to_c(const View& view) {
  sf_view result{};
  std::memcpy(&result, &view, sizeof view);
  return result;
}

sf_action to_c(const StepEvent& event) { return action_of(number(event.id), event.payload); }

sf_hit to_c(const Hit& hit) {
  return {hit.fraction,          to_c(hit.point),  to_c(hit.normal),
          to_c(hit.face_normal), number(hit.body), number(hit.surface)};
}

sf_link to_c(const LinkQuality& link) {
  return {link.round_trip.count(), link.jitter.count(), link.lead.count(), link.loss,
          link.interrupted};
}

std::int32_t to_c(const Causes& causes) {
  return (causes.edit ? SF_CAUSE_EDIT : 0) | (causes.filled ? SF_CAUSE_FILLED : 0) |
         (causes.late_request ? SF_CAUSE_LATE_REQUEST : 0) |
         (causes.late_change ? SF_CAUSE_LATE_CHANGE : 0) | (causes.effect ? SF_CAUSE_EFFECT : 0);
}

sf_entity entity_of(const Entity& entity, sf_values fields) {
  return {.id = number(entity.id),
          .values = fields,
          .kind = number(entity.kind),
          .maker = number(entity.maker),
          .position = to_c(entity.position),
          .velocity = to_c(entity.velocity),
          .age = entity.age};
}

Bytes payload_at(const void* bytes, std::int32_t size) {
  require(size <= SF_MAX_PAYLOAD, "a payload has at most 32 bytes");
  return bytes_at(bytes, size, "the payload");
}

sf_action action_of(std::int32_t id, const Payload& payload) {
  const Bytes bytes = payload.bytes();
  sf_action action{id, count_of(bytes), {}};
  std::memcpy(action.bytes, bytes.data(), bytes.size());
  return action;
}

void give_volumes(const VolumeList& all, std::int32_t* volumes, std::int32_t capacity,
                  std::int32_t* count) {
  give_array(volumes, sizeof *volumes, capacity, count, all.count,
             [&](std::size_t i) { return number(all.ids[i]); });
}

}  // namespace surefoot::c
