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
  character.agreement().write(character.tick(), authority_);
  (void)authority_.SerializeToString(&bytes);  // fails only past 2 GiB
}

}  // namespace surefoot::detail
