// Seeded round trips through each codec.
#include <gtest/gtest.h>

#include "shared/src/core/random.hpp"
#include "shared/src/protocol/event_codec.hpp"
#include "shared/src/protocol/meters.hpp"
#include "shared/src/protocol/move_codec.hpp"
#include "shared/src/protocol/pose_codec.hpp"
#include "shared/src/protocol/shown_event_codec.hpp"

namespace surefoot::detail {
namespace {

/// Numbers of every size, small ones most often.
template <class T>
T any(Random& random) {
  const std::uint64_t bits = random.next() >> random.below(64);
  return static_cast<T>(random.chance(0.5) ? bits : ~bits);
}

template <class T>
void maybe_change(Random& random, T& value) {
  if (random.chance(0.3)) value = any<T>(random);
}

TEST(Bits, NumbersOfEverySizeAndOrderComeBack) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random written(seed);
    Random expected(seed);
    BitWriter out;
    for (int order = 0; order < 12; ++order) {
      out.number(any<std::uint32_t>(written), order);
      out.delta(any<std::int32_t>(written), -order * 100'000'000, order);
      out.bits(low_bits(written.next(), order * 5), order * 5);
    }
    BitReader in(out.bytes());
    for (int order = 0; order < 12; ++order) {
      ASSERT_EQ(in.number(order), any<std::uint32_t>(expected));
      ASSERT_EQ(in.delta(-order * 100'000'000, order), any<std::int32_t>(expected));
      ASSERT_EQ(in.bits(order * 5), low_bits(expected.next(), order * 5));
    }
    EXPECT_TRUE(in.ok());
    in.bits(8);
    EXPECT_FALSE(in.ok());
  }
}

TEST(Bits, AReaderGivesEachByteOfAShortPacketAndThenZeros) {
  const std::string text = "abcdefghijkl";
  for (std::size_t size = 0; size <= text.size(); ++size) {
    BitReader in(std::as_bytes(std::span(text).first(size)));
    for (std::size_t i = 0; i < size; ++i) ASSERT_EQ(in.bits(8), text[i]);
    EXPECT_TRUE(in.ok());
    EXPECT_EQ(in.bits(max_bits), 0);
    EXPECT_FALSE(in.ok());
  }
}

TEST(Bits, AWriterStopsAtOneDatagram) {
  BitWriter out;
  for (int i = 0; i < 1000; ++i) out.bits(1, max_bits);
  EXPECT_LE(out.bytes().size(), max_unreliable_size + 1);
  EXPECT_GE(out.bytes().size(), max_unreliable_size);
}

TEST(Bits, PiecesAreWrittenAsTheyWouldBeOneByOne) {
  Random random(1);
  // The longest lists overflow the datagram.
  for (std::size_t length = 0; length < 500; length += 7) {
    BitWriter singly;
    BitWriter together;
    singly.flag(true);
    together.flag(true);
    std::vector<std::uint64_t> pieces;
    while (pieces.size() < length) {
      const int count = random.below(max_bits + 1);
      const std::uint64_t value = low_bits(random.next(), count);
      singly.bits(value, count);
      pieces.push_back(BitWriter::piece(value, static_cast<std::uint32_t>(count)));
    }
    together.pieces(pieces);
    ASSERT_EQ(together.bit_count(), singly.bit_count());
    ASSERT_TRUE(std::ranges::equal(together.bytes(), singly.bytes()));
  }
}

TEST(Bits, WrappedCountersUnwrapOnEitherSide) {
  for (const std::int64_t near : {std::int64_t{0}, std::int64_t{65535}, std::int64_t{1} << 32}) {
    for (const std::int64_t step : {-32768, -1, 0, 1, 32767}) {
      EXPECT_EQ(unwrap(wrap(near + step, 16), 16, near), near + step);
    }
  }
}

TEST(MoveCodec, AnyRunOfMovesComesBack) {
  Rules rules;
  const auto slot = rules.add<std::int32_t, Scope::input>({"slot"});
  rules.add_flag("fire");
  const std::size_t words = used_words(rules, Scope::input);
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Random random(seed);
    const MoveHeader header{
        any<std::uint16_t>(random),
        {70'000 + random.below(99), wrap(any<std::int64_t>(random), view_window)},
        static_cast<std::uint32_t>(random.below(20)),
        200'000 + random.below(99),
        any<std::uint32_t>(random)};
    std::vector<SentMove> moves;
    SentMove move{.view = {.tick = header.newest + 1,
                           .snapshot = header.snapshots.newest,
                           .held = header.snapshots.mask}};
    BitWriter out;
    MoveWriter writer(out, header, words);
    while (moves.size() < header.count) {
      for (const auto axis : {field::forward, field::right}) {
        if (random.chance(0.3)) move.input.set(axis, random.between(-1.1F, 1.1F));
      }
      for (const auto angle : {field::yaw, field::pitch}) {
        if (random.chance(0.5)) move.input.set(angle, random.between(-200, 200));
      }
      if (random.chance(0.2)) move.input.set(field::buttons, any<std::int32_t>(random));
      if (random.chance(0.2)) move.input.set(slot, any<std::int32_t>(random));
      if (random.chance(0.2)) move.requests_before = any<std::uint8_t>(random);
      if (random.chance(0.4)) {
        const int back = random.below(30) - 3;
        move.view.snapshot -= back;
        const std::uint32_t top = any<std::uint32_t>(random);
        move.view.held = wrap(back > 0 && back < view_window
                                  ? move.view.held >> back | top << (view_window - back)
                                  : top,
                              view_window);
      }
      maybe_change(random, move.view.drawn);
      maybe_change(random, move.view.platforms);
      move.input = quantized(rules, move.input);
      --move.view.tick;
      writer.write(moves.emplace_back(move));
    }

    MoveReader reader(out.bytes(), words, 200'000, 70'100);
    ASSERT_EQ(reader.header().count, header.count);
    EXPECT_EQ(reader.header().number, header.number);
    EXPECT_EQ(reader.header().snapshots.newest, header.snapshots.newest);
    EXPECT_EQ(reader.header().checksum, header.count > 0 ? header.checksum : 0);
    const auto parts = [](const SentMove& m) {
      return std::tie(m.input, m.requests_before, m.view.tick, m.view.snapshot, m.view.held,
                      m.view.drawn, m.view.platforms);
    };
    for (const SentMove& wanted : moves)
      ASSERT_TRUE(parts(reader.read()) == parts(wanted)) << "seed " << seed;
    EXPECT_TRUE(reader.ok());
  }
}

PackedPose changed(PackedPose pose, Random& random) {
  for (auto& value : pose.position) maybe_change(random, value);
  for (auto& value : pose.velocity) maybe_change(random, value);
  maybe_change(random, pose.yaw);
  maybe_change(random, pose.pitch);
  maybe_change(random, pose.trail);
  if (random.chance(0.5)) return pose;
  for (auto& value : pose.look.size) maybe_change(random, value);
  maybe_change(random, pose.look.base);
  maybe_change(random, pose.look.mode);
  maybe_change(random, pose.look.teleports);
  pose.look.stance = static_cast<std::uint8_t>(random.below(3));
  return pose;
}

TEST(PoseCodec, AnyPoseComesBackFromAnyBaseline) {
  Random random(1);
  PackedPose old;
  auto old_shown = shown_zeros;
  for (int i = 0; i < 20'000; ++i) {
    const PackedPose pose = changed(old, random);
    const Baseline baseline{old, random.below(255), 10 + random.below(231), old_shown.data()};
    auto shown = old_shown;
    if (random.chance(0.5)) {
      for (auto& word : shown) maybe_change(random, word);
    }
    PoseWriter code;
    write_pose(code, pose, baseline, shown);
    BitWriter out;
    out.pieces(code.pieces());
    ASSERT_LE(code.pieces().size(), most_pieces(out.bit_count()));
    ASSERT_LT(out.bytes().size(), max_pose_bytes(shown.size()) - 10)
        << "there must be room for an id too";
    BitReader in(out.bytes());
    auto read_shown = shown_zeros;
    ASSERT_TRUE(read_pose(in, baseline, read_shown) == pose && read_shown == shown && in.ok()) << i;
    old = pose;
    old_shown = shown;
  }
}

TEST(PoseCodec, AnIdleCharacterTakesTwoBits) {
  const PackedPose pose{.position = {1200, 30, -700}, .yaw = 40};
  PoseWriter code;
  write_pose(code, pose, {pose, 12, 60});
  BitWriter out;
  out.pieces(code.pieces());
  EXPECT_EQ(out.bit_count(), 2);
}

TEST(ShownEventCodec, AListComesBackAndKeepsToItsRoom) {
  Random random(3);
  constexpr Tick tick = Tick{1} << 33;
  constexpr std::int64_t first = (std::int64_t{1} << 32) + 5;
  for (std::size_t room = least_event_list_bytes; room < 600; ++room) {
    BitWriter out;
    ShownEventWriter writer(out, room, tick, first);
    std::vector<std::pair<std::int64_t, ShownEvent>> written;
    for (;;) {
      std::vector<std::byte> data(static_cast<std::size_t>(random.below(max_payload + 1)));
      for (std::byte& byte : data) byte = any<std::byte>(random);
      const std::int64_t number = first + random.below(shown_event_window);
      const ShownEvent event{any<CharacterId>(random), tick - any<std::uint32_t>(random),
                             EventId{random.below(288)}, Payload(data)};
      if (!writer.write(number, event)) break;
      written.emplace_back(number, event);
    }
    writer.finish();
    ASSERT_FALSE(written.empty());
    ASSERT_LE(out.bytes().size(), room);
    ShownEventReader reader(out.bytes(), tick, first - 1000);
    std::int64_t number = 0;
    ShownEvent read;
    for (const auto& [wanted, event] : written) {
      ASSERT_TRUE(reader.read(number, read) && number == wanted &&
                  read.character == event.character && read.tick == event.tick &&
                  read.id == event.id && read.payload == event.payload);
    }
    ASSERT_TRUE(!reader.read(number, read) && reader.ok());
  }
}

TEST(EventCodec, AnyEventComesBackWithinItsStatedSize) {
  Random random(2);
  for (int i = 0; i < 2000; ++i) {
    std::vector<std::byte> data(static_cast<std::size_t>(random.below(max_payload + 1)));
    for (std::byte& byte : data) byte = any<std::byte>(random);
    const TimedEvent event{5000 - random.below(1000), {EventId{random.below(256)}, Payload(data)}};
    std::string out;
    write_event(out, event, 5000);
    ASSERT_LE(out.size(), coded_size(event));
    Bytes in = bytes_in(out);
    TimedEvent read;
    ASSERT_TRUE(read_event(in, read, 5000));
    ASSERT_TRUE(read.tick == event.tick && read.event.id == event.event.id &&
                read.event.payload == event.event.payload);
    ASSERT_FALSE(read_event(in, read, 5000));
  }
}

TEST(Timeline, TicksTimesAndSnapshotNumbersAgreeAtAnyRate) {
  Random random(3);
  for (int i = 0; i < 5000; ++i) {
    const int rate = min_tick_rate + random.below(max_tick_rate - min_tick_rate + 1);
    const Timeline timeline{rate, 1 + random.below(rate), random.below(rate)};
    const Tick tick = any<std::uint32_t>(random);
    ASSERT_EQ(timeline.ticks_in(timeline.time_of(tick)), tick);
    ASSERT_EQ(timeline.ticks_in(timeline.time_of(tick) - 1ns), tick - 1);
    const Tick sent = timeline.tick_of_snapshot(timeline.snapshot_at(tick));
    ASSERT_TRUE(timeline.snapshot_due(sent) && sent <= tick &&
                tick - sent < timeline.snapshot_ticks());
  }
}

TEST(RateLimit, AllowsItsBurstAndThenItsRate) {
  RateLimit limit(10, 2s);
  int allowed = 0;
  for (Time now = 1h; now <= 1h + 3s; now += 1ms) allowed += limit.take(now) ? 1 : 0;
  EXPECT_EQ(allowed, 50);
}

}  // namespace
}  // namespace surefoot::detail
