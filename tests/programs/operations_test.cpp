#include <httplib.h>

#include "server/src/dedicated/agones.hpp"
#include "tests/programs/process.hpp"

namespace surefoot {
namespace {

using namespace std::chrono_literals;

// Stands in for the Agones sidecar, on a free loopback port.
class Sidecar {
 public:
  Sidecar() {
    http_.Post(".*", [this](const httplib::Request& request, httplib::Response& reply) {
      eventually([this] { return !frozen; });
      const std::lock_guard lock(mutex_);
      reply.status = up ? 200 : 503;
      ++calls_[reply.status == 200 ? request.path : "turned away"];
    });
    port = http_.bind_to_any_port("127.0.0.1");
    thread_ = std::thread([this] { http_.listen_after_bind(); });
    eventually([this] { return http_.is_running(); });
  }

  ~Sidecar() {
    frozen = false;
    http_.stop();
    thread_.join();
  }

  int calls(const std::string& path) {
    const std::lock_guard lock(mutex_);
    return calls_[path];
  }

  Words environment() const { return {"AGONES_SDK_HTTP_PORT=" + std::to_string(port)}; }

  int port = 0;
  std::atomic<bool> up{true};
  std::atomic<bool> frozen{false};

 private:
  httplib::Server http_;
  std::mutex mutex_;
  std::map<std::string, int> calls_;
  std::thread thread_;
};

TEST(Agones, ASidecarThatStartsLateHearsReadyOnceThenHealthThenShutdown) {
  Sidecar sidecar;
  sidecar.up = false;
  ServerProcess server({}, sidecar.environment());
  ASSERT_TRUE(eventually([&] { return sidecar.calls("turned away") >= 2; }));
  sidecar.up = true;
  ASSERT_TRUE(eventually([&] { return sidecar.calls("/health") >= 1; }));
  EXPECT_EQ(sidecar.calls("/shutdown"), 0);
  EXPECT_EQ(server.stop(), 0);
  EXPECT_EQ(sidecar.calls("/ready"), 1);
  EXPECT_EQ(sidecar.calls("/shutdown"), 1);
}

TEST(Agones, ASidecarThatHangsHoldsUpNoPlayer) {
  Sidecar sidecar;
  sidecar.frozen = true;
  ServerProcess server({}, sidecar.environment());
  EXPECT_TRUE(ends_with(0, "", "surefoot-client", server.connect({"--duration", "0.2"})));
}

TEST(Agones, HealthStopsWhenTheTicksDo) {
  Sidecar sidecar;
  cli::Agones agones(sidecar.port, 5ms);
  ASSERT_TRUE(eventually([&] { return sidecar.calls("/health") == 1; }));
  std::this_thread::sleep_for(100ms);
  EXPECT_EQ(sidecar.calls("/health"), 1);
  agones.beat();
  EXPECT_TRUE(eventually([&] { return sidecar.calls("/health") == 2; }));
}

TEST(Agones, APortThatIsNoNumberIsRefused) {
  EXPECT_TRUE(ends_with(2, "AGONES_SDK_HTTP_PORT", "surefoot-server", {"--port", "0"},
                        {"AGONES_SDK_HTTP_PORT=http"}));
}

TEST(Metrics, CountTheMovesThatWerePlayed) {
  ServerProcess server({"--metrics-port", "0"});
  const std::uint16_t port = server.port_after("metrics on http://127.0.0.1:");
  ASSERT_TRUE(ends_with(0, "", "surefoot-client", server.connect({"--duration", "0.2"})));
  std::string page;
  EXPECT_TRUE(eventually([&] {
    if (const auto reply = httplib::Client("127.0.0.1", port).Get("/metrics")) page = reply->body;
    return mentions(page, "\nsurefoot_moves_simulated_total 12\n");
  })) << page;
  EXPECT_TRUE(mentions(page, "surefoot_mode_ticks_total{mode=\"walking\"}"));
  EXPECT_TRUE(mentions(page, "surefoot_tick_seconds_bucket{le=\"+Inf\"}"));
  EXPECT_TRUE(ends_with(2, "--metrics-port", "surefoot-server",
                        {"--port", "0", "--metrics-port", std::to_string(port)}));
}

}  // namespace
}  // namespace surefoot
