#include "shared/src/protocol/move_codec.hpp"

#include "shared/src/core/axes.hpp"
#include "shared/src/core/words.hpp"

namespace surefoot::detail {
namespace {

constexpr int counter_bits = 16;
constexpr int look_order = 4;
constexpr std::array stick_fields{field::forward, field::right};

std::int16_t wrapped(std::int32_t steps) { return static_cast<std::int16_t>(steps); }
std::int16_t wrapped_sum(std::int32_t a, std::int32_t b) {
  return wrapped(wrapped(a) + wrapped(b));
}

/// What the newest move's view is coded against.
View first_view(const MoveHeader& header) {
  return {.tick = header.newest + 1,
          .snapshot = header.snapshots.newest,
          .held = wrap(header.snapshots.mask, view_window)};
}

/// A steady turn costs one bit a move, because each step is predicted to equal the last.
void turn(std::int16_t& angle, std::int16_t& step, std::int16_t to, bool first) {
  step = first ? std::int16_t{0} : wrapped(to - angle);
  angle = to;
}

void write_view(BitWriter& out, const View& view, const View& last) {
  if (!out.flag(view.snapshot != last.snapshot || view.held != last.held)) return;
  const auto back = static_cast<std::int32_t>(last.snapshot - view.snapshot);
  out.delta(back, 1);
  // Going back to an older snapshot usually just slides the mask along.
  const bool slid = back > 0 && back < view_window &&
                    low_bits(view.held, view_window - back) == last.held >> back;
  if (out.flag(slid)) {
    out.bits(view.held >> (view_window - back), back);
  } else {
    out.bits(view.held, view_window);
  }
}

void read_view(BitReader& in, View& view) {
  if (!in.flag()) return;
  const std::int32_t back = in.delta(1);
  view.snapshot -= back;
  if (!in.flag()) {
    view.held = static_cast<std::uint32_t>(in.bits(view_window));
  } else if (back > 0 && back < view_window) {
    view.held = view.held >> back | static_cast<std::uint32_t>(in.bits(back))
                                        << (view_window - back);
  } else {
    in.fail();
  }
}

}  // namespace

MoveWriter::MoveWriter(BitWriter& out, const MoveHeader& header, std::size_t input_words)
    : out_(out), input_words_(input_words) {
  last_.move.view = first_view(header);
  out.bits(header.number, move_number_bits);
  out.bits(wrap(header.snapshots.newest, counter_bits), counter_bits);
  out.bits(last_.move.view.held, view_window);
  out.number(header.count, 4);
  if (header.count == 0) return;
  out.bits(wrap(header.newest, counter_bits), counter_bits);
  out.bits(header.checksum, 32);
}

void MoveWriter::write(const SentMove& move) {
  const auto& words = Words::of(move.input);
  const auto& last_words = Words::of(last_.move.input);
  const std::array stick{stick_to_steps(move.input.get(field::forward)),
                         stick_to_steps(move.input.get(field::right))};
  const std::int16_t yaw = yaw_to_steps(move.input.get(field::yaw));
  const std::int16_t pitch = pitch_to_steps(move.input.get(field::pitch));
  const std::int16_t pitch_error = wrapped(pitch - last_.pitch - last_.pitch_step);
  const std::size_t buttons = field::buttons.slot;
  const bool rare = move.view.changes != last_.move.view.changes ||
                    move.requests_before != last_.move.requests_before ||
                    move.effects_claimed != last_.move.effects_claimed ||
                    !std::equal(&words[buttons], &words[input_words_], &last_words[buttons]);

  if (out_.flag(rare || stick != last_.stick || pitch_error != 0 ||
                move.view.platforms != last_.move.view.platforms)) {
    for (std::size_t axis = 0; axis < stick.size(); ++axis) {
      if (out_.flag(stick[axis] != last_.stick[axis])) out_.bits(wrap(stick[axis], 8), 8);
    }
    if (out_.flag(pitch_error != 0)) out_.delta(pitch_error, 0, look_order);
    out_.delta(move.view.platforms, last_.move.view.platforms);
    if (out_.flag(rare)) {
      if (out_.flag(move.requests_before != last_.move.requests_before))
        out_.bits(move.requests_before, move_count_bits);
      if (out_.flag(move.effects_claimed != last_.move.effects_claimed))
        out_.bits(move.effects_claimed, move_count_bits);
      if (out_.flag(move.view.changes != last_.move.view.changes))
        out_.bits(move.view.changes, move_count_bits);
      if (out_.flag(words[buttons] != last_words[buttons])) out_.number(words[buttons], 5);
      for (std::size_t i = builtin_input_words; i < input_words_; ++i) {
        if (out_.flag(words[i] != last_words[i])) out_.bits(words[i], 32);
      }
    }
  }
  if (last_.first) {
    out_.bits(wrap(yaw, 16), 16);
  } else {
    out_.delta(wrapped(yaw - last_.yaw - last_.yaw_step), 0);
  }
  out_.delta(move.view.drawn, last_.move.view.drawn, last_.first ? 11 : 0);
  write_view(out_, move.view, last_.move.view);

  last_.stick = stick;
  turn(last_.yaw, last_.yaw_step, yaw, last_.first);
  turn(last_.pitch, last_.pitch_step, pitch, last_.first);
  last_.first = false;
  last_.move = move;
}

MoveReader::MoveReader(Bytes bytes, std::size_t input_words, Tick tick, std::int64_t snapshot)
    : in_(bytes), input_words_(input_words) {
  header_.number = static_cast<std::uint32_t>(in_.bits(move_number_bits));
  header_.snapshots.newest = unwrap(in_.bits(counter_bits), counter_bits, snapshot);
  header_.snapshots.mask = static_cast<std::uint32_t>(in_.bits(view_window));
  header_.count = in_.number(4);
  if (header_.count > max_packet_moves) in_.fail();
  if (header_.count > 0) {
    header_.newest = unwrap(in_.bits(counter_bits), counter_bits, tick);
    header_.checksum = static_cast<std::uint32_t>(in_.bits(32));
  }
  last_.move.view = first_view(header_);
}

[[gnu::flatten]] const SentMove& MoveReader::read() {
  SentMove& move = last_.move;
  auto& words = Words::of(move.input);
  std::int32_t pitch_error = 0;
  if (in_.flag()) {
    for (const auto axis : stick_fields) {
      if (!in_.flag()) continue;
      const std::int32_t steps =
          std::max<std::int32_t>(static_cast<std::int8_t>(in_.bits(8)), -stick_steps);
      move.input.set(axis, stick_from_steps(steps));
    }
    if (in_.flag()) pitch_error = in_.delta(0, look_order);
    move.view.platforms = in_.delta(move.view.platforms);
    if (in_.flag()) {
      if (in_.flag()) move.requests_before = static_cast<std::uint32_t>(in_.bits(move_count_bits));
      if (in_.flag()) move.effects_claimed = static_cast<std::uint32_t>(in_.bits(move_count_bits));
      if (in_.flag()) move.view.changes = static_cast<std::uint32_t>(in_.bits(move_count_bits));
      if (in_.flag()) words[field::buttons.slot] = in_.number(5);
      for (std::size_t i = builtin_input_words; i < input_words_; ++i) {
        if (in_.flag()) words[i] = static_cast<std::uint32_t>(in_.bits(32));
      }
    }
  }
  const std::int16_t yaw = last_.first ? static_cast<std::int16_t>(in_.bits(16))
                                       : wrapped_sum(last_.yaw + last_.yaw_step, in_.delta(0));
  const std::int16_t pitch = wrapped(std::clamp<std::int32_t>(
      wrapped_sum(last_.pitch + last_.pitch_step, pitch_error), -pitch_steps, pitch_steps));
  move.view.drawn = in_.delta(move.view.drawn, last_.first ? 11 : 0);
  read_view(in_, move.view);
  --move.view.tick;
  move.input.set(field::yaw, angle_from_steps(yaw));
  move.input.set(field::pitch, angle_from_steps(pitch));

  turn(last_.yaw, last_.yaw_step, yaw, last_.first);
  turn(last_.pitch, last_.pitch_step, pitch, last_.first);
  last_.first = false;
  return move;
}

}  // namespace surefoot::detail
