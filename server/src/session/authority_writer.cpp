#include "server/src/session/authority_writer.hpp"

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

AuthorityWriter::AuthorityWriter() {
  for (std::string* buffer :
       {authority_.mutable_state(), authority_.mutable_events(), authority_.mutable_filler()})
    buffer->reserve(max_unreliable_size);
}

void AuthorityWriter::write(const Character& character, const WorldHistory& history,
                            std::string& bytes) {
  authority_.Clear();
  authority_.set_tick(character.tick());
  assign(authority_.mutable_state(), packed(history.rules(), character.state()));
  authority_.set_requests_run(character.progress().requests_run);
  authority_.set_effects_run(character.progress().effects_run);
  authority_.set_event_digest(character.progress().event_digest);
  authority_.set_filled_in_a_row(character.filled_in_a_row());
  if (character.filled_in_a_row() > 0)
    assign(authority_.mutable_filler(), packed(history.rules(), character.last_input()));
  const Capsule used = character.capsule(history);
  const Capsule usual = capsule_of(character.state(), *character.world(history).tuning);
  if (used.radius != usual.radius || used.height != usual.height) {
    authority_.set_radius(used.radius);
    authority_.set_height(used.height);
  }
  authority_.set_serial(history.serial_at(character.tick()));
  authority_.set_body_serial(history.bodies().serial_at(character.tick()));
  if (const Entities* const entities = character.entities()) {
    pack(history.rules(), *entities, *authority_.mutable_entities());
    authority_.set_entities_spawned(entities->spawned());
  }
  const Gaze& gaze = character.progress().gaze;
  authority_.set_gaze_drawn(gaze.drawn);
  authority_.set_gaze_snapshot(gaze.snapshot);
  authority_.set_gaze_held(gaze.held);
  character.agreement().write(character.tick(), authority_);
  (void)authority_.SerializeToString(&bytes);  // fails only past 2 GiB
}

// Without entities or a gaze, the longest just fits in a snapshot.
bool AuthorityWriter::needs_parts() const {
  constexpr int longest_in_snapshot = 600;
  return (authority_.entities_spawned() > 0 || authority_.gaze_held() != 0) &&
         authority_.GetCachedSize() > longest_in_snapshot;
}

void AuthorityWriter::send_in_parts(const Character& character, const WorldHistory& history,
                                    Tick tick, Connection& connection) {
  write(character, history, whole_);
  part_.set_tick(tick);
  part_.set_character(static_cast<std::uint32_t>(character.id()));
  part_.set_size(static_cast<std::uint32_t>(whole_.size()));
  for (std::uint32_t index = 0; index * authority_part_size < whole_.size(); ++index) {
    part_.set_index(index);
    part_.mutable_data()->assign(whole_, index * authority_part_size, authority_part_size);
    connection.send(wire::AUTHORITY_PART, part_);
  }
}

}  // namespace surefoot::detail
