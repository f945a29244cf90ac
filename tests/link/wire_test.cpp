#include "tools/testing/src/link/wire.hpp"

#include <gtest/gtest.h>

namespace surefoot::detail {
namespace {

using namespace std::chrono_literals;

Wire playing(Name trace, Time rtt = {}, Time start = {}) {
  return Wire({.rtt = rtt, .trace = *parse_link_trace(trace)}, Random(1), start);
}

struct Losses {
  double share = 0;
  double mean_run = 0;
};

Losses measure(double loss, double burst) {
  constexpr int datagrams = 200'000;
  Wire wire({.loss = loss, .burst = burst}, Random(1), {});
  double lost = 0;
  double runs = 0;
  bool losing = false;
  for (int sent = 0; sent < datagrams; ++sent) {
    const bool was_losing = std::exchange(losing, wire.send({}, 50).copies == 0);
    lost += losing ? 1 : 0;
    runs += losing && !was_losing ? 1 : 0;
  }
  return {lost / datagrams, lost / std::max(runs, 1.0)};
}

TEST(Wire, BurstsKeepTheOverallLoss) {
  EXPECT_NEAR(measure(0.1, 3).share, 0.1, 0.005);
  EXPECT_NEAR(measure(0.1, 3).mean_run, 3, 0.1);
  EXPECT_NEAR(measure(0.9, 2).share, 0.9, 0.005);
  EXPECT_EQ(measure(0, 5).share, 0);
  EXPECT_EQ(measure(1, 5).share, 1);
}

TEST(Wire, ABurstOfOneIsIndependentLoss) {
  EXPECT_NEAR(measure(0.2, 1).share, 0.2, 0.005);
  EXPECT_NEAR(measure(0.2, 1).mean_run, 1 / 0.8, 0.02);
}

TEST(Wire, JitterSpreadsBothWaysAndSomeDatagramsDouble) {
  Wire wire({.rtt = 100ms, .jitter = 20ms, .duplicate = 0.05}, Random(1), {});
  Time earliest = 1h;
  Time latest{};
  int doubled = 0;
  for (int sent = 0; sent < 10'000; ++sent) {
    const Wire::Fate fate = wire.send(1s, 50);
    earliest = std::min(earliest, fate.arrival[0]);
    latest = std::max(latest, fate.arrival[0]);
    doubled += fate.copies - 1;
  }
  EXPECT_EQ(std::chrono::floor<std::chrono::milliseconds>(earliest), 1030ms);
  EXPECT_EQ(std::chrono::ceil<std::chrono::milliseconds>(latest), 1070ms);
  EXPECT_NEAR(doubled, 500, 70);
}

TEST(Wire, NothingArrivesBeforeItIsSent) {
  Wire wire({.jitter = 20ms}, Random(1), {});
  for (int sent = 0; sent < 100; ++sent) EXPECT_GE(wire.send(1s, 50).arrival[0], 1s);
}

TEST(Wire, ARowHoldsUntilTheNextAndTheTraceRepeats) {
  Wire wire = playing("time_ms,rtt_ms,loss\n0,100,0\n1000,300,0\n2000,300,1\n", 20ms, 10s);
  EXPECT_EQ(wire.send(10999ms, 50).arrival[0], 10999ms + 60ms);
  EXPECT_EQ(wire.send(11s, 50).arrival[0], 11s + 160ms);
  EXPECT_EQ(wire.send(12999ms, 50).copies, 0);
  EXPECT_EQ(wire.send(13s, 50).arrival[0], 13s + 60ms);
}

TEST(Wire, EquivalentTracesGiveTheSameFates) {
  Wire from_csv = playing("time_ms,rtt_ms,loss\n0,20,0\n1000,20,1\n2000,30,0\n");
  Wire from_ping = playing("icmp_seq=1 time=20 ms\nicmp_seq=3 time=30 ms\n");
  for (Wire* wire : {&from_csv, &from_ping}) {
    wire->set_link({.jitter = 5ms, .loss = 0.1, .trace = wire->link().trace});
  }
  for (Time now{}; now < 10s; now += 7ms) {
    const Wire::Fate wanted = from_csv.send(now, 50);
    const Wire::Fate got = from_ping.send(now, 50);
    ASSERT_EQ(got.copies, wanted.copies);
    ASSERT_EQ(got.arrival, wanted.arrival);
  }
}

TEST(Wire, DatagramsShareADeliverySlotOrWaitForTheNext) {
  Wire wire = playing("10\n50\n100\n", 40ms);
  EXPECT_EQ(wire.send(0ms, 1000).arrival[0], 30ms);
  EXPECT_EQ(wire.send(1ms, 500).arrival[0], 30ms);
  EXPECT_EQ(wire.send(2ms, 1).arrival[0], 70ms);
  EXPECT_EQ(wire.send(100ms, 1500).arrival[0], 120ms);
  EXPECT_EQ(wire.send(100ms, 3000).arrival[0], 170ms);
}

TEST(Wire, ADeliveryQueueIsBoundedAndDrains) {
  Wire wire = playing("1000\n");
  int queued = 0;
  for (int sent = 0; sent < 1000; ++sent) queued += wire.send({}, 1500).copies;
  EXPECT_EQ(queued, 129);
  EXPECT_EQ(wire.send(200500ms, 1500).arrival[0], 201s);
}

}  // namespace
}  // namespace surefoot::detail
