#include "shared/src/recording/answer_parts.hpp"

#include <algorithm>
#include <cmath>

#include "shared/src/core/field_values.hpp"
#include "shared/src/movement/mover.hpp"

namespace surefoot::detail {
namespace {

/// The answers up to the last that names somebody. A move that is run again is told of nobody
/// after those.
struct NeededAnswers {
  explicit NeededAnswers(const Answers& answers) {
    for (std::size_t i = 0; i < answers.size(); ++i) {
      seen += answers[i].size();
      if (!answers[i].empty()) count = i + 1;
    }
  }
  bool too_many() const { return count + seen > max_recorded_answers; }

  std::size_t count = 0;
  std::size_t seen = 0;
};

void write_seen(ByteWriter& out, const Seen& seen, std::size_t state_words) {
  out.number(static_cast<std::uint32_t>(seen.character));
  out.bytes(&seen.capsule, sizeof seen.capsule);
  out.bytes(&seen.velocity, sizeof seen.velocity);
  out.bytes(&seen.yaw, sizeof seen.yaw);
  out.bytes(&seen.pitch, sizeof seen.pitch);
  out.number(static_cast<std::uint32_t>(seen.mode));
  out.number(static_cast<std::uint32_t>(seen.stance));
  State zeros;
  out.delta(Words::of(seen.shown).data(), std::span(Words::of(zeros)).first(state_words));
}

Seen read_seen(ByteReader& in, const RecordedRules& rules) {
  Seen seen{CharacterId{in.id()},        in.value<Capsule>(), in.value<Vec3>(),
            in.value<float>(),           in.value<float>(),   rules.mode(in.id()),
            static_cast<Stance>(in.id())};
  rules.read_delta(in, seen.shown);
  return seen;
}

bool could_be_seen(const Rules& rules, const Seen& seen) {
  const auto holds_number = [&](const FieldInfo& info) {
    return !info.shown || is_finite(info, &Words::of(seen.shown)[info.slot]);
  };
  return within(seen.capsule.feet, 2 * world_range) && within(seen.velocity, speed_range) &&
         std::isfinite(seen.capsule.radius + seen.capsule.height + seen.yaw + seen.pitch) &&
         !rules.name(seen.mode).empty() &&
         static_cast<std::uint32_t>(seen.stance) <= static_cast<std::uint32_t>(Stance::prone) &&
         std::ranges::all_of(rules.fields(Scope::state), holds_number);
}

}  // namespace

std::size_t room_for_answers(const Answers& answers, std::size_t state_words) {
  constexpr std::size_t number = ByteWriter::max_number_size;
  const NeededAnswers needed(answers);
  if (needed.too_many()) return 2 * number;
  return (2 + needed.count) * number +
         needed.seen * (3 * number + 10 * sizeof(float) + ByteWriter::delta_room(state_words));
}

void write_answers(ByteWriter& out, const Answers& answers, std::size_t state_words) {
  const NeededAnswers needed(answers);
  if (needed.count == 0) return;
  out.part(PartTag::answers, [&] {
    for (std::size_t i = 0; i < needed.count && !needed.too_many(); ++i) {
      out.number(answers[i].size());
      for (const Seen& seen : answers[i]) write_seen(out, seen, state_words);
    }
  });
}

Name read_answers(ByteReader& in, const RecordedRules& rules, Answers& answers) {
  answers.clear();
  if (in.at_end()) return "a move's hooks asked more about other characters than can be recorded";
  Name problem;
  std::vector<Seen> answer;
  for (std::size_t room = max_recorded_answers; room > 0 && !in.at_end();) {
    const auto count = static_cast<std::size_t>(in.number(room - 1));
    room -= 1 + count;
    answer.clear();
    while (answer.size() < count && in.ok()) {
      answer.push_back(read_seen(in, rules));
      if (!could_be_seen(rules.rules(), answer.back()))
        problem = "these rules refuse a character that a hook was told of";
    }
    answers.add(answer);
  }
  return problem;
}

}  // namespace surefoot::detail
