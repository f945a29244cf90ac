// What a move's hooks were told of other characters. A recording has no snapshots to ask again.
#pragma once

#include "shared/src/movement/others.hpp"
#include "shared/src/recording/byte_writer.hpp"
#include "shared/src/recording/recorded_rules.hpp"

namespace surefoot::detail {

/// The most that `write_answers` writes.
std::size_t room_for_answers(const Answers& answers, std::size_t state_words);
/// Writes a part, unless every answer was nobody.
void write_answers(ByteWriter& out, const Answers& answers, std::size_t state_words);
/// Reads the bytes of such a part into `answers`. Returns why the move cannot be run again with
/// them, or nothing.
Name read_answers(ByteReader& in, const RecordedRules& rules, Answers& answers);

}  // namespace surefoot::detail
