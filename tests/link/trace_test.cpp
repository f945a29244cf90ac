#include "tools/testing/src/link/trace.hpp"

#include <gtest/gtest.h>

namespace surefoot {
namespace {

// As "from:rtt" in milliseconds, with "/loss" if there is any, then the period; or the failure.
std::string read(Name text) {
  const auto trace = parse_link_trace(text, "f");
  if (!trace) return trace.status().message();
  const auto ms = [](Time time) { return std::chrono::duration<double, std::milli>(time).count(); };
  std::ostringstream out;
  for (const LinkTrace::Row& row : (*trace)->rows) {
    out << ms(row.from) << ":" << ms(row.rtt);
    if (row.loss > 0) out << "/" << row.loss;
    out << " ";
  }
  for (const Time slot : (*trace)->slots) out << ms(slot) << " ";
  out << "| " << ms((*trace)->period);
  return out.str();
}

bool refused(Name text, Name start) { return read(text).starts_with(start); }

TEST(CsvTrace, ReadsTheSameHoweverItWasSaved) {
  for (const Name text : {
           "time_ms,rtt_ms,loss\n0,20.5,0\n1000,30,0.25\n",
           "\ufeffOffice link\r\n\r\nTime_ms;RTT_ms;Loss\r\n0;20,5;0\r\n1.000;30;0,25\r\n;;\r\n",
           "\"Time (ms)\",\"RTT (ms)\",Loss %\r\"0\",\"20.5\",0\r\"1,000\",30,25",
           "note\tloss\trtt_ms\ttime_ms\nstart\t\t20.5 ms\t0\n\t25%\t30\t1 000\n",
           "# by hand\ntime_ms  rtt_ms loss\n1700000000000 20.5\n\n1700000001000  3e1 .25\n",
       }) {
    EXPECT_EQ(read(text), "0:20.5 1000:30/0.25 | 2000") << text;
  }
}

TEST(CsvTrace, ReadsUtf16) {
  std::string wide = "\xff\xfe";
  for (const char c : Name("time_ms,rtt_ms\r\n0,20\r\n")) wide += {c, '\0'};
  EXPECT_EQ(read(wide), "0:20 | 1000");
}

TEST(CsvTrace, AnOutageNeedsNoRoundTrip) {
  EXPECT_EQ(read("time_ms,rtt_ms,loss\n0,20,0\n50,,1\n"), "0:20 50:20/1 | 100");
}

TEST(CsvTrace, EachFaultGetsItsLine) {
  EXPECT_TRUE(refused("time_ms,rtt_ms\n0,20\n5,-3\n", "f:3: rtt_ms \"-3\" must be"));
  EXPECT_TRUE(refused("time_ms,rtt_ms\n0,nan\n", "f:2: rtt_ms \"nan\" is not a number"));
  EXPECT_TRUE(refused("time_ms,rtt_ms\n\n0\n", "f:3: rtt_ms is missing"));
  EXPECT_TRUE(refused("time_ms,rtt_ms,loss\n0,20,5\n", "f:2: loss \"5\" must be from 0 to 1"));
  EXPECT_TRUE(refused("time_ms,rtt_ms\n9,20\n5,20\n", "f:3: time_ms goes backwards"));
  EXPECT_TRUE(refused("time_ms,rtt_ms\n0,20,5\n", "f:2: the row has 3 cells"));
  EXPECT_TRUE(refused("time_ms;rtt_ms\n0;20\n1,000;20\n", "f:3: time_ms \"1,000\" could have"));
  EXPECT_TRUE(refused("time_ms,rtt_ms\n", "f: there are no rows"));
  EXPECT_TRUE(refused("0,20\n5,20\n", "f:1: \"0,20\" was not understood"));
  EXPECT_TRUE(refused("rtt_ms\n20\n21\n", "f:1: \"rtt_ms\" was not understood"));
  EXPECT_TRUE(refused("", "f: no data"));
}

TEST(PingTrace, OnLinuxGapsErrorsAndUnansweredEndsAreLosses) {
  EXPECT_EQ(read("$ ping -i 0.2 game\n"
                 "PING game (127.0.0.1) 56(84) bytes of data.\n"
                 "64 bytes from 127.0.0.1: icmp_seq=2 ttl=54 time=20.5 ms\n"
                 "64 bytes from 127.0.0.1: icmp_seq=2 ttl=54 time=99 ms (DUP!)\n"
                 "From 127.0.0.2 icmp_seq=3 Destination Host Unreachable\n"
                 "64 bytes from 127.0.0.1: icmp_seq=4 ttl=54 time=30 ms\n"
                 "^C\n--- game ping statistics ---\n"
                 "5 packets transmitted, 2 received, 60% packet loss, time 803ms\n"
                 "rtt min/avg/max/mdev = 20.5/25.25/30/4.75 ms\n"),
            "0:20.5/1 200:20.5 400:20.5/1 600:30 800:30/1 | 1000");
}

TEST(PingTrace, OnMacOsALateReplyUndoesItsTimeOut) {
  EXPECT_EQ(read("PING game (127.0.0.1): 56 data bytes\n"
                 "Request timeout for icmp_seq 0\n"
                 "Request timeout for icmp_seq 1\n"
                 "64 bytes from 127.0.0.1: icmp_seq=1 ttl=54 time=1200.000 ms\n"
                 "64 bytes from 127.0.0.1: icmp_seq=2 ttl=54 time=30.000 ms\n"
                 "3 packets transmitted, 2 packets received, 33.3% packet loss\n"),
            "0:1200/1 1000:1200 2000:30 | 3000");
}

TEST(PingTrace, OnWindowsInEnglishOrAnotherLanguage) {
  EXPECT_EQ(read("\r\nPinging game [127.0.0.1] with 32 bytes of data:\r\n"
                 "Reply from 127.0.0.1: bytes=32 time<1ms TTL=54\r\nRequest timed out.\r\n"
                 "Reply from 127.0.0.1: bytes=32 time=14ms TTL=54\r\n"
                 "Reply from 127.0.0.2: Destination host unreachable.\r\n\r\n"
                 "    Minimum = 0ms, Maximum = 14ms, Average = 7ms\r\n"),
            "0:0.5 1000:0.5/1 2000:14 3000:14/1 | 4000");
  EXPECT_EQ(read("Antwort von 127.0.0.1: Bytes=32 Zeit=9ms TTL=54\r\n"
                 "Zeitüberschreitung der Anforderung.\r\n"
                 "Antwort von 127.0.0.1: Bytes=32 Zeit=14ms TTL=54\r\n"),
            "0:9 1000:9/1 2000:14 | 3000");
}

bool asks_for_english(const std::string& text) {
  return parse_link_trace(text, "f").status().message().find("LC_ALL=C") != std::string::npos;
}

TEST(PingTrace, OnLinuxInAnotherLanguageKeepsItsIntervalAndItsEnds) {
  const std::string probes =
      "PING game (127.0.0.1) 56(84) Bytes an Daten.\n"
      "64 Bytes von 127.0.0.1: icmp_seq=2 ttl=54 Zeit=20,5 ms\n"
      "64 Bytes von 127.0.0.1: icmp_seq=4 ttl=54 Zeit=30 ms\n\n--- game Ping-Statistiken ---\n";
  EXPECT_EQ(read(probes + "5 Pakete übertragen, 2 empfangen, 60% Paketverlust, Zeit 803ms\n"),
            "0:20.5/1 200:20.5 400:20.5/1 600:30 800:30/1 | 1000");
  EXPECT_TRUE(
      asks_for_english(probes + "已发送 5 个包， 已接收 2 个包, 60% 包丢失, 耗时 803 毫秒\n"));
  EXPECT_TRUE(asks_for_english("64 байт от 127.0.0.1: icmp_seq=1 ttl=54 время=20 мс\n"));
}

TEST(PingTrace, OnWindowsInAnotherLanguageTheTotalsConfirmTheTimeOuts) {
  const std::string reply = "来自 127.0.0.1 的回复: 字节=32 时间=9ms TTL=54\r\n";
  const std::string lost = "请求超时。\r\n";
  const std::string probes =
      "正在 Ping 127.0.0.1 具有 32 字节的数据:\r\n" + lost + reply + lost + reply + lost;
  const auto totals = [](const std::string& sent) {
    return "\r\n127.0.0.1 的 Ping 统计信息:\r\n    数据包: 已发送 = " + sent +
           "，已接收 = 2，丢失 = 3 (60% 丢失)，\r\n往返行程的估计时间(以毫秒为单位):\r\n"
           "    最短 = 9ms，最长 = 9ms，平均 = 9ms\r\nControl-C\r\n^C\r\nC:\\>";
  };
  EXPECT_EQ(read(probes + totals("5")), "0:9/1 1000:9 2000:9/1 3000:9 4000:9/1 | 5000");
  EXPECT_EQ(
      read(probes + totals("5") + "\r\n" + probes + totals("5")),
      "0:9/1 1000:9 2000:9/1 3000:9 4000:9/1 5000:9/1 6000:9 7000:9/1 8000:9 9000:9/1 | 10000");
  EXPECT_TRUE(asks_for_english(probes + totals("9")));
  EXPECT_TRUE(asks_for_english(probes));
  EXPECT_TRUE(refused(reply + lost + reply, "f:2: cannot tell"));
  EXPECT_TRUE(asks_for_english("Ответ от 127.0.0.1: число байт=32 время=9мс TTL=54\r\n"));
}

TEST(PingTrace, ColourCodesAreIgnored) {
  EXPECT_EQ(read("64 bytes from a: icmp_seq=1 ttl=54 time=\033[1;32m10\033[0m ms\n"
                 "\033[32m2 packets transmitted, 1 received, 50% packet loss, time 200ms\033[0m\n"),
            "0:10 200:10/1 | 400");
}

TEST(PingTrace, TheMiddleOfALogMayWrapAndCarryTimestamps) {
  EXPECT_EQ(read("[1700000000.010] 64 bytes from a: icmp_seq=65535 ttl=54 time=10 ms\n"
                 "[1700000001.021] 64 bytes from a: icmp_seq=1 ttl=54 time=20 ms\n"),
            "0:10 500:10/1 1000:20 | 1500");
}

TEST(PingTrace, NoReplyOrAnAbsurdNumberIsRefused) {
  EXPECT_TRUE(refused("Pinging game:\nRequest timed out.\n", "f: ping got no reply"));
  EXPECT_TRUE(refused("icmp_seq=1 time=1 ms\nicmp_seq=999999999 time=1 ms", "f:2: there are over"));
  EXPECT_TRUE(refused("icmp_seq=1 time=1 ms\nicmp_seq=2 time=", "f:2: no round trip"));
}

TEST(MahimahiTrace, IsAMillisecondOnEachLine) {
  EXPECT_EQ(read("Taxi ride\r\n0\r\n3\r\n\r\n3\r\n10\r\n"), "0 3 3 10 | 10");
  EXPECT_TRUE(refused("5\n3\n", "f:2: \"3\" is earlier"));
  EXPECT_TRUE(refused("5\n6.5\n", "f:2: \"6.5\" is not a whole number"));
  EXPECT_TRUE(refused("0\n0\n", "f: a Mahimahi trace must last"));
}

}  // namespace
}  // namespace surefoot
