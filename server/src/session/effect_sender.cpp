#include "server/src/session/effect_sender.hpp"

#include <algorithm>
#include <utility>

#include "shared/src/protocol/word_codec.hpp"

namespace surefoot::detail {
namespace {

constexpr std::uint64_t max_waiting_effects = 64;
/// A client can feign lag, so a longer round trip earns it no more time.
constexpr Time longest_round_trip = 500ms;

}  // namespace

Tick EffectSender::deadline_for(const ClientLink& owner) const {
  const Time measured = owner.quality().round_trip;
  const Time round_trip =
      measured > 0s ? std::min(measured, longest_round_trip) : longest_round_trip;
  // A client's next move is up to a tick away, and it sends each move a tick early.
  return clock_.tick() + 2 + clock_.timeline().ticks_in(round_trip + config_.effect_limit);
}

Status EffectSender::send(Character& character, const Effect& effect, const Overrides& overrides,
                          When when) {
  if (character.effects().count() - character.progress().effects_run >= max_waiting_effects) {
    return Status::error(
        StatusCode::limit,
        "64 effects are waiting for this character: merge some, or let them run first");
  }
  ClientLink* const owner = clients_.find(character.owner());
  // The other half is left for the messages without which the session would end.
  if (owner != nullptr && owner->connection().control_bytes_waiting() > max_stream_bytes / 2) {
    return Status::error(
        StatusCode::limit,
        "64 KiB of messages await this character's owner: try again once it is heard from");
  }
  const Tick next = character.tick() + 1;
  const Tick deadline =
      owner == nullptr || when == When::now ? next : std::max(next, deadline_for(*owner));
  character.add_effect({effect, next, deadline, make_class(overrides), clock_.tick()});
  ++stats_.effects_sent;
  if (owner == nullptr) return {};

  message_.set_character(static_cast<std::uint32_t>(character.id()));
  message_.set_kind(static_cast<std::int32_t>(effect.kind));
  if (effect.kind == effect::retune) {
    write_class(rules_, overrides, *message_.mutable_payload());
  } else {
    assign(message_.mutable_payload(), effect.payload.bytes());
  }
  message_.set_earliest(next);
  message_.set_wait(deadline - next);
  owner->send_promptly(wire::EFFECT, message_);
  return {};
}

}  // namespace surefoot::detail
