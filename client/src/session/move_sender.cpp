#include "client/src/session/move_sender.hpp"

#include <algorithm>

#include "shared/src/protocol/request_codec.hpp"

namespace surefoot::detail {
namespace {

/// Of a datagram: the moves get this much, and copies of requests most of the rest.
constexpr std::size_t move_budget = 800;
constexpr std::size_t packet_budget = max_unreliable_size - 150;

}  // namespace

MoveSender::MoveSender(const Rules& rules, ServerLink& link, MoveClock& clock,
                       const RemoteView& remote)
    : rules_(rules), link_(link), clock_(clock), remote_(remote) {
  moves_.mutable_packed()->reserve(max_unreliable_size);
}

Time MoveSender::keep_alive_at(Time now, bool has_character) const {
  const Timeline& timeline = link_.timeline();
  if (last_sent_ == Time::min()) return now;
  if (!clock_.set()) return last_sent_ + timeline.period();
  // With a character, late enough that a packet of new moves normally comes first.
  if (has_character) return last_sent_ + timeline.period() * 3 / 2;
  return last_sent_ + std::min<Time>(timeline.time_of(timeline.snapshot_ticks()), 100ms);
}

// Every move that the server has not reported and could still use, as far as they fit.
void MoveSender::pack_moves(Time now, const LocalPlayer* player) {
  const Timeline& timeline = link_.timeline();
  MoveHeader header{.number = wrap(packet_number_, move_number_bits),
                    .snapshots = remote_.snapshots().held()};
  if (player != nullptr) {
    const Prediction& prediction = player->prediction();
    header.newest = prediction.newest();
    header.checksum = checksum(rules_, prediction.state());
    const Tick unusable = timeline.ticks_in(clock_.read(now)) - timeline.wait_ticks -
                          timeline.ticks_in(clock_.lead()) - 2;
    const Tick before = std::max({unusable, player->receipt().moves, prediction.confirmed()});
    while (header.newest - header.count > before && header.count < max_packet_moves &&
           prediction.saved(header.newest - header.count).filled_in_a_row == 0) {
      ++header.count;
    }
  }
  for (;; header.count -= (header.count + 3) / 4) {
    packed_.clear();
    MoveWriter writer(packed_, header, used_words(rules_, Scope::input));
    for (Tick age = 0; age < header.count; ++age)
      writer.write(player->prediction().saved(header.newest - age).sent);
    if (packed_.bytes().size() <= move_budget) break;
  }
  assign(moves_.mutable_packed(), packed_.bytes());
}

void MoveSender::add_requests(const LocalPlayer& player) {
  const std::uint64_t made = player.prediction().requests_made();
  const std::uint64_t oldest_kept = made - std::min<std::uint64_t>(made, max_open_requests);
  for (std::uint64_t next = std::max(player.receipt().requests, oldest_kept) + 1;
       next <= made && moves_.ByteSizeLong() < packet_budget; ++next) {
    write_request(player.id(), player.prediction().requests()[next], request_);
    (void)request_.SerializeToString(moves_.add_requests());  // fails only past 2 GiB
  }
}

void MoveSender::send(Time now, const LocalPlayer* player) {
  if (player != nullptr && !player->prediction().started()) player = nullptr;
  moves_.Clear();
  clock_.sent(++packet_number_, now);
  last_sent_ = now;
  pack_moves(now, player);
  link_.connection().write_acks(moves_);
  if (player != nullptr) {
    moves_.set_character(static_cast<std::uint32_t>(player->id()));
    if (!player->receipt().started) moves_.set_first_tick(player->prediction().first_tick());
    if (const auto last_tick = player->last_tick()) {
      moves_.set_last_tick(*last_tick);
      moves_.set_requests_made(player->prediction().requests_made());
    }
    add_requests(*player);
  }
  link_.connection().send(wire::MOVES, moves_);
}

}  // namespace surefoot::detail
