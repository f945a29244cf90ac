#include "client/src/session/move_sender.hpp"

#include <algorithm>
#include <utility>

#include "shared/src/protocol/request_codec.hpp"

namespace surefoot::detail {
namespace {

/// Of a datagram: the moves get this much, and copies of requests most of the rest.
constexpr std::size_t move_budget = 800;
constexpr std::size_t packet_budget = max_unreliable_size - 150;
/// A packet that can wait leaves room in the limits for this many that cannot.
constexpr std::size_t spare_packets = 8;

}  // namespace

MoveSender::MoveSender(const Rules& rules, int send_rate, ServerLink& link, MoveClock& clock,
                       const RemoteView& remote)
    : rules_(rules), send_rate_(send_rate), link_(link), clock_(clock), remote_(remote) {
  moves_.mutable_packed()->reserve(max_unreliable_size);
}

void MoveSender::take_welcome(const wire::Welcome& welcome) {
  packet_number_ = welcome.tick();
  // Half the server's burst, since packets may be held up and arrive together.
  packet_limit_ = {std::int64_t{welcome.packets_per_tick()} * welcome.tick_rate(), 1s};
  byte_limit_ = {std::int64_t{welcome.bytes_per_tick()} * welcome.tick_rate(), 1s};
  if (send_rate_ == 0 || send_rate_ > welcome.tick_rate()) send_rate_ = welcome.tick_rate();
  clock_.allow_for_hold(longest_hold());
}

Time MoveSender::longest_hold() const {
  const Timeline& timeline = link_.timeline();
  return timeline.time_of((timeline.tick_rate - 1) / send_rate_);
}

bool MoveSender::moves_due(const LocalPlayer& player) const {
  // The id staggers the clients, so that the server reads about as many packets on every tick.
  const auto packet_of = [&](Tick tick) {
    return (tick + static_cast<Tick>(link_.id())) * send_rate_ / link_.timeline().tick_rate;
  };
  return packet_of(player.prediction().newest()) != packet_of(newest_sent_);
}

Time MoveSender::keep_alive_at(Time now, bool has_character) const {
  const Timeline& timeline = link_.timeline();
  if (last_sent_ == Time::min()) return now;
  if (!clock_.set()) return last_sent_ + timeline.period();
  // With a character, late enough that a packet of new moves normally comes first.
  if (has_character) return last_sent_ + longest_hold() + timeline.period() * 3 / 2;
  const Time snapshot_interval = timeline.time_of(timeline.snapshot_ticks());
  return last_sent_ +
         std::min<Time>(std::max(snapshot_interval, longest_hold() + timeline.period()), 100ms);
}

void MoveSender::send(Time now, const LocalPlayer* player) {
  if (player != nullptr && player->prediction().started()) return send_moves(now, *player);
  const MoveWriter header_only(packed_, start_packet(now), used_words(rules_, Scope::input));
  finish_packet(now);
}

void MoveSender::send_moves(Time now, const LocalPlayer& player) {
  const Timeline& timeline = link_.timeline();
  const Prediction& prediction = player.prediction();
  const Tick newest = prediction.newest();
  const Tick last_chance = timeline.ticks_in(clock_.read(now)) - timeline.wait_ticks;
  const Tick unwanted = std::max({last_chance - timeline.ticks_in(clock_.lead()) - 2,
                                  player.receipt().moves, prediction.confirmed()});
  Tick oldest = newest + 1;
  while (oldest - 1 > unwanted && prediction.saved()[oldest - 1].filled_in_a_row == 0) --oldest;
  const Tick sent_before = std::exchange(newest_sent_, newest);
  requests_sent_ = player.receipt().requests;

  const Tick run = send_run(now, player, newest, oldest);
  Tick unsent = newest - run;  // and all before it
  const auto send_down_to = [&](Tick& from, Tick to) {
    while (from >= to && may_send(now, 1)) from -= send_run(now, player, from, oldest);
  };
  send_down_to(unsent, std::max(oldest, sent_before + 1));
  if (unsent >= oldest) {
    const Tick per_frame = std::clamp<Tick>(newest - sent_before, 1, timeline.wait_ticks + 1);
    const Tick newest_urgent =
        std::min(unsent, std::max(last_chance + per_frame, oldest + run - 1));
    Tick urgent = newest_urgent;
    send_down_to(urgent, oldest);
    if (unsent > newest_urgent && may_send(now, spare_packets)) {
      turn_ = std::min(
          unsent,
          (turn_ < newest_urgent || turn_ >= unsent - per_frame ? newest_urgent : turn_) + run);
      send_run(now, player, turn_, newest_urgent + 1);
    }
  }
  if (requests_sent_ < player.requests().made() && may_send(now, spare_packets))
    send_run(now, player, newest, newest + 1);
}

Tick MoveSender::send_run(Time now, const LocalPlayer& player, Tick newest, Tick oldest) {
  const SavedMoves& saved = player.prediction().saved();
  MoveHeader header = start_packet(now);
  header.newest = newest;
  header.checksum = checksum(saved[newest].state_checksum, saved[newest].progress);
  header.count = static_cast<std::uint32_t>(std::min<Tick>(newest - oldest + 1, max_packet_moves));
  for (;; header.count -= (header.count + 3) / 4) {
    packed_.clear();
    MoveWriter writer(packed_, header, used_words(rules_, Scope::input));
    for (Tick age = 0; age < header.count; ++age) writer.write(saved[newest - age].sent);
    if (packed_.bytes().size() <= move_budget) break;
  }
  assign(moves_.mutable_packed(), packed_.bytes());
  moves_.set_character(static_cast<std::uint32_t>(player.id()));
  if (!player.receipt().started) moves_.set_first_tick(player.prediction().first_tick());
  if (const auto last_tick = player.last_tick()) {
    moves_.set_last_tick(*last_tick);
    moves_.set_requests_made(player.requests().made());
  }
  add_requests(player);
  finish_packet(now);
  return header.count;
}

void MoveSender::add_requests(const LocalPlayer& player) {
  const RequestLedger& requests = player.requests();
  while (requests_sent_ < requests.made() && moves_.ByteSizeLong() < packet_budget) {
    // One that is no longer kept has had its outcome.
    if (!requests.log().has(++requests_sent_)) continue;
    write_request(player.id(), requests.log()[requests_sent_], request_);
    (void)request_.SerializeToString(moves_.add_requests());  // fails only past 2 GiB
  }
}

MoveHeader MoveSender::start_packet(Time now) {
  moves_.Clear();
  packed_.clear();
  clock_.sent(++packet_number_, now);
  last_sent_ = now;
  link_.connection().write_acks(moves_);
  return {.number = wrap(packet_number_, move_number_bits),
          .snapshots = remote_.snapshots().held()};
}

void MoveSender::finish_packet(Time now) {
  assign(moves_.mutable_packed(), packed_.bytes());
  link_.connection().send(wire::MOVES, moves_);
  packet_limit_.take(now);
  byte_limit_.take(now, static_cast<std::size_t>(moves_.GetCachedSize()) + 1 + Seal::overhead);
}

bool MoveSender::may_send(Time now, std::size_t packets) const {
  return packet_limit_.allows(now, packets) &&
         byte_limit_.allows(now, packets * max_unreliable_size);
}

}  // namespace surefoot::detail
