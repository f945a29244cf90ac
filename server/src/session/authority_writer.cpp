#include "server/src/session/authority_writer.hpp"

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

void AuthorityWriter::write(const Character& character, const WorldHistory& history,
                            std::string& bytes) {
  authority_.Clear();
  authority_.set_tick(character.tick());
  assign(authority_.mutable_state(), packed(history.rules(), character.state()));
  authority_.set_requests_run(character.requests_run());
  authority_.set_filled_in_a_row(character.filled_in_a_row());
  authority_.set_serial(history.serial_at(character.tick()));
  character.agreement().write(character.tick(), scratch_, authority_);
  (void)authority_.SerializeToString(&bytes);  // fails only past 2 GiB
}

}  // namespace surefoot::detail
