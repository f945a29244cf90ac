#include "shared/src/recording/body_parts.hpp"

#include <algorithm>

#include "shared/src/collision/body_table.hpp"

namespace surefoot::detail {
namespace {

// Five numbers and seven floats. That is also room enough for the record's own start and end.
constexpr std::size_t room_for_a_body = 5 * ByteWriter::max_number_size + 7 * sizeof(float);

}  // namespace

std::size_t BodyWriter::find_differences(std::uint32_t source, const Bodies* bodies) {
  const auto now = bodies != nullptr ? bodies->all() : std::span<const AddedBody>();
  if (now.empty() && !sources_.contains(source)) return 0;
  Written& written = sources_[source];
  const std::uint64_t revision = bodies != nullptr ? BodyTable::of(*bodies).revision() : 0;
  if (written.table == bodies && written.revision == revision &&
      written.bodies.size() == now.size()) {
    return 0;
  }
  written.table = bodies;
  written.revision = revision;

  changed_.clear();
  for (const AddedBody& body : now) {
    const auto [entry, is_new] = written.bodies.try_emplace(body.id, body);
    if (is_new || entry->second != body) changed_.push_back(entry->second = body);
  }
  forgotten_.clear();
  if (written.bodies.size() > now.size()) {
    for (const auto& [id, body] : written.bodies) {
      if (bodies == nullptr || bodies->find(id) == nullptr) forgotten_.push_back(id);
    }
    // So that the same match gives the same file with any standard library.
    std::sort(forgotten_.begin(), forgotten_.end());
    for (const BodyId id : forgotten_) written.bodies.erase(id);
  }
  const std::size_t count = changed_.size() + forgotten_.size();
  return count == 0 ? 0 : (count + 1) * room_for_a_body;
}

void BodyWriter::write(ByteWriter& out, std::uint32_t source) const {
  out.byte(lead::parts_only);
  out.part(PartTag::bodies, [&] {
    out.number(source);
    out.number(forgotten_.size());
    for (const BodyId id : forgotten_) out.number(static_cast<std::uint32_t>(id));
    for (const AddedBody& body : changed_) {
      out.number(static_cast<std::uint32_t>(body.id));
      out.bytes(&body.def.center, sizeof(Vec3));
      out.bytes(&body.def.size, sizeof(Vec3));
      out.bytes(&body.def.yaw, sizeof(float));
      out.number(static_cast<std::uint32_t>(body.def.surface));
      out.number(body.def.tag);
      out.number(static_cast<std::uint64_t>(body.from));
      out.number(static_cast<std::uint64_t>(body.until));
    }
  });
  out.number(static_cast<std::uint32_t>(PartTag::end));
}

void BodyReader::read(ByteReader& in) {
  BodyTable& table = BodyTable::edit(sources_[in.id()]);
  for (std::size_t left = in.number(max_held_bodies); left > 0 && in.ok(); --left) {
    table.erase(static_cast<BodyId>(in.id()));
  }
  while (!in.at_end()) {
    const AddedBody body{static_cast<BodyId>(in.id()),
                         {in.value<Vec3>(), in.value<Vec3>(), in.value<float>(),
                          static_cast<SurfaceId>(in.id()), in.id()},
                         static_cast<Tick>(in.number()),
                         static_cast<Tick>(in.number())};
    if (!in.ok() || !table.put(body)) in.fail();
  }
}

const Bodies* BodyReader::of(std::uint32_t source) const {
  const auto found = sources_.find(source);
  return found != sources_.end() ? &found->second : nullptr;
}

}  // namespace surefoot::detail
